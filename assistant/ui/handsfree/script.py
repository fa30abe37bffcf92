"""What is to be asked next about a game. A table that wants nothing special hears only these questions."""

from dataclasses import replace

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import label_for
from assistant.languages.language import LANGUAGES
from assistant.rules.actions import Choice
from assistant.rules.registry import GAMES
from assistant.ui.handsfree.deck_questions import DeckQuestions
from assistant.ui.handsfree.names import spare_name
from assistant.ui.handsfree.option_questions import OptionQuestions
from assistant.ui.handsfree.plan import NO, YES, Answer, Plan, Question, Secrets, Stage, listed, reply

_MOST_PLAYERS = 16
_USUAL_PLAYERS = 4


def question(plan: Plan) -> Question | None:
    """None once a game can start, or is to be discarded."""
    ask = _Asking(plan)
    match plan.stage:
        case "agreed" | "discarding":
            return None
        case "language":
            return ask.language()
        case "resume":
            return ask.resume()
        case "discard":
            return ask.discard()
        case "resuming":
            return ask.secrets_on_resuming()
        case "edition":
            return ask.edition()
        case "again":
            return ask.again()
        case "change":
            return ask.change()
        case "deck" | "small_deck":
            return DeckQuestions(plan).question()
        case "options" | "more_options" | "option" | "line_up":
            return OptionQuestions(plan).question()
    if plan.game is None:
        return ask.game()
    if plan.has_secrets:
        if not plan.count:
            return ask.count()
        if not plan.mode:
            return ask.mode(plan.game)
        if len(plan.names) < plan.count:
            return ask.name()
        if not plan.secrets:
            return ask.secrets()
    return ask.ready()


class _Asking:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._catalogue = Catalogue(plan.language)

    def language(self) -> Question:
        answers = {reply(code): Answer(replace(self._plan.afresh(), language=code)) for code in LANGUAGES}
        return Question("language", self._text("ask.language"), answers, reply(self._plan.language))

    def resume(self) -> Question:
        plan, (game, *others) = self._plan, self._plan.saved
        answers = {}
        if game.setup:
            answers[YES] = Answer(replace(plan, stage="resuming", language=game.setup.language))
        answers[NO] = Answer(replace(plan, stage="new"))
        if others:
            answers[reply("next")] = Answer(replace(plan, saved=(*others, game)))
        answers[reply("discard")] = Answer(replace(plan, stage="discard"))
        key = "unreadable" if game.fault else "resume_one_of" if others else "resume"
        text = self._text(
            f"ask.{key}", count=len(plan.saved), game=self._saved(), details=game.details(self._catalogue)
        )
        return Question(key, text, answers, NO)

    def discard(self) -> Question:
        """A stray "yes" must not delete a game, so it takes a whole phrase."""
        answers = {
            reply("keep"): Answer(replace(self._plan, stage="resume")),
            reply("for_good"): Answer(replace(self._plan, stage="discarding")),
        }
        return Question("discard", self._text("ask.discard", game=self._saved()), answers, reply("keep"))

    def secrets_on_resuming(self) -> Question | None:
        plan, saved = self._plan, self._plan.saved[0].setup
        assert saved
        if plan.secrets or saved.mode_rules.secrets == "none" or saved.box or saved.options.printed:
            return None
        ways: tuple[Secrets, ...] = ("phones", "earbud")
        answers = {reply(way): Answer(replace(plan, secrets=way)) for way in ways}
        return Question("secrets_again", self._text("ask.secrets_again"), answers)

    def edition(self) -> Question:
        """One at a time, since a yes is heard far more surely than four digits."""
        plan, ((number, label), *others) = self._plan, self._plan.editions
        none_left = Answer(replace(plan, stage="new", secrets=""), self._text("no_other_edition"))
        answers = {
            YES: Answer(replace(plan, stage="agreed", edition=number)),
            NO: Answer(replace(plan, editions=tuple(others))) if others else none_left,
        }
        return Question("edition", self._text("ask.edition", edition=label), answers)

    def again(self) -> Question:
        plan = self._plan
        another = plan.without_game()
        answers = {
            YES: Answer(replace(plan, stage="agreed")),
            NO: Answer(another),
            reply("another"): Answer(another),
        }
        return Question("again", self._text("ask.again"), answers)

    def change(self) -> Question:
        plan = replace(self._plan, stage="new")
        # With no secrets, a count of one would lead back to the same mode.
        another = replace(plan.without_game(), count=plan.count if plan.has_secrets else len(plan.names))
        answers = {reply("game"): Answer(another)}
        if plan.has_secrets:
            answers[reply("players")] = Answer(plan.without_players())
            answers[reply("cards")] = Answer(replace(plan, secrets=""))
        answers |= self._further() | {reply("nothing"): Answer(plan)}
        return Question("change", self._text("ask.change", **listed(answers, self._catalogue)), answers)

    def game(self) -> Question:
        answers = {reply(game): self._seated(replace(self._plan, game=game)) for game in GAMES}
        answers |= (without_secrets := self._without_secrets())
        names, default = [choice.action.name for choice in answers], next(iter(without_secrets or answers))
        *first, last = (self._text(f"offer.{name}") for name in names)
        text = self._text("ask.game", first=", ".join(first), last=last)
        if self._plan.saved:
            answers[reply("saved")] = Answer(replace(self._plan, stage="resume"))
        return Question(
            "game", text, answers, default, " ".join(self._text(f"pitch.{name}") for name in names)
        )

    def count(self) -> Question:
        answers = {
            # "Un" is so short that it is heard in anything.
            reply("count", str(count)) if count > 1 else reply("alone"): self._seated(
                replace(self._plan, count=count)
            )
            for count in range(1, _MOST_PLAYERS + 1)
        }
        return Question("count", self._text("ask.count"), answers, reply("count", str(_USUAL_PLAYERS)))

    def mode(self, game: str) -> Question:
        modes = GAMES[game].modes_for(self._plan.count)
        answers = {reply(mode): Answer(replace(self._plan, mode=mode)) for mode in modes}
        *first, last = (self._text(f"mode.{mode}") for mode in modes)
        text = self._text("ask.mode", first=", ".join(first), last=last)
        return Question("mode", text, answers, reply(modes[0]))

    def name(self) -> Question:
        plan = self._plan
        spare = spare_name(plan.names, self._catalogue)
        everyone = plan.names
        while len(everyone) < plan.count:
            everyone += (spare_name(everyone, self._catalogue),)
        given = self._catalogue.join(everyone[len(plan.names) :])
        answers = {
            reply("nicknames"): Answer(replace(plan, names=everyone), self._text("nicknames", names=given)),
            reply("skip"): Answer(replace(plan, names=(*plan.names, spare)), self._text("spare", name=spare)),
        }
        place = "first" if not plan.names else "last" if len(plan.names) + 1 == plan.count else "next"
        return Question("name", self._text(f"ask.name.{place}"), answers, reply("skip"))

    def secrets(self) -> Question:
        ways: tuple[Secrets, ...] = ("phones", "printed", "earbud", "box")
        answers = {reply(way): Answer(replace(self._plan, secrets=way)) for way in ways}
        answers |= self._without_secrets()
        return Question("secrets", self._text("ask.secrets"), answers)

    def ready(self) -> Question:
        plan = self._plan
        assert plan.game
        answers = {YES: Answer(replace(plan, stage="agreed")), NO: Answer(replace(plan, stage="change"))}
        more = [*OptionQuestions(plan).summary(), *DeckQuestions(plan).summary()]
        game = " ".join([f"{self._described(plan.game, plan.mode, plan.names)}.", *more])
        return Question("ready", self._text("ask.ready", game=game), answers | self._further())

    def _further(self) -> dict[Choice, Answer]:
        """The questions that are only asked for."""
        further: list[Stage] = ["deck", "options"] if DeckQuestions(self._plan).offered else ["options"]
        return {reply(stage): Answer(replace(self._plan, stage=stage)) for stage in further}

    def _saved(self) -> str:
        game = self._plan.saved[0]
        if not game.setup:
            return game.title(self._catalogue)
        return self._described(game.setup.game, game.setup.mode, game.players)

    def _without_secrets(self) -> dict[Choice, Answer]:
        """Such modes suit any table, so they are offered by their own names."""
        return {
            reply(name): Answer(replace(self._plan.without_game(), game=game.name, mode=name))
            for game in GAMES.values()
            for name, mode in game.modes.items()
            if mode.secrets == "none"
        }

    def _seated(self, plan: Plan) -> Answer:
        """Once the game and the number of players are known, there may be one mode left, or none."""
        if not (plan.game and plan.count):
            return Answer(plan)
        modes = GAMES[plan.game].modes_for(plan.count)
        if not modes:
            return Answer(replace(plan, game=None, count=0, names=()), self._text("too_few"))
        remark = "" if self._plan.count else self._text("counted", count=plan.count)
        return Answer(replace(plan, mode=modes[0] if len(modes) == 1 else ""), remark)

    def _described(self, game: str, mode: str, players: tuple[str, ...]) -> str:
        if GAMES[game].modes[mode].secrets == "none":
            return label_for(reply(mode), self._catalogue)
        players_said = self._catalogue.join(players)
        return self._text("a_game", game=game.title(), mode=self._text(f"mode.{mode}"), players=players_said)

    def _text(self, key: str, **values: object) -> str:
        return self._catalogue.text(f"handsfree.{key}", **values)
