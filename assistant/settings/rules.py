"""Every number of the rules, and the table's preferences. The defaults are the rulebooks'."""

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

Verbosity: TypeAlias = Literal["brief", "normal", "detailed"]

_Seconds = Annotated[float, Field(gt=0, le=3600)]
_Delay = Annotated[float, Field(ge=0, le=3600)]
_Count = Annotated[int, Field(ge=1, le=1000)]
_Points = Annotated[int, Field(ge=0, le=1000)]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class KonitoOptions(_Section):
    turn_seconds: _Seconds = 60
    ending: Literal["faces", "red"] = "faces"
    faces_to_win: _Count = 20
    red_faces_to_stop: _Count = 6
    challenges: bool = True
    # Whoever last misused an expression. If empty, by lot.
    first_reader: str = ""
    # After this long on a face, its first expression counts as tried even if it was not heard.
    pass_after_seconds: _Delay = 4
    coop_turns: _Count = 6
    coop_faces_to_win: _Count = 12
    quiz_teams: bool = False
    quiz_turns_each: _Count = 3
    hint_seconds: _Seconds = 5


class WatzitOptions(_Section):
    rounds: Annotated[int, Field(ge=1, le=3)] = 3
    drawing_seconds: _Seconds = 45
    guessing_seconds: _Seconds = 45
    steal_seconds: _Seconds = 45
    starting_points: _Points = 1
    redraw_cost: _Points = 1
    # 0 does away with the finisher's bonus.
    finisher_points: _Points = 1
    drawer_points: _Points = 3
    finder_points: _Points = 3
    shared_points: _Points = 1
    spare_timer_points: _Points = 1
    steal_points: _Points = 3
    child_part_points: _Points = 1
    describe: bool = False
    children: tuple[str, ...] = ()
    pros: tuple[str, ...] = ()
    # With uneven teams, these two join the smaller and the larger one.
    best_drawer: str = ""
    shyest_drawer: str = ""


class Options(_Section):
    konito: KonitoOptions = KonitoOptions()
    watzit: WatzitOptions = WatzitOptions()
    # Seconds left at which the time is called.
    time_calls: tuple[_Seconds, ...] = (30, 10)
    # The wait between the bell and the recap, while a last-second answer is being recognised.
    late_seconds: _Delay = 1.5
    # A suspected foul is dropped after this long without an answer.
    review_seconds: _Seconds = 20
    # Seconds added to a clock that runs for this player.
    extra_seconds: dict[str, _Delay] = {}
    verbosity: Verbosity = "normal"
    # No mime, and no challenge that needs sight.
    spoken_clues_only: bool = False
    # People hold numbered printed cards, and say which.
    printed: bool = False
