"""`arbitre deck`: check, start and print decks."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from assistant.cli import options
from assistant.decks import remarks
from assistant.errors import ArbitreError
from assistant.languages.language import LANGUAGES, Language
from assistant.languages.messages import worded_in
from assistant.writing import check_replaceable, explained, holds, replacing, write_whole

if TYPE_CHECKING:
    from assistant.decks.cards import Deck
    from assistant.decks.checking import Report, Vocabulary
    from assistant.decks.editions import Edition

app = typer.Typer(help="Check, start and print decks.", no_args_is_help=True)

_Lang = Annotated[
    Language | None,
    typer.Option(help="The deck's language.", case_sensitive=False, show_default="your setting"),
]
_Force = Annotated[bool, typer.Option("--force", help="Replace a file that Arbitre did not write.")]
_Engine = Literal["parakeet", "vosk", "whisper"]
# Enough for the smallest table of every mode.
_PLAYERS = ("Anna", "Boris", "Chloé", "David", "Emil", "Fatou", "Gus", "Hugo")
_LONGEST_HEADING = 4096


@app.command()
def check(
    file: Annotated[
        Path | None, typer.Argument(help="A CSV, TSV or xlsx file.", show_default="the built-in decks")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON object for each deck.")] = False,
    lang: _Lang = None,
    engine: Annotated[_Engine | None, typer.Option(help="Also name the words that it does not know.")] = None,
) -> None:
    """List every problem in a deck, with its row."""
    from assistant.decks.checking import Report
    from assistant.decks.formats import FORMATS
    from assistant.decks.reading import built_in

    spoken = _language(lang)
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
            with worded_in("en" if as_json else spoken):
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
    lang: _Lang = None,
    force: _Force = False,
) -> None:
    """Write a small deck to fill in with a spreadsheet."""
    from assistant.decks.template import is_template, template

    path = file or Path(f"my-{game}.csv")
    if path.suffix.lower() != ".csv":
        raise ArbitreError(f"{path} is not the name of a CSV file.", "Give a name that ends in .csv.")
    check_replaceable(path, "an untouched template", is_template, force)
    with explained(path):
        write_whole(path, template(game, _language(lang)))
    options.show(f"Wrote {path}. Replace its examples with your cards, then run: arbitre deck check {path}")


@app.command("print")
def print_cards(
    decks: Annotated[
        list[str] | None,
        typer.Argument(
            help="Files to mix, or a game's name for its built-in deck.", show_default=options.DEFAULT_GAME
        ),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")] = None,
    paper: Annotated[Literal["a4", "letter"], typer.Option(case_sensitive=False)] = "a4",
    large: Annotated[bool, typer.Option("--large", help="Large print: all text is 24 pt or more.")] = False,
    text: Annotated[bool, typer.Option("--text", help="Plain text, for a braille display.")] = False,
    number: Annotated[
        int | None,
        typer.Option(
            "--edition",
            min=1000,
            max=9999,
            metavar="N",
            help="The printed set to add to, by its four digits. With no deck, print that set as it was.",
        ),
    ] = None,
    lang: _Lang = None,
    force: _Force = False,
) -> None:
    """Make a PDF of numbered cards to cut out."""
    from assistant.announcer.catalogue import Catalogue
    from assistant.decks.editions import edition_named, keep, next_edition
    from assistant.decks.paper.drawing import missing_letters
    from assistant.decks.paper.pdf import is_pdf_of_cards, render_pdf
    from assistant.decks.paper.printout import plain_text, printout

    stored = edition_named(number) if number and not decks else None
    changes: list[str] = []
    if stored:
        edition, names = stored, [f"{stored.game}-{stored.number}"]
    else:
        names, language = decks or [options.DEFAULT_GAME], _language(lang)
        with worded_in(language):
            paths, deck = _load(names, language)
        if names == [deck.game]:
            deck = replace(deck, name=Catalogue(language).text("paper.built_in", game=deck.game.title()))
        edition, earlier = next_edition(deck, paths, number)
        changes = [*_changes(deck, edition, earlier)]
    say = Catalogue(edition.language).text
    text = text or (output is not None and output.suffix.lower() == ".txt")
    suffix = ".txt" if text else ".pdf"
    path = output or Path(f"{Path(names[0]).stem}-{'large' if large and not text else 'cards'}{suffix}")
    if path.suffix.lower() != suffix or realpath(path) in map(realpath, names):
        raise ArbitreError(f"The cards cannot be written to {path}.", f"Give a new name ending in {suffix}.")
    cards = printout(edition, say)
    if text:
        check_replaceable(path, "a text of cards", partial(_is_text_of_cards, edition), force)
    else:
        check_replaceable(path, "a PDF of cards", is_pdf_of_cards, force)
    if not text and (missing := missing_letters(cards)):
        options.notify(f"The cards' font cannot draw these characters: {' '.join(missing)}")
    with explained(path), replacing(path) as file:
        file.write(plain_text(cards, say).encode() if text else render_pdf(cards, paper, large))
        file.flush()
        # No paper without its record, and no record of paper that could not be written.
        keep(edition)
    options.show(f"Wrote {path}: {remarks.say('cards', count=len(cards.cards))}, marked {cards.source}.")
    for sentence in changes:
        options.show(sentence)


def _is_text_of_cards(printing: "Edition", path: Path) -> bool:
    """Exactly the text of the edition that its first line names."""
    from assistant.announcer.catalogue import Catalogue
    from assistant.decks.editions import edition_named
    from assistant.decks.paper.printout import plain_text, printout

    with path.open("rb") as file:
        digits = file.readline(_LONGEST_HEADING).strip()[-4:]
    named = edition_named(int(digits)) if digits.isdigit() else None
    for edition in filter(None, (printing, named)):
        say = Catalogue(edition.language).text
        if holds(path, plain_text(printout(edition, say), say).encode()):
            return True
    return False


def _changes(deck: "Deck[Any]", edition: "Edition", earlier: "Edition | None") -> Iterator[str]:
    from assistant.decks.cards import identities

    if earlier and earlier.number != edition.number:
        yield f"If you have edition {earlier.number} on paper, its cards keep their numbers."
        if gone := earlier.cards.keys() - edition.cards.keys():
            yield f"Take these out of that set, as their rows have changed: {_listed(gone)}."
        if added := edition.cards.keys() - earlier.cards.keys():
            yield f"Add these new cards to it: {_listed(added)}."
    if spare := len(identities(deck.rows) - identities(edition.deal.rows)):
        yield f"Left over until there are enough to fill a card: {remarks.say('rows', count=spare)}."


def _listed(numbers: Iterable[int]) -> str:
    """Such as "3, 7 to 12"."""
    runs = [[*run] for _, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0][1]} to {run[-1][1]}" if run[1:] else str(run[0][1]) for run in runs)


def _language(chosen: Language | None) -> Language:
    if chosen:
        return chosen
    from assistant.settings import load_settings

    return load_settings().spoken_language


def _load(names: list[str], language: Language) -> tuple[list[Path], "Deck[Any]"]:
    from assistant.decks.formats import FORMATS
    from assistant.decks.reading import built_in, load_decks, read_deck

    bundled = {game: built_in(game, language) for game in FORMATS}
    paths = [bundled.get(name, Path(name)) for name in names]
    return paths, load_decks(paths, read_deck(paths[0]).game, language)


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
