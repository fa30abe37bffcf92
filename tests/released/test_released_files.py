"""What people stored with version 0.1.0 opens whole.

That version wrote the files beside this one, and `expected.json` is what it read back from them. Never
write them again with a later one. The games are seeded random play, undos and changes of players included.
"""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from assistant.cli.deck import app
from assistant.decks.editions import edition_named
from assistant.errors import ArbitreError
from assistant.runtime.preparing import Request, prepare
from assistant.runtime.saved import read_saved
from assistant.settings import Settings, load_settings, user_file

HERE = Path(__file__).parent
EXPECTED = json.loads((HERE / "expected.json").read_text(encoding="utf-8"))
# The checksums of the cards as dealt, and of `deck print --text`.
BUILT_IN = [
    ("konito", "fr", 7588, "a8f26ba51e8fe046", "8a25fad360bd1cd5"),
    ("konito", "en", 5493, "9f87af0de39947a2", "cfa373a4464f8181"),
    ("watzit", "fr", 4834, "90b7d0cc8bf17b92", "cb8f1c44fa9f5267"),
    ("watzit", "en", 2548, "c058b9d76e3089f6", "cd19f6d8238a80d1"),
]
OWN = {
    "family.csv": ("konito", "fr", 1347, "901695b039f4da9d", "easy,Chez Mamie on mange,des crêpes\n"),
    "signs.csv": ("watzit", "en", 7915, "1bb54726f2629303", "A,for **grannies**\n"),
}


def checksum(data):
    return hashlib.sha256(data).hexdigest()[:16]


def faces_of(deal):
    return getattr(deal, "faces", ())


def cards_of(deal):
    return getattr(deal, "cards", ())


def checksum_of(deal):
    rows = [
        [
            *(face.number, face.level, face.pawn, face.challenge),
            [[row.opening, row.ending, row.also, row.forbidden, row.clue] for row in face.expressions],
        ]
        for face in faces_of(deal)
    ]
    rows += [
        [card.number, card.pile, [[line.text, line.also] for line in card.lines]] for card in cards_of(deal)
    ]
    return checksum(json.dumps(rows).encode())


def run(*words):
    return CliRunner().invoke(app, [*map(str, words)], catch_exceptions=False)


def on_paper(game, language, *decks, **asked):
    settings = Settings(language=language).overridden({"rules.printed": True})
    return prepare(Request(game, decks=tuple(map(Path, decks)), **asked), settings).deal


def add_row(name):
    with Path(name).open("a", encoding="utf-8") as deck:
        deck.write(OWN[name][-1])


@pytest.fixture(autouse=True)
def beside_the_printouts(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "printed", tmp_path / "printed"))


def test_settings_saved_by_the_doctor():
    shutil.copy(HERE / "config.toml", user_file())
    assert load_settings() == Settings().overridden(
        {"hearing.engine": "whisper", "hearing.profile": "default"}
    )


@pytest.mark.parametrize("name", EXPECTED["decks"])
def test_a_deck_from_deck_new(name):
    report = json.loads(run("check", HERE / "decks" / name, "--json", "--lang", name[-6:-4]).stdout)
    assert report["problems"] == []
    for entry, expected in zip(report["entries"], EXPECTED["decks"][name], strict=True):
        assert entry.items() >= expected.items()


@pytest.mark.parametrize("name", EXPECTED["games"])
def test_a_saved_game_replays_to_the_same_scores(name, tmp_path):
    saved = read_saved(Path(shutil.copy(HERE / "games" / name, tmp_path)))
    view = saved.replayed().table_view(saved.at)
    assert EXPECTED["games"][name] == {
        "actions": len(saved.log),
        "cards": checksum_of(saved.setup.deal),
        "stage": view.stage,
        "player": view.player,
        "scores": [[list(side.players), side.score] for side in view.sides],
    }


@pytest.mark.parametrize(("game", "language", "number", "cards", "text"), BUILT_IN)
def test_a_built_in_set_needs_neither_its_deck_nor_espeak(game, language, number, cards, text, monkeypatch):
    for gone in ("load_decks", "printed_deal"):
        monkeypatch.setattr(f"assistant.decks.editions.{gone}", None)
    assert checksum_of(on_paper(game, language, edition=number)) == cards
    run("print", "--edition", number, "-o", "again.txt")
    assert checksum(Path("again.txt").read_bytes()) == text


@pytest.mark.parametrize(("game", "language", "number", "cards", "text"), BUILT_IN)
def test_a_recording_of_built_in_cards_is_still_ruled_by_them(game, language, number, cards, text):
    assert checksum_of(edition_named(number).deal) == cards
    played, printed = on_paper(game, language, unattended=True), edition_named(number).deal
    assert [face.expressions[0].opening for face in faces_of(played)[: len(faces_of(printed))]] == [
        face.expressions[0].opening for face in faces_of(printed)
    ]
    assert [card.lines[0].text for card in cards_of(played)[: len(cards_of(printed))]] == [
        card.lines[0].text for card in cards_of(printed)
    ]


@pytest.mark.parametrize("name", OWN)
@pytest.mark.parametrize("evidence", ["the same deck", "the printout", "the digits"])
def test_a_set_printed_from_ones_own_deck_is_found_again_and_kept(name, evidence):
    game, language, number, cards, _ = OWN[name]
    if evidence != "the printout":
        next(Path().glob(f"{Path(name).stem}-cards.*")).unlink()
    if evidence != "the same deck":
        add_row(name)
    asked = number if evidence == "the digits" else None
    assert checksum_of(on_paper(game, language, name, edition=asked)) == cards
    Path(name).unlink()
    assert checksum_of(on_paper(game, language, name)) == cards


def test_a_set_whose_deck_was_rewritten_is_refused_and_can_be_printed_anew():
    rows = Path("family.csv").read_text(encoding="utf-8").splitlines(keepends=True)
    Path("family.csv").write_text("".join(rows[:1] + rows[2:]), encoding="utf-8")
    with pytest.raises(ArbitreError, match=r"Edition 1347 .* as it was when printed"):
        on_paper("konito", "fr", "family.csv")
    assert "1347" not in run("print", "family.csv", "--lang", "fr").stdout
    assert on_paper("konito", "fr", "family.csv").faces


@pytest.mark.parametrize(("name", "options"), [("family.csv", ()), ("signs.csv", ("--text",))])
def test_a_reprint_over_the_old_printout_keeps_its_numbers(name, options):
    game, language, number, _, _ = OWN[name]
    add_row(name)
    run("print", name, "--lang", language, *options)
    add_row(name)
    assert checksum_of(edition_named(number).deal) == OWN[name][3]
    assert faces_of(on_paper(game, language, name))[:16] == faces_of(edition_named(number).deal)
    assert cards_of(on_paper(game, language, name))[:12] == cards_of(edition_named(number).deal)


@pytest.mark.parametrize("asked", [None, 4140])
def test_rows_that_are_now_faulty_keep_their_place_in_a_set_printed_then(asked):
    Path("family-cards.pdf").unlink()
    with Path("family.csv").open("a", encoding="utf-8") as deck:
        deck.write("easy,Noël au balcon, Pâques,au tison,,\neasy,Fort comme,un b?uf\n")
        deck.write('easy,Bête comme,un âne,"une mule, ses pieds"\n')
    dealt = on_paper("konito", "fr", "family.csv", edition=asked)
    assert dealt.faces == edition_named(4140).deal.faces
    assert {"Pâques", "un b?uf"} <= {row.ending for row in dealt.rows}
