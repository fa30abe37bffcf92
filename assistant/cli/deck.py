"""`arbitre deck`: check, start and print decks."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from assistant.cli import options, printing
from assistant.decks import remarks
from assistant.errors import ArbitreError
from assistant.languages.language import LANGUAGES, Language
from assistant.languages.messages import host_language, say, worded_in
from assistant.writing import check_replaceable, explained, write_whole

if TYPE_CHECKING:
    from assistant.decks.cards import Deck
    from assistant.decks.checking import Report, Vocabulary

app = typer.Typer(help="Check, start and print decks.", no_args_is_help=True)

_Engine = Literal["parakeet", "vosk", "whisper"]
# Enough for the smallest table of every mode.
_PLAYERS = ("Anna", "Boris", "Chloé", "David", "Emil", "Fatou", "Gus", "Hugo")


@app.command()
def check(
    file: Annotated[
        Path | None, typer.Argument(help="A CSV, TSV or xlsx file.", show_default="the built-in decks")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON object for each deck.")] = False,
    lang: options.DeckLang = None,
    engine: Annotated[_Engine | None, typer.Option(help="Also name the words that it does not know.")] = None,
) -> None:
    """List every problem in a deck, with its row."""
    from assistant.decks.checking import Report
    from assistant.decks.formats import FORMATS
    from assistant.decks.reading import built_in

    spoken = options.chosen_language(lang)
    if file:
        decks = [(file, spoken)]
    else:
        languages = [lang] if lang else LANGUAGES
        decks = [(built_in(game, language), language) for language in languages for game in FORMATS]
    failed = False
    for path, language in decks:
        vocabulary = _vosk_vocabulary(language) if engine == "vosk" else None
        try:
            # JSON is for programs, and is the same on every machine.
            with worded_in("en" if as_json else lang or host_language()):
                report = _report(path, language, vocabulary)
                lines = [*_in_words(report, path.name if file else f"{language}/{path.name}")]
        except ArbitreError as error:
            if as_json:
                options.show(json.dumps(vars(Report(None, [], [str(error)], []))))
            raise
        if as_json:
            options.show(json.dumps(vars(report) | ({} if file else {"lang": language})))
        else:
            options.show("\n".join(lines))
        failed |= bool(report.problems)
    raise typer.Exit(1 if failed else 0)


@app.command()
def new(
    game: options.Game = options.DEFAULT_GAME,
    file: Annotated[
        Path | None, typer.Argument(help="The CSV file to write.", show_default="my-GAME.csv")
    ] = None,
    lang: options.DeckLang = None,
    force: options.Force = False,
) -> None:
    """Write a small deck to fill in with a spreadsheet."""
    from assistant.decks.template import is_template, template

    path = file or Path(f"my-{game}.csv")
    if path.suffix.lower() != ".csv":
        raise say.error("cli.not_csv", path=path)
    check_replaceable(path, say("kinds.template"), is_template, force)
    with explained(path):
        write_whole(path, template(game, options.chosen_language(lang)))
    options.show(say("cli.template_written", path=path))


app.command("print")(printing.print_cards)
app.command()(printing.crib)


def _report(path: Path, language: Language, vocabulary: "Vocabulary | None") -> "Report":
    from assistant.decks.checking import check
    from assistant.decks.reading import mix, read_deck

    parsed = read_deck(path)
    report = check(parsed, language, vocabulary)
    return replace(report, warnings=[*_too_few_cards(mix([parsed], language)), *report.warnings])


def _too_few_cards(deck: "Deck[Any]") -> Iterator[str]:
    """Asks the rules themselves, so that the warning and the refusal at the table agree."""
    from assistant.decks.dealing import deal
    from assistant.rules.checks import TooFewCards, check_setup
    from assistant.rules.registry import GAMES
    from assistant.rules.setup import Setup

    dealt = deal(deck, seed=0)
    for mode, rules in GAMES[deck.game].modes.items():
        try:
            check_setup(
                Setup(deck.game, mode, _PLAYERS[: rules.players[0]], language=deck.language, deal=dealt)
            )
        except TooFewCards as error:
            yield remarks.say("too_few", mode=mode, **error.counts)


def _vosk_vocabulary(language: Language) -> "Vocabulary":
    from assistant.hearing.vosk.vocabulary import Vocabulary
    from assistant.settings import load_settings
    from assistant.store.models import ensure, from_folder

    named = load_settings().hearing.model_folder
    own = from_folder(Path(named), options.notify) if named else None
    folder = own.folder if own and own.engine == "vosk" else ensure(f"vosk-{language}", options.notify)
    return Vocabulary.of_model(folder, language).unknown_words


def _in_words(report: "Report", name: str) -> Iterator[str]:
    yield from (remarks.say("problem", text=problem) for problem in report.problems)
    yield from (remarks.say("warning", text=warning) for warning in report.warnings)
    counts = {"rows": len(report.entries), "problems": len(report.problems), "warnings": len(report.warnings)}
    yield remarks.say(
        "summary", name=name, **{noun: remarks.say(noun, count=count) for noun, count in counts.items()}
    )
