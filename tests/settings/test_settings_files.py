import pytest

from assistant.errors import ArbitreError
from assistant.settings import load_settings, user_file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("space", ["\u00a0", "\u202f"])
def test_a_no_break_space_is_a_space_except_in_text(space, encoding):
    text = "# L'été\n[sound]~\n~microphone~=~'Salon~=~1'~# ici\n[rules]\nextra_seconds = {~\"Léa\"~=~30 }\n"
    user_file().write_text(text.replace("~", space), encoding)
    settings = load_settings()
    assert settings.sound.microphone == f"Salon{space}={space}1"
    assert settings.rules.extra_seconds == {"Léa": 30}


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "[" * 9_000,
        "a = " + "{a=" * 9_000,
        "a." * 9_000 + "a = 1",
        "[" + "a." * 9_000 + "a]",
        "#" * 100_001,
    ],
    ids=["arrays", "tables", "key", "header", "size"],
)
def test_a_file_past_a_limit_is_refused(text):
    user_file().write_text(text)
    with pytest.raises(ArbitreError, match="the limit"):
        load_settings()


def test_an_endless_number_is_refused():
    user_file().write_text("sound.volume = " + "9" * 9_000)
    with pytest.raises(ArbitreError, match="not valid TOML"):
        load_settings()
