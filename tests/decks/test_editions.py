"""Paper outlives its deck: a printed number never comes to mean another card."""

import re
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from assistant import paths
from assistant.cli.deck import app
from assistant.decks.editions import WhichEditionError, edition_named, marks
from assistant.decks.formats import FORMATS
from assistant.errors import ArbitreError
from assistant.runtime.preparing import Request, prepare
from assistant.settings import Settings
from tests.support.disks import full_disk

NOUNS = """apple bridge candle dragon engine forest guitar hammer island jacket kettle lemon mirror needle
orange pencil rabbit saddle tiger violin window yogurt zebra basket castle donkey falcon garlic helmet
magnet napkin oyster parrot rocket spider tunnel walnut wizard anchor button""".split()  # noqa: SIM905
GAMES = ["konito", "watzit"]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(game, nouns, name="family.csv"):
    if game == "konito":
        rows = ["opening,ending", *(f"Riddle {NOUNS.index(noun)} is,{noun}" for noun in nouns)]
    else:
        rows = ["pile,text", *(f"{'ABC'[NOUNS.index(noun) % 3]},the **{noun}**" for noun in nouns)]
    Path(name).write_text("\n".join(rows))


def run(command):
    return CliRunner().invoke(app, [*command.split(), "--lang", "en"], catch_exceptions=False).stdout


def printed(options="family.csv"):
    return edition_named(int(re.search(r"edition (\d{4})", run(f"print {options} --text"))[1]))


def meanings(deal):
    form = next(form for form in FORMATS.values() if isinstance(deal, form.deal_type))
    return form.printing.meanings(deal)


def played(game, *decks, **asked):
    settings = Settings(language="en").overridden({"rules.printed": True})
    return prepare(Request(game, decks=tuple(map(Path, decks)), **asked), settings).deal


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("later", [NOUNS[:28], NOUNS[1:27], NOUNS[26::-1], []])
def test_the_papers_numbers_hold_whatever_happens_to_the_deck(game, later):
    write(game, NOUNS[:27])
    paper = printed()
    write(game, later)
    for asked in ({}, {"seed": 5}, {"in_order": True}):
        assert meanings(played(game, "family.csv", **asked)) == paper.cards
    assert meanings(played(game, edition=paper.number)) == paper.cards


@pytest.mark.parametrize("game", GAMES)
def test_a_deck_that_was_moved_and_edited_still_finds_its_paper(game):
    write(game, NOUNS[:27])
    paper = printed()
    write(game, NOUNS[:30], "moved.csv")
    assert meanings(played(game, "moved.csv")) == paper.cards


@pytest.mark.parametrize("game", GAMES)
def test_a_reprint_keeps_the_numbers_and_adds_after_them(game):
    write(game, NOUNS[9:36])
    first = printed()
    assert printed() == first
    write(game, NOUNS[:36])
    second = printed()
    assert first.cards.items() < second.cards.items()
    assert list(second.cards) == list(range(1, len(second.cards) + 1))
    deal = played(game, "family.csv")
    assert meanings(deal) == second.cards
    assert marks(deal, game) == (str(second.number), str(first.number))


def test_a_changed_card_gets_a_new_number_and_the_table_is_asked_which_set_it_has():
    write("konito", NOUNS[:27])
    first = printed()
    write("konito", NOUNS[1:28])
    [gone] = [
        face.number for face in first.deal.faces if any(row.ending == "apple" for row in face.expressions)
    ]
    told = run("print family.csv --text")
    assert f"have changed: {gone}." in told
    assert "new cards to it: 10." in told
    with pytest.raises(WhichEditionError, match="--edition") as doubt:
        played("konito", "family.csv", unattended=True)
    second, earlier = sorted(doubt.value.editions, key=lambda each: each == first)
    assert earlier == first
    assert second.cards.keys() == first.cards.keys() - {gone} | {10}
    assert meanings(played("konito", "family.csv", edition=first.number)) == first.cards


def test_print_adds_to_the_set_that_is_named_or_prints_it_as_it_was():
    write("konito", NOUNS[:9])
    first, sheets = printed(), Path("family-cards.txt").read_bytes()
    write("konito", NOUNS[:30], "more.csv")
    assert first.cards.items() < printed(f"more.csv --edition {first.number}").cards.items()
    Path("family.csv").unlink()
    run(f"print --edition {first.number} -o again.txt")
    assert Path("again.txt").read_bytes() == sheets


def test_a_built_in_deck_that_has_changed_leaves_two_sets_to_choose_from(tmp_path, monkeypatch):
    cards = shutil.copytree(paths.bundled("cards"), tmp_path / "_bundled" / "cards")
    shutil.copy(paths.bundled("config.toml"), cards.parent)
    monkeypatch.setattr(paths, "_PACKAGE", tmp_path)
    released = edition_named(2548)
    lines = [line for card in released.deal.cards[3:] for line in card.lines]
    rows = [
        *(f'{line.pile},"{line.text}"' for line in lines),
        *(f"{'ABC'[n % 3]},**no{n}**" for n in range(9)),
    ]
    (cards / "en" / "watzit.csv").write_text("\n".join(["pile,text", *rows]), encoding="utf-8")
    with pytest.raises(WhichEditionError) as doubt:
        played("watzit")
    assert doubt.value.assumed == released
    assert meanings(played("watzit", unattended=True)) == released.cards

    today = printed("watzit")
    assert list(today.cards) == list(range(2, 32))
    assert doubt.value.editions[1] == today
    assert meanings(played("watzit")) == today.cards
    monkeypatch.setenv("ARBITRE_HOME", str(tmp_path / "another computer"))
    assert meanings(played("watzit", edition=today.number)) == today.cards


def test_a_faulty_row_stops_neither_a_game_on_screen_nor_one_on_paper():
    write("konito", NOUNS[:9])
    Path("family.csv").write_text(Path("family.csv").read_text() + "\nNo ending,")
    told = []
    request = Request("konito", decks=(Path("family.csv"),), notify=told.append)
    assert len(prepare(request, Settings(language="en")).deal.faces) == 3
    assert len(played("konito", "family.csv", notify=told.append).faces) == 3
    assert ["row 11" in text for text in told] == [True, True]


def test_a_files_name_cannot_give_orders_to_the_terminal():
    name = "\x1b]0;x\x07.csv"
    for command in ("new konito", "check", "print --text"):
        assert "\x1b" not in run(f"{command} {name}")


@pytest.mark.parametrize(
    ("number", "message"), [(1000, "not kept on this computer"), (2548, "Watzit cards"), (7588, "--lang fr")]
)
def test_the_wrong_digits_are_explained(number, message):
    write("konito", NOUNS[:9])
    with pytest.raises(ArbitreError, match=message):
        played("konito", "family.csv", edition=number)


@pytest.mark.parametrize(
    ("text", "message"), [("{", "damaged"), ("[]", "damaged"), ('{"format": 2}', "newer")]
)
def test_an_edition_that_cannot_be_read_is_never_guessed(arbitre_home, text, message):
    write("konito", NOUNS[:9])
    (arbitre_home / "editions" / f"{printed().number}.json").write_text(text)
    with pytest.raises(ArbitreError, match=message):
        played("konito", "family.csv")


@pytest.mark.parametrize(
    ("command", "name"),
    [("print family.csv -o", "thesis.pdf"), ("print family.csv -o", "notes.txt"), ("new konito", "mine.csv")],
)
def test_only_arbitres_own_untouched_output_is_replaced(command, name):
    write("konito", NOUNS[:9])
    run(f"{command} {name}")
    write("konito", NOUNS[:12])
    run(f"{command} {name}")
    ours = Path(name).read_bytes()
    for theirs in (b"%PDF-1.4 years of work", ours + b"\nand my notes\n"):
        Path(name).write_bytes(theirs)
        with pytest.raises(ArbitreError, match="--force"):
            run(f"{command} {name}")
        assert Path(name).read_bytes() == theirs
    run(f"{command} {name} --force")
    assert Path(name).read_bytes() == ours


@pytest.mark.parametrize("command", ["print family.csv -o old.pdf", "new konito old.csv"])
def test_a_full_disk_leaves_the_old_file_and_records_no_edition(command, arbitre_home):
    write("konito", NOUNS[:9])
    old = Path(command.split()[-1])
    old.write_text("mine")
    with pytest.raises(ArbitreError, match="Cannot write"), full_disk(after=400):
        run(f"{command} --force")
    assert old.read_text() == "mine"
    assert not list(arbitre_home.rglob("*.json"))


@pytest.mark.parametrize("game", GAMES)
def test_each_seed_deals_another_set_and_every_set_keeps_its_numbers(game):
    write(game, NOUNS[:27])
    sets = [printed(f"family.csv --seed {seed}") for seed in (1, 0, 2)]
    assert len({each.number for each in sets}) == len({repr(each.cards) for each in sets}) == 3
    assert printed("family.csv --seed 1") == sets[0]
    write(game, NOUNS[:36])
    assert sets[2].cards.items() < printed("family.csv --seed 2").cards.items()
    for each in sets:
        assert meanings(played(game, edition=each.number)) == each.cards
    with pytest.raises(WhichEditionError):
        played(game, "family.csv")


@pytest.mark.slow
def test_a_seeded_built_in_set_does_not_hide_those_printed_elsewhere():
    seeded = printed("watzit --seed 7")
    with pytest.raises(WhichEditionError) as doubt:
        played("watzit")
    assert doubt.value.assumed == seeded
