"""The sentences that tell each effect."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import phrases_for
from assistant.announcer.phrasing import Fields, phrased
from assistant.rules.actions import Action, Choice
from assistant.rules.options import Verbosity

# These come while people are guessing, so they get a tone and a caption but no speech.
CAPTIONS_ONLY = frozenset(
    {"turn_started", "resumed", "card_taken", "found", "point", "stop"}
    | {"foul", "suspect", "passed", "missed", "wrong_guess"}
)
# The field whose value picks among an effect's wordings.
_VARIANTS = {
    "refused": "reason",
    "foul": "reason",
    "review": "reason",
    "hint": "kind",
    "ask_colour": "mode",
    "out_of_cards": "game",
}


@dataclass(frozen=True)
class Writer:
    """`say.<type>` words an effect, unless a `_say_<type>` method composes it. `tip.<name>` words a tip."""

    catalogue: Catalogue
    verbosity: Verbosity

    def sentences(self, type_: str, fields: Fields) -> Iterator[str]:
        composed: Callable[[Fields], Iterator[str]] | None = getattr(self, f"_say_{type_}", None)
        if composed:
            yield from composed(fields)
        else:
            variant = f".{fields[_VARIANTS[type_]]}" if type_ in _VARIANTS else ""
            yield self._text(f"say.{type_}{variant}", fields)
        for tip in fields.get("tips", ()):
            yield self._text(f"tip.{tip}", fields)
        # Rounds are far enough apart for a table to have forgotten this.
        if type_ == "prepare" and self.verbosity != "brief":
            yield self._text("say.when_ready")

    def _text(self, key: str, fields: Fields | None = None, **more: object) -> str:
        return phrased(key, {**(fields or {}), **more}, self.catalogue)

    def _say_game_started(self, fields: Fields) -> Iterator[str]:
        sides = fields["sides"]
        yield self._text(f"say.welcome.{fields['game']}")
        if sides[0]["team"]:
            yield from (self._text("say.line_up", side=side, players=side["players"]) for side in sides)
        elif len(sides) > 1 and len(sides[0]["players"]) > 1:
            yield self._text("say.duos", duos=sides)
        if fields.get("spoken_clues_only"):
            yield self._text("say.no_mime")

    def _say_next_turn(self, fields: Fields) -> Iterator[str]:
        if fields["turns"] > 1:
            yield self._text("say.last_turn" if fields["turn"] == fields["turns"] else "say.turn_of", fields)
        who = "team" if fields["side"]["team"] else "alone"
        yield self._text(f"say.next_turn.{who}{'' if fields['reader'] else '_quiz'}", fields)

    def _say_reading(self, fields: Fields) -> Iterator[str]:
        yield self._text("say.reading", fields)
        yield fields["text"]

    def _say_challenge(self, fields: Fields) -> Iterator[str]:
        yield fields["text"]
        if fields["rule"] in ("table", "unheard"):
            yield self._text(f"say.judged_by.{fields['rule']}")

    def _say_turn_over(self, fields: Fields) -> Iterator[str]:
        if fields["game"] == "konito":
            yield from self._konito_turn(fields)
            return
        if gains := ", ".join(self._text("say.gain", gain) for gain in fields["gains"]):
            # A team has heard of its bonus already, and might take this for more.
            yield self._text("say.team_gains", gains=gains) if fields["scores"][0]["team"] else f"{gains}."
        if self.verbosity == "detailed":
            yield from self._say_score(fields)

    def _konito_turn(self, fields: Fields) -> Iterator[str]:
        whose = "board" if "squares" in fields else "team" if fields["side"]["team"] else "alone"
        yield self._text(f"say.cards_won.{whose}", fields, count=fields["won"])
        if self.verbosity == "detailed":
            yield from (self._outcome("say.card_outcome", card) for card in fields["cards"])
        elif fouls := sum(card["outcome"] == "foul" for card in fields["cards"]):
            yield self._text("say.fouls", count=fouls)
        if "reds" in fields:
            yield self._text("say.reds", fields, count=fields["reds"])
        if assumed := fields["assumed"]:
            answers = [self._text("say.assumed_answer", item) for item in assumed]
            yield self._text("say.assumed", count=len(answers), answers=answers, card=assumed[0]["card"])
        # The end of the game is about to give the scores.
        if self.verbosity == "brief" or fields["final"]:
            return
        if whose == "alone" and "goal" in fields:
            score = fields["side"]["score"]
            yield self._text(
                "say.towards_goal" if score < fields["goal"] else "say.past_goal", fields, count=score
            )
        else:
            yield from self._say_score(fields)

    def _outcome(self, key: str, item: Fields) -> str:
        return self._text(key, item, outcome=self._text(f"outcome.{item['outcome']}").lower())

    def _say_score(self, fields: Fields) -> Iterator[str]:
        first, *others = fields["scores"]
        yield self._text("say.score", fields) if others else self._text("say.total", count=first["score"])

    def _say_adjusted(self, fields: Fields) -> Iterator[str]:
        # An undo gives all the scores itself.
        if fields["reason"] != "undo":
            side, points = fields["side"], fields["points"]
            key = f"say.adjusted.{'up' if points > 0 else 'down'}"
            yield self._text(key, side=side, points=abs(points), score=side["score"])

    def _say_found(self, fields: Fields) -> Iterator[str]:
        yield self._text("say.found" if fields["answer"] else "say.found_unseen", fields)

    def _say_prepare(self, fields: Fields) -> Iterator[str]:
        count = len(fields["players"])
        if fields["finalists"]:
            yield self._text("say.tie_break", fields)
            yield self._text("say.new_cards", fields, count=count)
        else:
            yield self._text("say.round", fields)
            if fields["cards"] == "box" and fields["round"] == 1:
                yield self._text("say.take_cards")
            yield self._text("say.look" if fields["cards"] == "dealt" else "say.look_at_line", fields)
            if fields["named"]:
                yield self._text("say.drawers", fields)
        if pros := fields["pros"]:
            yield self._text("say.pros", players=pros, count=len(pros))

    def _say_hurry(self, fields: Fields) -> Iterator[str]:
        yield self._text("say.hurry.others" if fields["others"] else "say.hurry.all", fields)

    def _say_next_signs(self, fields: Fields) -> Iterator[str]:
        if "timers" in fields:
            yield self._text("say.team_timers", fields)
        yield self._text("say.describe" if fields["describe"] else "say.show", fields)
        if fields["children"]:
            yield self._text("say.by_parts", players=fields["children"])

    def _say_reveal(self, fields: Fields) -> Iterator[str]:
        outcome = "won_by" if fields["outcome"] == "won" and fields["finders"] else fields["outcome"]
        yield self._text(f"say.reveal.{outcome}", fields)
        if fields["answer"]:
            yield self._text("say.prohibition", fields)
        elif fields["outcome"] not in ("won", "stolen"):
            yield self._text("say.read_it_out", fields)

    def _say_game_over(self, fields: Fields) -> Iterator[str]:
        winners_first = sorted(fields["scores"], key=lambda side: side not in fields["winners"])
        yield self._text(f"say.game_over.{fields['result']}", fields, scores=winners_first)
        if "grade" in fields:
            yield self.catalogue.texts("say.grades")[fields["grade"]]

    def _say_joined(self, fields: Fields) -> Iterator[str]:
        where = "team" if fields["team"] else "duo" if fields.get("players") else "table"
        yield self._text(f"say.joined.{where}", fields)

    def _say_reviewed(self, fields: Fields) -> Iterator[str]:
        yield self._text("say.reviewed.upheld" if fields["upheld"] else "say.reviewed.dropped")

    def _say_undone(self, fields: Fields) -> Iterator[str]:
        key = f"say.undone.{fields['action']}"
        yield self._text(key if key in self.catalogue else "say.undone.anything")
        if fields["rescored"]:
            yield from self._say_score(fields)

    def _say_time(self, fields: Fields) -> Iterator[str]:
        yield self._text("say.time_left" if fields else "say.no_clock", fields)

    def _say_repeat(self, fields: Fields) -> Iterator[str]:
        *earlier, prompt = fields["said"]
        for said in (*(said for said in earlier if said["type"] not in CAPTIONS_ONLY), prompt):
            yield from self.sentences(said["type"], said)

    def _say_rules(self, fields: Fields) -> Iterator[str]:
        for part in fields["parts"]:
            yield self._text(f"rules.{fields['game']}.{part}", fields)

    def _say_recap(self, fields: Fields) -> Iterator[str]:
        if not fields["items"]:
            yield self._text("say.recap.nothing")
        for item in fields["items"]:
            if fields["game"] == "konito":
                yield self._outcome("say.recap.card" if item["opening"] else "say.card_outcome", item)
            else:
                yield self._outcome("say.recap.found_by" if item["finders"] else "say.recap.sign", item)
        if phrases := self._examples(fields["choices"], replies=False):
            yield self._text("say.recap.correct", phrases=phrases)

    def _say_help(self, fields: Fields) -> Iterator[str]:
        offers = [offer for offer in fields["choices"] if offer["name"] != "help"]
        for key, replies in (("say.help.replies", True), ("say.help.commands", False)):
            if phrases := self._examples(offers, replies):
                yield self._text(key, phrases=phrases)

    def _examples(self, offers: list[Fields], replies: bool) -> str:
        """Every answer to a question, or else one example of each kind of command."""
        examples: dict[str, str] = {}
        for offer in offers:
            if offer["reply"] == replies:
                action = Action(offer["name"], value=offer["value"], players=offer["players"])
                phrase = phrases_for(Choice(action, wording=offer["wording"]), self.catalogue)[0]
                for blank in ("number", "name"):
                    phrase = phrase.replace(f"{{{blank}}}", self._text(f"say.help.{blank}"))
                examples.setdefault(phrase if replies else offer["wording"] or action.name, phrase)
        return self._text("list.separator").join(examples.values())
