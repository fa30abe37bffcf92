import pytest

from assistant.languages.names import for_player, is_name, same_aloud, spoken_name


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Léa", "Léa"),
        ("Marie L.", "Marie L."),
        ("Nguyễn", "Nguyễn"),
        ("小明", "Xiaoming"),
        ("Саша", "Sasha"),
        ("Léa 🦊", "Léa"),
        ("Zoé ❤️", "Zoé"),
        ("👨‍👩‍👧", ""),
        ("\U0001fae8", ""),
    ],
)
def test_a_name_in_any_script_is_listened_for_in_latin_letters(name, said):
    assert is_name(name)
    assert spoken_name(name, "fr") == said


@pytest.mark.parametrize(
    "text", ["", " ", "?!", "\u200d", "Léa\nMax", "Léa\x1b[2J", "\u202eaéL", "Léa\udce9"]
)
def test_what_is_blank_or_upsets_a_screen_is_no_name(text):
    assert not is_name(text)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [("Léa", "Léah", True), ("Louis", "Louise", False), ("小明", "小红", False), ("🦊", "🐻", False)],
)
def test_only_names_of_the_very_same_sound_are_the_same_aloud(one, other, same):
    assert same_aloud(one, other, "fr") == same


def test_a_name_is_a_key_in_any_case_and_without_its_accents():
    assert for_player({"JEAN ELOI": 5}, "Jean-Éloi", 0) == 5
    assert for_player({"lea": 5, "Léa": 9}, "Léa", 0) == 9
    assert for_player({"Léo": 5}, "Léa", 0) == 0
