"""The questions that a table has to ask for: teams, extra time, and each game's own options."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import label_for
from assistant.announcer.phrasing import phrased
from assistant.rules.actions import Choice
from assistant.rules.registry import GAMES
from assistant.ui.handsfree.plan import NO, YES, Answer, Plan, Question, listed, reply

_EXTRA_SECONDS = (15, 30, 60)
_DONE = reply("done")


class OptionQuestions:
    """An option or a mark is worded by `choice.reply.<name>` and `handsfree.ask.<name>`."""

    def __init__(self, plan: Plan) -> None:
        assert plan.game
        self._plan = plan
        self._catalogue = Catalogue(plan.language)
        self._form = GAMES[plan.game].form
        self._mode = plan.mode_rules
        self._values = {one.name: one.values for one in self._form.spoken if plan.mode in one.modes}
        self._marks = list(self._form.marks) if plan.has_secrets else []
        self._finished = replace(plan, stage="more_options", option="")

    def question(self) -> Question:
        plan = self._plan
        option, _, seconds = plan.option.partition(" ")
        if plan.stage == "line_up":
            return self._line_up() if plan.team_count else self._team_count()
        if plan.stage != "option":
            return self._which()
        if option in self._values:
            return self._value(option)
        if option in self._marks:
            return self._marked(option)
        return self._given_time(int(seconds)) if seconds else self._how_long()

    def summary(self) -> Iterator[str]:
        plan, join = self._plan, self._catalogue.join
        if plan.by_lot:
            yield self._text("drawn_by_lot", count=plan.team_count)
        yield from (self._group(number, team) for number, team in enumerate(plan.teams, 1))
        for option, value in plan.values:
            yield f"{label_for(_reply_for(option, value), self._catalogue)}."
        for mark in self._marks:
            if players := [name for its, name in plan.marks if its == mark]:
                yield self._text(f"marked.{mark}", players=join(players), count=len(players))
        for seconds in _EXTRA_SECONDS:
            if players := [name for name, theirs in plan.extra if theirs == seconds]:
                yield self._text("given_time", players=join(players), seconds=seconds)

    def _which(self) -> Question:
        plan, answers = self._plan, {}
        if counts := self._team_counts():
            grouping = replace(plan.ungrouped(), stage="line_up", team_count=0 if counts[1:] else counts[0])
            answers[reply("line_up")] = Answer(grouping)
        for option in (*self._values, *self._marks, *["extra_time"] * bool(plan.names)):
            marks = tuple(mark for mark in plan.marks if mark[0] != option)
            answers[reply(option)] = Answer(replace(plan, stage="option", option=option, marks=marks))
        answers[reply("nothing")] = done = Answer(replace(plan, stage="new"))
        whole = self._text("ask.options", **listed(answers, self._catalogue))
        if plan.stage == "options":
            return Question("options", whole, answers)
        answers |= {_DONE: done, NO: done, YES: Answer(replace(plan, stage="options"))}
        return Question("more_options", self._text("ask.more_options"), answers, details=whole)

    def _value(self, option: str) -> Question:
        answers = {}
        for value in self._values[option]:
            values = tuple((dict(self._plan.values) | {option: value}).items())
            answers[_reply_for(option, value)] = Answer(replace(self._finished, values=values))
        return Question("options", self._text(f"ask.{option}"), answers)

    def _marked(self, mark: str) -> Question:
        plan = self._plan
        named = [name for its, name in plan.marks if its == mark]
        return self._who(mark, named, lambda name: replace(plan, marks=(*plan.marks, (mark, name))))

    def _how_long(self) -> Question:
        answers = {
            reply("seconds", str(seconds)): Answer(
                replace(
                    self._plan,
                    option=f"extra_time {seconds}",
                    extra=tuple(given for given in self._plan.extra if given[1] != seconds),
                )
            )
            for seconds in _EXTRA_SECONDS
        }
        return Question("options", self._text("ask.how_long", **listed(answers, self._catalogue)), answers)

    def _given_time(self, seconds: int) -> Question:
        plan = self._plan

        def given(name: str) -> Plan:
            return replace(plan, extra=tuple((dict(plan.extra) | {name: seconds}).items()))

        return self._who("extra_time", [name for name, theirs in plan.extra if theirs == seconds], given)

    def _who(self, option: str, named: Sequence[str], adding: Callable[[str], Plan]) -> Question:
        answers = {_player(name): Answer(adding(name)) for name in self._plan.names if name not in named}
        answers |= dict.fromkeys((_DONE, NO), Answer(self._finished))
        text = self._text("ask.who_else" if named else f"ask.{option}", players=self._catalogue.join(named))
        return Question("who", text, answers)

    def _team_counts(self) -> range:
        mode, count = self._mode, len(self._plan.names)
        if mode.groups == "duos":
            return range(count // 2, count // 2 + 1)
        return range(2, min(mode.most_teams, count // mode.smallest_team) + 1 if mode.groups else 0)

    def _team_count(self) -> Question:
        answers = {
            reply("team_count", str(count)): Answer(replace(self._plan, team_count=count))
            for count in self._team_counts()
        }
        return Question("options", self._text("ask.team_count", most=self._team_counts()[-1]), answers)

    def _line_up(self) -> Question:
        """One side is filled after another, and the last takes whoever is left."""
        plan = self._plan
        *full, filling = plan.teams or ((),)
        free = [name for name in plan.names if all(name not in team for team in plan.teams)]
        size, spare = divmod(len(plan.names), plan.team_count)
        size += len(full) < spare and self._mode.groups == "teams"
        answers = {}
        for name in free:
            teams = (*full, (*filling, name))
            if len(filling) + 1 < size:
                answers[_player(name)] = Answer(replace(plan, teams=teams))
            elif len(teams) + 1 < plan.team_count:
                answers[_player(name)] = Answer(replace(plan, teams=(*teams, ())))
            else:
                rest = tuple(other for other in free if other != name)
                answers[_player(name)] = Answer(replace(self._finished, teams=(*teams, rest)))
        answers[reply("by_lot")] = Answer(replace(self._finished, teams=(), by_lot=True))
        key = "partner" if filling else "first" if not full else "next"
        team = self._team_name(len(full) + 1)
        text = self._text(f"ask.line_up.{key}", team=team, count=size, players=self._catalogue.join(filling))
        return Question("line_up", text, answers)

    def _team_name(self, number: int) -> str:
        if self._mode.groups == "duos":
            return self._text("duo", number=number)
        return self._catalogue.text(f"team.{number}")

    def _group(self, number: int, players: tuple[str, ...]) -> str:
        if self._mode.groups == "duos":
            return f"{self._catalogue.join(players)}."
        return phrased(
            "say.line_up", {"side": {"team": number, "players": ()}, "players": players}, self._catalogue
        )

    def _text(self, key: str, **values: object) -> str:
        return self._catalogue.text(f"handsfree.{key}", **values)


def _reply_for(option: str, value: object) -> Choice:
    return reply(f"{option}_{value}".lower())


def _player(name: str) -> Choice:
    return reply("player", "", name)
