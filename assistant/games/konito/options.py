"""Every number of Konito's rules. The defaults are the rulebook's."""

from typing import Annotated, Literal

from assistant.settings.rules import NAMES, Count, Delay, Seconds, Section


class KonitoOptions(Section):
    turn_seconds: Seconds = 60
    ending: Literal["faces", "red"] = "faces"
    faces_to_win: Count = 20
    red_faces_to_stop: Count = 6
    challenges: bool = True
    # Whoever last misused an expression. If empty, by lot.
    first_reader: Annotated[str, NAMES] = ""
    # After this long on a face, its first expression counts as tried even if it was not heard.
    pass_after_seconds: Delay = 4
    coop_turns: Count = 6
    coop_faces_to_win: Count = 12
    quiz_teams: bool = False
    quiz_turns_each: Count = 3
    hint_seconds: Seconds = 5
