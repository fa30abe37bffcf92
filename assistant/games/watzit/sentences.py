"""The sentences and tones that tell Watzit's own effects."""

from collections.abc import Iterator

from assistant.announcer.phrasing import Fields
from assistant.announcer.sentences import Writer
from assistant.rules.kind import Telling


def _prepare(writer: Writer, fields: Fields) -> Iterator[str]:
    count = len(fields["players"])
    if fields["finalists"]:
        yield writer.text("say.tie_break", fields)
        yield writer.text("say.new_cards", fields, count=count)
    else:
        yield writer.text("say.round", fields)
        if fields["cards"] == "box" and fields["round"] == 1:
            yield writer.text("say.take_cards")
        yield writer.text("say.look" if fields["cards"] == "dealt" else "say.look_at_line", fields)
        if fields["named"]:
            yield writer.text("say.drawers", fields)
    if pros := fields["pros"]:
        yield writer.text("say.pros", players=pros, count=len(pros))


def _hurry(writer: Writer, fields: Fields) -> Iterator[str]:
    yield writer.text("say.hurry.others" if fields["others"] else "say.hurry.all", fields)


def _next_signs(writer: Writer, fields: Fields) -> Iterator[str]:
    if fields["match_point"] and writer.verbosity != "brief":
        yield writer.text("say.last_chance")
    if "timers" in fields:
        yield writer.text("say.team_timers", fields)
    how = "describe_in_turn" if fields["in_turn"] else "describe" if fields["describe"] else "show"
    yield writer.text(f"say.{how}", fields)
    if fields["children"]:
        yield writer.text("say.by_parts", players=fields["children"])


def _reveal(writer: Writer, fields: Fields) -> Iterator[str]:
    outcome = "won_by" if fields["outcome"] == "won" and fields["finders"] else fields["outcome"]
    yield writer.text(f"say.reveal.{outcome}", fields)
    if fields["answer"]:
        yield writer.text("say.prohibition", fields)
    elif fields["outcome"] not in ("won", "stolen"):
        yield writer.text("say.read_it_out", fields)


def _turn_over(writer: Writer, fields: Fields) -> Iterator[str]:
    sides, points = ([gain[name] for gain in fields["gains"]] for name in ("side", "points"))
    if len(sides) > 1 and len(set(points)) == 1 and all(len(side["players"]) == 1 for side in sides):
        yield writer.text("say.gain_each", winners=sides, points=points[0])
    elif gains := ", ".join(writer.text("say.gain", gain) for gain in fields["gains"]):
        # A team has heard of its bonus already, and might take this for more.
        yield writer.text("say.team_gains", gains=gains) if fields["scores"][0]["team"] else f"{gains}."
    yield from writer.highlight(fields)
    if writer.verbosity == "detailed":
        yield from writer.scores(fields)


def _recap_item(writer: Writer, item: Fields) -> Iterator[str]:
    yield writer.outcome("say.recap.found_by" if item["finders"] else "say.recap.sign", item)


def _when_ready(writer: Writer, fields: Fields) -> Iterator[str]:
    """Rounds are far enough apart for a table to have forgotten this."""
    if writer.verbosity != "brief":
        yield writer.text("say.when_ready")


def _verdict(writer: Writer, fields: Fields) -> Iterator[str]:
    if fields.get("tie_break"):
        yield writer.text("say.won_by_tie_break")
    if "grade" in fields:
        yield writer.catalogue.texts("say.grades")[fields["grade"]]


TELLING = Telling(
    sentences={
        "prepare": _prepare,
        "hurry": _hurry,
        "next_signs": _next_signs,
        "reveal": _reveal,
        "turn_over": _turn_over,
        "recap_item": _recap_item,
    },
    tones={"ask_finder": "found", "hurry": "start"},
    # A sign has had its tone when it was found, however many sides score by it.
    toneless=lambda effect: effect.type == "point" and effect.fields["reason"] == "sign",
    captions_only=(
        "sign_written",
        "next_drawing",
    ),
    urgent=("ask_finder",),
    afterwords={"prepare": _when_ready, "game_over": _verdict},
)
