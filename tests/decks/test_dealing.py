from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from assistant.decks.cards import Deck, identity
from assistant.decks.dealing import deal, edition, printed_deal
from assistant.decks.reading import load_decks
from assistant.decks.seen import load_seen, remember
from assistant.games.konito.cards import FACE_SIZES, Expression
from assistant.games.konito.dealing import challenges_in
from assistant.games.watzit.cards import Line
from assistant.languages.bold import bold_words
from assistant.languages.sounds import sound_alike


@pytest.fixture(scope="module")
def konito():
    return load_decks([], "konito", "fr")


def deck_of(*rows):
    return Deck("mine", "konito", "fr", rows=rows)


def easy(endings):
    return [Expression("easy", f"Phrase {index}", ending) for index, ending in enumerate(endings.split())]


def endings(dealt):
    return [[row.ending for row in face.expressions] for face in dealt.faces]


def test_faces_follow_the_rules(konito):
    faces = deal(konito, 7).faces
    assert Counter(face.level for face in faces) == {"easy": 108, "medium": 64, "hard": 43}
    for face in faces:
        assert [row.level for row in face.expressions] == [face.level] * FACE_SIZES[face.level]
        assert not any(sound_alike(a.ending, b.ending, "fr") for a, b in combinations(face.expressions, 2))
    assert max(Counter(row for face in faces for row in face.expressions).values()) == 1
    assert Counter(face.pawn for face in faces) == pytest.approx(
        {"easy": 75, "medium": 75, "hard": 65}, abs=1
    )
    assert sum(face.challenge for face in faces) == 43


def test_the_seed_decides_the_deal(konito):
    assert deal(konito, 1) == deal(konito, 1) != deal(konito, 2)


def test_a_challenge_card_stays_whole(konito):
    challenges = deal(konito, 3).challenges
    assert challenges != challenges_in("fr")
    assert [len({each.card for each in challenges[top : top + 3]}) for top in range(0, 36, 3)] == [1] * 12


@pytest.mark.parametrize("seed", range(12))
def test_answers_that_sound_alike_get_a_face_each(seed):
    deck = deck_of(*easy("vert verre vers lundi maison tambour girafe piano citron"))
    assert [len({"vert", "verre", "vers"} & set(face)) for face in endings(deal(deck, seed))] == [1, 1, 1]


@pytest.mark.parametrize("seed", range(6))
def test_an_opening_does_not_give_away_another_ending_of_its_face(seed):
    deck = deck_of(
        Expression("easy", "La girafe mange", "du foin"), *easy("girafe lundi maison piano citron")
    )
    assert not any({"du foin", "girafe"} <= set(face) for face in endings(deal(deck, seed)))


def test_pawns_name_only_colours_that_the_deck_has():
    faces = deal(deck_of(*easy("lundi maison tambour girafe piano citron")), 1).faces
    assert {face.pawn for face in faces} == {"easy"}


def test_the_card_column_makes_the_faces():
    rows = [replace(row, card=card) for row, card in zip(easy("vert lundi verre"), "xyx", strict=True)]
    assert sorted(endings(deal(deck_of(*rows), 1))) == [["lundi"], ["vert", "verre"]]


def test_in_order_overrides_every_other_rule():
    rows = easy("vert verre vert lundi")
    dealt = deal(deck_of(*rows), 9, in_order=True, seen=[identity(rows[0])])
    assert endings(dealt) == [["vert", "verre", "vert"], ["lundi"]]
    assert not any(face.challenge for face in dealt.faces)


def test_watzit_in_order_fills_short_cards_and_a_missing_pile():
    first, second, action = Line("A", "aux **chats**"), Line("A", "aux **rats**"), Line("B", "de **rire**")
    cards = deal(Deck("mine", "watzit", "fr", rows=(first, second, action)), 1, in_order=True).cards
    assert [card.lines for card in cards] == [(first, second, first), (action,) * 3, (Line("C", ""),) * 3]


@pytest.mark.parametrize("seed", range(3))
def test_no_bold_word_comes_twice_in_a_round_of_watzit(seed):
    cards = deal(load_decks([], "watzit", "fr"), seed).cards
    assert [f"{card.pile}{card.number}" for card in cards[:4]] == ["A1", "B1", "C1", "A2"]
    for first in range(0, 120, 3):
        for lines in zip(*(card.lines for card in cards[first : first + 24]), strict=True):
            assert max(Counter(word for line in lines for word in bold_words(line.text)).values()) == 1


def test_cards_seen_in_earlier_games_come_last(konito, tmp_path, monkeypatch):
    monkeypatch.setenv("ARBITRE_HOME", str(tmp_path / "new"))
    assert load_seen() == []
    played = {row for face in deal(konito, 1).faces[:40] for row in face.expressions}
    remember(played)
    faces = deal(konito, 1, seen=load_seen()).faces
    assert played.isdisjoint(row for face in faces[:150] for row in face.expressions)


def test_a_card_seen_again_becomes_the_most_recent(tmp_path, monkeypatch):
    monkeypatch.setenv("ARBITRE_HOME", str(tmp_path))
    one, other = easy("lundi mardi")
    remember([one, other])
    remember([one])
    assert load_seen() == [identity(other), identity(one)]


def test_printed_numbers_last_until_the_cards_change(konito):
    printed = printed_deal(konito)
    assert [face.number for face in printed.faces] == list(range(1, 216))
    renamed = replace(konito, name="copy", rows=tuple(replace(r, clue="") for r in konito.rows))
    assert edition("konito", printed_deal(renamed)) == edition("konito", printed)
    assert edition("konito", printed_deal(replace(konito, rows=konito.rows[1:]))) != edition(
        "konito", printed
    )
