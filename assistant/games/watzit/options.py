"""Every number of Watzit's rules. The defaults are the rulebook's."""

from typing import Annotated

from pydantic import Field

from assistant.settings.rules import NAMES, Points, Seconds, Section


class WatzitOptions(Section):
    rounds: Annotated[int, Field(ge=1, le=3)] = 3
    drawing_seconds: Seconds = 45
    guessing_seconds: Seconds = 45
    steal_seconds: Seconds = 45
    starting_points: Points = 1
    redraw_cost: Points = 1
    # 0 does away with the finisher's bonus.
    finisher_points: Points = 1
    drawer_points: Points = 3
    finder_points: Points = 3
    shared_points: Points = 1
    spare_timer_points: Points = 1
    steal_points: Points = 3
    child_part_points: Points = 1
    describe: bool = False
    children: Annotated[tuple[str, ...], NAMES] = ()
    pros: Annotated[tuple[str, ...], NAMES] = ()
    non_drawers: Annotated[tuple[str, ...], NAMES] = ()
    # With uneven teams, these two join the smaller and the larger one.
    best_drawer: Annotated[str, NAMES] = ""
    shyest_drawer: Annotated[str, NAMES] = ""
