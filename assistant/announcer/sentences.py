"""The sentences that tell each effect."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import phrases_for
from assistant.announcer.phrasing import Fields, phrased
from assistant.rules.actions import Action, Choice
from assistant.rules.kind import Telling
from assistant.rules.registry import GAMES
from assistant.settings.rules import Verbosity

# These come while people are guessing, so they get a tone and a caption but no speech.
_CAPTIONS_ONLY = {
    "turn_started",
    "resumed",
    "found",
    "point",
    "stop",
    "foul",
    "suspect",
    "passed",
    "wrong_guess",
    "practice_found",
}
# The field whose value picks among an effect's wordings.
_VARIANTS = {
    "refused": "reason",
    "foul": "reason",
    "review": "reason",
    "out_of_cards": "game",
    "practice": "game",
    "practice_call": "game",
    "practice_over": "result",
}


def tellings(fields: Fields) -> list[Telling]:
    """Where games tell one effect in different ways, it names its `game`."""
    return [game.telling for game in GAMES.values() if fields.get("game", game.name) == game.name]


def is_caption_only(type_: str, fields: Fields) -> bool:
    own = any(type_ in telling.captions_only for telling in tellings(fields))
    return own or type_ in _CAPTIONS_ONLY or bool(fields.get("familiar"))


@dataclass(frozen=True)
class Writer:
    """`say.<type>` words an effect, unless its game or a `_say_<type>` composes it. `tip.<name>` is a tip."""

    catalogue: Catalogue
    verbosity: Verbosity

    def sentences(self, type_: str, fields: Fields) -> Iterator[str]:
        composed: Callable[[Fields], Iterator[str]] | None = getattr(self, f"_say_{type_}", None)
        own = [telling.sentences[type_] for telling in tellings(fields) if type_ in telling.sentences]
        if own:
            yield from own[0](self, fields)
        elif composed:
            yield from composed(fields)
        else:
            variant = f".{fields[_VARIANTS[type_]]}" if type_ in _VARIANTS else ""
            yield self.text(f"say.{type_}{variant}", fields)
        for tip in fields.get("tips", ()):
            yield self.text(f"tip.{tip}", fields)
        for telling in tellings(fields):
            if type_ in telling.afterwords:
                yield from telling.afterwords[type_](self, fields)
        if self.verbosity != "brief":
            yield from self.awards(fields)

    def text(self, key: str, fields: Fields | None = None, **more: object) -> str:
        return phrased(key, {**(fields or {}), **more}, self.catalogue)

    def _say_game_started(self, fields: Fields) -> Iterator[str]:
        yield self.text(f"say.welcome.{fields['game']}")
        yield from self._groups(fields["sides"])
        if fields.get("spoken_clues_only"):
            yield self.text("say.no_mime")

    def _say_line_up(self, fields: Fields) -> Iterator[str]:
        sides = fields["sides"]
        players = [player for side in sides for player in side["players"]]
        yield from list(self._groups(sides)) or [
            self.text("say.ungrouped.apart" if sides[1:] else "say.ungrouped.together", players=players)
        ]
        if holders := fields.get("holders"):
            yield self.text("say.holders", players=holders)
        if guessing := fields["only_guessing"]:
            yield self.text("say.only_guessing", players=guessing, count=len(guessing))

    def _groups(self, sides: list[Fields]) -> Iterator[str]:
        if sides[0]["team"]:
            yield from (self.text("say.line_up", side=side, players=side["players"]) for side in sides)
        elif len(sides) > 1 and len(sides[0]["players"]) > 1:
            yield self.text("say.duos", duos=sides)

    def _say_unclear(self, fields: Fields) -> Iterator[str]:
        *others, last = fields.get("players") or ("",)
        key = "who" if len(others) > 1 else "which_player" if others else "unclear"
        yield self.text(f"say.{key}", others=", ".join(others), last=last)

    def outcome(self, key: str, item: Fields) -> str:
        return self.text(key, item, outcome=self.text(f"outcome.{item['outcome']}").lower())

    def scores(self, fields: Fields) -> Iterator[str]:
        first, *others = fields["scores"]
        yield self.text("say.score", fields) if others else self.text("say.total", count=first["score"])

    _say_score = scores

    def _say_adjusted(self, fields: Fields) -> Iterator[str]:
        # An undo gives all the scores itself.
        if fields["reason"] != "undo":
            side, points = fields["side"], fields["points"]
            key = f"say.adjusted.{'up' if points > 0 else 'down'}"
            yield self.text(key, side=side, points=abs(points), score=side["score"])

    def _say_found(self, fields: Fields) -> Iterator[str]:
        yield self.text("say.found" if fields["answer"] else "say.found_unseen", fields)

    def _say_game_over(self, fields: Fields) -> Iterator[str]:
        winners_first = sorted(fields["scores"], key=lambda side: side not in fields["winners"])
        yield self.text(f"say.game_over.{fields['result']}", fields, scores=winners_first)

    def awards(self, fields: Fields) -> Iterator[str]:
        for award in fields.get("awards", ()):
            # With no reader and no finder, it is the whole table's.
            name = award["name"] if award["player"] else f"{award['name']}_together"
            own = f"say.award.{fields['game']}.{name}"
            yield self.text(own if own in self.catalogue else f"say.award.{name}", award)

    def highlight(self, fields: Fields) -> Iterator[str]:
        if self.verbosity != "brief" and (highlight := fields["highlight"]):
            yield self.text(f"say.highlight.{highlight['name']}", highlight)

    def _say_heard(self, fields: Fields) -> Iterator[str]:
        if fields.get("words"):
            yield self.text("say.heard.words", fields)
        yield self.text(f"say.heard.{fields.get('ruling', 'nothing')}")
        if fields.get("since"):
            yield self.text("say.heard.replay")

    def _say_solution(self, fields: Fields) -> Iterator[str]:
        key = f"say.solution_line.{fields['game']}"
        key = key if key in self.catalogue else "say.solution_line.any"
        yield self.text("say.solution", lines=" ".join(self.text(key, line) for line in fields["lines"]))

    def _say_joined(self, fields: Fields) -> Iterator[str]:
        where = "team" if fields["team"] else "duo" if fields.get("players") else "table"
        yield self.text(f"say.joined.{where}", fields)

    def _say_reviewed(self, fields: Fields) -> Iterator[str]:
        yield self.text("say.reviewed.upheld" if fields["upheld"] else "say.reviewed.dropped")

    def _say_undone(self, fields: Fields) -> Iterator[str]:
        key = f"say.undone.{fields['action']}"
        yield self.text(key if key in self.catalogue else "say.undone.anything")
        if fields["rescored"]:
            yield from self.scores(fields)

    def _say_time_call(self, fields: Fields) -> Iterator[str]:
        yield self.text("say.early_call" if fields.get("early") else "say.time_call", fields)

    def _say_time(self, fields: Fields) -> Iterator[str]:
        yield self.text("say.time_left" if fields else "say.no_clock", fields)

    def _say_repeat(self, fields: Fields) -> Iterator[str]:
        *earlier, prompt = fields["said"]
        for said in (*(said for said in earlier if not is_caption_only(said["type"], said)), prompt):
            yield from self.sentences(said["type"], said)

    def _say_rules(self, fields: Fields) -> Iterator[str]:
        for part in fields["parts"]:
            yield self.text(f"rules.{fields['game']}.{part}", fields)

    def _say_recap(self, fields: Fields) -> Iterator[str]:
        if not fields["items"]:
            yield self.text("say.recap.nothing")
        for item in fields["items"]:
            yield from self.sentences("recap_item", {**item, "game": fields["game"]})
        if phrases := self._examples(fields["choices"], replies=False):
            yield self.text("say.recap.correct", phrases=phrases)

    def _say_recap_item(self, item: Fields) -> Iterator[str]:
        yield self.outcome("say.card_outcome", item)

    def _say_help(self, fields: Fields) -> Iterator[str]:
        offers = [offer for offer in fields["choices"] if offer["name"] != "help"]
        for key, replies in (("say.help.replies", True), ("say.help.commands", False)):
            if phrases := self._examples(offers, replies):
                yield self.text(key, phrases=phrases)

    def _examples(self, offers: list[Fields], replies: bool) -> str:
        """Every answer to a question, or else one example of each kind of command."""
        examples: dict[str, str] = {}
        for offer in offers:
            if offer["reply"] == replies:
                action = Action(offer["name"], value=offer["value"], players=offer["players"])
                for phrase in phrases_for(Choice(action, wording=offer["wording"]), self.catalogue)[:1]:
                    for blank in ("number", "name"):
                        phrase = phrase.replace(f"{{{blank}}}", self.text(f"say.help.{blank}"))
                    examples.setdefault(phrase if replies else offer["wording"] or action.name, phrase)
        return self.text("list.separator").join(examples.values())
