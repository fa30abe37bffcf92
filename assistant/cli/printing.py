"""`arbitre deck print` and `arbitre deck crib`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from assistant.cli import options
from assistant.languages.language import Language
from assistant.languages.messages import Messages, say
from assistant.writing import check_replaceable, explained, holds, replacing, write_whole

if TYPE_CHECKING:
    from assistant.decks.cards import Deck
    from assistant.decks.editions import Edition

_say = Messages("printing")

_Output = Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")]
_Paper = Annotated[Literal["a4", "letter"], typer.Option(case_sensitive=False, help="The paper's size.")]
_Large = Annotated[bool, typer.Option("--large", help="Large print: all text is 24 pt or more.")]
_Text = Annotated[bool, typer.Option("--text", help="Plain text, for a braille display.")]
_LARGEST_TEXT = 20_000_000


def print_cards(
    decks: Annotated[
        list[str] | None,
        typer.Argument(
            help="Files to mix, or a game's name for its built-in deck.", show_default=options.DEFAULT_GAME
        ),
    ] = None,
    output: _Output = None,
    paper: _Paper = "a4",
    large: _Large = False,
    text: _Text = False,
    backs: Annotated[bool, typer.Option("--backs", help="Add the backs, for two-sided printing.")] = False,
    cards: Annotated[
        str | None, typer.Option(metavar="LIST", help="Only these numbers or colours, such as 1-20,35,red.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only N cards, with some of each colour.")
    ] = None,
    seed: Annotated[
        int, typer.Option(metavar="N", help="Each seed deals other hands or faces, as a new edition.")
    ] = 0,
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
    lang: options.DeckLang = None,
    force: options.Force = False,
) -> None:
    """Make a PDF of numbered cards to cut out. For the rules, see `deck crib`."""
    from assistant.announcer.catalogue import Catalogue
    from assistant.decks.editions import edition_named, keep, next_edition
    from assistant.decks.paper.drawing import missing_letters
    from assistant.decks.paper.pdf import is_our_pdf, render_pdf
    from assistant.decks.paper.printout import plain_text, printout

    if seed and number:
        raise typer.BadParameter(say("cli.seed_of_edition"), param_hint="--seed")
    language = options.chosen_language(lang)
    if stored := edition_named(number) if number and not decks else None:
        edition, names, changes = stored, [f"{stored.game}-{stored.number}"], []
    else:
        paths, deck = _load(names := decks or [options.DEFAULT_GAME], language)
        edition, earlier = next_edition(deck, paths, number, seed)
        changes = [*_changes(deck, edition, earlier)]
    path = _path(output, f"{Path(names[0]).stem}-{'large' if large and not text else 'cards'}", text)
    if realpath(path) in map(realpath, names):
        raise _say.error("wrong_name", path=path, suffix=path.suffix)
    wording = Catalogue(edition.language).text
    sheets = printout(edition, wording)
    sheets = sheets.only(cards) if cards is not None else sheets
    sheets = sheets.thinned(count) if count else sheets
    if _is_text(path):
        check_replaceable(path, say("kinds.text"), partial(_is_text_of_cards, edition), force)
        data = plain_text(sheets, wording).encode()
    else:
        check_replaceable(path, say("kinds.pdf"), is_our_pdf, force)
        if missing := missing_letters(sheets):
            options.notify(_say("missing_letters", letters=" ".join(missing)))
        data = render_pdf(sheets, paper, large, backs)
        changes += [_say("two_sided")] * backs
    with explained(path), replacing(path) as file:
        file.write(data)
        file.flush()
        # No paper without its record, and no record of paper that could not be written.
        keep(edition)
    wrote = _say("wrote_cards", path=path, count=len(sheets.cards), source=sheets.source)
    options.show("\n".join([wrote, *changes]))


def crib(
    game: options.Game = options.DEFAULT_GAME,
    mode: Annotated[str, typer.Option(metavar="M", help="The mode.", show_default="the first")] = "",
    box: Annotated[bool, typer.Option("--box", help="For a game with your boxed cards.")] = False,
    output: _Output = None,
    paper: _Paper = "a4",
    large: _Large = False,
    text: _Text = False,
    lang: options.Lang = None,
    force: options.Force = False,
) -> None:
    """Make one page of the rules, and of what to say to the referee."""
    from assistant.announcer.crib import crib_of
    from assistant.decks.paper.pdf import is_our_pdf
    from assistant.rules.game import Game
    from assistant.rules.registry import GAMES
    from assistant.runtime.preparing import Request, prepare
    from assistant.settings import load_settings

    if mode and mode not in GAMES[game].modes:
        raise typer.BadParameter(
            say("cli.no_mode", game=game, modes=", ".join(GAMES[game].modes)), param_hint="--mode"
        )
    settings = load_settings().overridden({"language": lang, "rules.printed": False})
    sheet = crib_of(Game(prepare(Request(game, mode, seed=0, box=box), settings)))
    path = _path(output, f"{game}-crib", text)
    data = sheet.plain_text().encode() if _is_text(path) else sheet.pdf(paper, large)
    check_replaceable(
        path, say("kinds.crib"), partial(holds, data=data) if _is_text(path) else is_our_pdf, force
    )
    with explained(path):
        write_whole(path, data)
    options.show(_say("wrote", path=path))


def _path(output: Path | None, stem: str, text: bool) -> Path:
    suffix = ".txt" if text or (output and _is_text(output)) else ".pdf"
    if output and output.suffix.lower() != suffix:
        raise _say.error("wrong_name", path=output, suffix=suffix)
    return output or Path(f"{stem}{suffix}")


def _is_text(path: Path) -> bool:
    return path.suffix.lower() == ".txt"


def _is_text_of_cards(printing: "Edition", path: Path) -> bool:
    """Nothing but cards of the edition that its first line names."""
    from assistant.announcer.catalogue import Catalogue
    from assistant.decks.editions import edition_named
    from assistant.decks.paper.printout import plain_text, printout

    with path.open("rb") as file:
        held = file.read(_LARGEST_TEXT).removesuffix(b"\n")
    digits = held.partition(b"\n")[0].strip()[-4:]
    for edition in filter(None, (printing, edition_named(int(digits)) if digits.isdigit() else None)):
        wording = Catalogue(edition.language).text
        whole = plain_text(printout(edition, wording), wording).encode().removesuffix(b"\n")
        if set(held.split(b"\n\n")) <= set(whole.split(b"\n\n")):
            return True
    return False


def _load(names: list[str], language: Language) -> tuple[list[Path], "Deck[Any]"]:
    from assistant.announcer.catalogue import Catalogue
    from assistant.decks.reading import load_decks, located, read_deck

    paths = [located(Path(name), language) for name in names]
    deck = load_decks(paths, read_deck(paths[0]).game, language)
    if names == [deck.game]:
        deck = replace(deck, name=Catalogue(language).text("paper.built_in", game=deck.game.title()))
    return paths, deck


def _changes(deck: "Deck[Any]", edition: "Edition", earlier: "Edition | None") -> Iterator[str]:
    from assistant.decks.cards import identities

    if earlier and earlier.number != edition.number:
        yield _say("numbers_kept", edition=earlier.number)
        if gone := earlier.cards.keys() - edition.cards.keys():
            yield _say("take_out", numbers=_listed(gone))
        if added := edition.cards.keys() - earlier.cards.keys():
            yield _say("add", numbers=_listed(added))
    if spare := len(identities(deck.rows) - identities(edition.deal.rows)):
        yield _say("left_over", count=spare)


def _listed(numbers: Iterable[int]) -> str:
    """Such as "3,7-12", as --cards takes them."""
    runs = [[*run] for _, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])]
    return ",".join(f"{run[0][1]}-{run[-1][1]}" if run[1:] else str(run[0][1]) for run in runs)
