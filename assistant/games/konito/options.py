"""Every number of Konito's rules. The defaults are the rulebook's."""

from typing import Annotated, Literal

from pydantic import Field

from assistant.settings.rules import MOST_TEAMS, NAMES, Count, Delay, Seconds, Section


class KonitoOptions(Section):
    turn_seconds: Seconds = 60
    ending: Literal["faces", "red"] = "faces"
    faces_to_win: Count = 20
    red_faces_to_stop: Count = 6
    challenges: bool = True
    team_count: Annotated[int, Field(ge=2, le=MOST_TEAMS)] = 2
    non_readers: Annotated[tuple[str, ...], NAMES] = ()
    # Whoever last misused an expression. If empty, by lot.
    first_reader: Annotated[str, NAMES] = ""
    # After this long on a face, its first expression counts as tried even if it was not heard.
    pass_after_seconds: Delay = 4
    coop_turns: Count = 6
    coop_faces_to_win: Count = 12
    quiz_teams: bool = False
    quiz_turns_each: Count = 3
    hint_seconds: Seconds = 5
