"""The sentences and tones that tell Konito's own effects."""

from collections.abc import Iterator

from assistant.announcer.phrasing import Fields
from assistant.announcer.sentences import Writer
from assistant.rules.kind import Telling

# After a turn. The rest are on the screens, and are said if somebody asks.
_ENDINGS_GIVEN = {"brief": 0, "normal": 2, "detailed": None}


def _next_turn(writer: Writer, fields: Fields) -> Iterator[str]:
    if fields["turns"] > 1:
        yield writer.text("say.last_turn" if fields["turn"] == fields["turns"] else "say.turn_of", fields)
    who = "team" if fields["side"]["team"] else "alone"
    colour = writer.text(f"cards.colour.{fields['level']}")
    yield writer.text(f"say.next_turn.{who}{'' if fields['reader'] else '_quiz'}", fields, colour=colour)
    if fields["to_go"] and writer.verbosity != "brief":
        yield writer.text("say.match_point", count=fields["to_go"])


def _reading(writer: Writer, fields: Fields) -> Iterator[str]:
    yield writer.text("say.reading", fields)
    yield fields["text"]


def _challenge(writer: Writer, fields: Fields) -> Iterator[str]:
    yield fields["text"]
    if fields["rule"] in ("table", "unheard"):
        yield writer.text(f"say.judged_by.{fields['rule']}")


def _turn_over(writer: Writer, fields: Fields) -> Iterator[str]:
    whose = "board" if "squares" in fields else "team" if fields["side"]["team"] else "alone"
    if lines := fields["lines"][: _ENDINGS_GIVEN[writer.verbosity]]:
        yield from writer.sentences("solution", {"game": fields["game"], "lines": lines})
    yield writer.text(f"say.cards_won.{whose}", fields, count=fields["won"])
    yield from writer.highlight(fields)
    if writer.verbosity == "detailed":
        yield from (writer.outcome("say.card_outcome", card) for card in fields["cards"])
    elif fouls := sum(card["outcome"] == "foul" for card in fields["cards"]):
        yield writer.text("say.fouls", count=fouls)
    if "reds" in fields:
        yield writer.text("say.reds", fields, count=fields["reds"])
    if assumed := fields["assumed"]:
        answers = [writer.text("say.assumed_answer", item) for item in assumed]
        yield writer.text("say.assumed", count=len(answers), answers=answers, card=assumed[0]["card"])
    # The end of the game is about to give the scores, and they mean little until all have had as many turns.
    if (
        writer.verbosity == "brief"
        or fields["final"]
        or (fields["mid_round"] and writer.verbosity == "normal")
    ):
        return
    if whose == "alone" and "goal" in fields:
        score = fields["side"]["score"]
        yield writer.text(
            "say.towards_goal" if score < fields["goal"] else "say.past_goal", fields, count=score
        )
    elif len(fields["scores"]) == 2:
        first, second = sorted(fields["scores"], key=lambda side: -side["score"])
        key = "say.leading" if first["score"] > second["score"] else "say.level"
        yield writer.text(key, fields, side=first, best=first["score"], score=second["score"])
    else:
        yield from writer.scores(fields)


def _recap_item(writer: Writer, item: Fields) -> Iterator[str]:
    yield writer.outcome("say.recap.card" if item["opening"] else "say.card_outcome", item)


TELLING = Telling(
    sentences={
        "next_turn": _next_turn,
        "ask_colour": lambda writer, fields: [writer.text(f"say.ask_colour.{fields['mode']}", fields)],
        "reading": _reading,
        "challenge": _challenge,
        "hint": lambda writer, fields: [writer.text(f"say.hint.{fields['kind']}", fields)],
        "turn_over": _turn_over,
        "recap_item": _recap_item,
    },
    tones={"missed": "foul", "try_first": "suspect", "card_taken": "start", "card_untyped": "start"},
    # The last ending of a face is marked by the point's tone alone.
    toneless=lambda effect: bool(effect.fields.get("last")),
    captions_only=("card_taken", "card_untyped", "keep_heard", "missed"),
)
