import tomllib

import pytest

from assistant import paths
from assistant.errors import ArbitreError
from assistant.languages.system_language import system_language
from assistant.settings import Settings, load_settings, save_settings, start_user_file, user_file
from tests.support.disks import full_disk


def test_config_toml_holds_every_setting_with_its_default():
    written = tomllib.loads(paths.bundled("config.toml").read_text("utf-8"))
    assert written == Settings().model_dump(mode="json")


def test_the_users_file_changes_only_what_it_names():
    user_file().write_text("[rules.konito]\nturn_seconds = 30\n", "utf-8-sig")
    assert load_settings() == Settings().overridden({"rules.konito.turn_seconds": 30})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# Mine\n[hearing]\nengin = 'vosk'", "line 3: `hearing.engin`.*`engine`"),
        ("[sound]\nrate = 2", r"line 2.*`rate`, under \[voice\]"),
        ("[sound]\nlanguage = 'fr'", "line 2.*above the first"),
        ("\n[haering]\nengine = 'vosk'", "line 2.*`hearing`"),
        ("[rules.konito]\n\nturn_seconds = -1", "line 3.*greater than 0"),
        ("[hearing]\nengine = 'siri'", "line 2.*'vosk'"),
        ("\n[Hearing]\nEngine = 'siri'", "line 3.*'vosk'"),
        ("language = 'fr'\nLanguage = 'en'", "`Language`"),
        ("[sound]\nvolume = nan", "line 2"),
        ("sound = 3", r"line 1.*\[table\]"),
        ("language = fr", "not valid TOML.*line 1"),
    ],
)
def test_a_wrong_setting_gets_its_line_and_what_was_meant(text, message):
    user_file().write_text(text)
    with pytest.raises(ArbitreError, match=message):
        load_settings()


@pytest.mark.parametrize(
    ("variable", "language"),
    [("fr_CA.UTF-8", "fr"), ("en_GB", "en"), ("de_DE", "en"), ("de:fr", "fr"), ("C", "fr")],
)
def test_the_language_follows_the_systems(monkeypatch, variable, language):
    monkeypatch.setenv("LANGUAGE", variable)
    assert system_language() == language


@pytest.mark.parametrize(
    "before", [None, "# Mine\n[hearing]\nengine = 'whisper' # Best\n", "hearing.profile = 'default' # Mine\n"]
)
def test_saving_keeps_the_users_comments(before):
    start_user_file() if before is None else user_file().write_text(before)
    comments = [line.partition("#")[2] for line in user_file().read_text("utf-8").splitlines()]
    changes = {"hearing.engine": "vosk", "language": "en", "sound.volume": 0.5, "rules.konito.coop_turns": 2}
    save_settings(changes)
    assert load_settings() == Settings().overridden(changes)
    assert all(comment in user_file().read_text("utf-8") for comment in comments)


def test_case_matters_in_names_only():
    user_file().write_text(
        'Language = "FR"\n[Hearing]\nENGINE = "Vosk"\n[sound]\nmicrophone = "Jabra"\n'
        '[Rules]\nverbosity = "Brief"\nextra_seconds = { Anna = 5 }\n[Rules.Konito]\nending = "RED"\n'
    )
    save_settings({"hearing.engine": "whisper"})
    expected = {"language": "fr", "hearing.engine": "whisper", "sound.microphone": "Jabra"}
    rules = {"rules.verbosity": "brief", "rules.extra_seconds": {"Anna": 5}, "rules.konito.ending": "red"}
    assert load_settings() == Settings().overridden(expected | rules)


def test_saving_on_a_full_disk_leaves_the_file_whole():
    user_file().write_text("# Mine")
    with pytest.raises(ArbitreError, match="Cannot write"), full_disk(after=8):
        save_settings({"language": "en"})
    assert user_file().read_text() == "# Mine"


def test_saving_leaves_a_broken_file_as_it_is():
    user_file().write_text("[hearing")
    with pytest.raises(ArbitreError, match="not valid TOML"):
        save_settings({"language": "en"})
    assert user_file().read_text() == "[hearing"


def test_saving_where_nothing_can_be_written_names_the_remedy(arbitre_home, monkeypatch):
    (arbitre_home / "file").touch()
    monkeypatch.setenv("ARBITRE_HOME", str(arbitre_home / "file"))
    with pytest.raises(ArbitreError, match="ARBITRE_HOME"):
        save_settings({"language": "en"})
