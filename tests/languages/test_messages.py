"""Every error reaches the host in their language."""

import ast
import os
import re
import tomllib
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

from assistant.languages.language import folder_of
from tests.cli.command import arbitre

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
MESSAGES = tomllib.loads((folder_of("en") / "wording/messages.toml").read_text(encoding="utf-8"))["messages"]
KEYS = {f"{section}.{key}": entry for section, table in MESSAGES.items() for key, entry in table.items()}


@cache
def in_the_source(kind):
    """Each node of that kind, with its file."""
    return [
        (path.relative_to(ROOT), node)
        for path in (ROOT / "run.py", *(ROOT / "assistant").rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, kind)
    ]


def texts_in(node):
    return [
        one.value for one in ast.walk(node) if isinstance(one, ast.Constant) and isinstance(one.value, str)
    ]


def our_errors():
    names = {"ArbitreError", "RowError"}
    classes = [node for _, node in in_the_source(ast.ClassDef)]
    while more := {one.name for one in classes if names & set(map(ast.unparse, one.bases))} - names:
        names |= more
    return names


def test_no_error_or_notice_is_worded_in_the_source():
    telling = our_errors() | {
        "BadParameter",
        "fail",
        "notify",
        "_notify",
        "show",
        "__init__",
        "check_replaceable",
    }
    prose = re.compile(r"[A-Za-z]{2,},? [a-z]{2,}")
    unworded = [
        f"{path}:{call.lineno}"
        for path, call in in_the_source(ast.Call)
        if ast.unparse(call.func).rpartition(".")[2] in telling and any(map(prose.search, texts_in(call)))
    ]
    assert not unworded, "Word these in wording/messages.toml, in each language, and use `say`."


def test_each_message_is_used_and_is_given_its_values():
    named = {node.value for _, node in in_the_source(ast.Constant)}
    assert KEYS.keys() - named == {"audio.input", "audio.output"}  # Those are named by a direction.
    for path, call in in_the_source(ast.Call):
        function = ast.unparse(call.func)
        if function not in ("say", "say.error", "say.fault") or not all(word.arg for word in call.keywords):
            continue
        for key in texts_in(call.args[0]):
            if re.fullmatch(rf"({'|'.join(MESSAGES)})\.\w+", key):
                entry = KEYS[key]
                assert isinstance(entry, list) == (function != "say"), (path, key)
                blanks = {name for _, name, _, _ in Formatter().parse("".join(entry)) if name}
                assert blanks <= {word.arg for word in call.keywords}, (path, key)


@pytest.mark.parametrize(
    ("system", "settings", "arguments", "status", "told"),
    [
        ("C.UTF-8", "", "judge absent.jsonl", 1, "absent.jsonl cannot be read: No such file"),
        ("fr_FR.UTF-8", "", "judge absent.jsonl", 1, "lire absent.jsonl : fichier ou dossier introuvable"),
        ("fr_FR.UTF-8", 'language = "en"', "models fetch x", 1, 'There is no model called "x"'),
        ("en_GB.UTF-8", 'language = "en"', "play konito --turns 0 --lang=FR", 2, "incorrecte pour '--turns'"),
        ("en_GB.UTF-8", "", "play konito --lang fr --colour", 2, "Option inconnue : --colour"),
        (
            "en_GB.UTF-8",
            'language = "FR"\n[voice]\nrate = 9',
            "settings",
            1,
            "ligne 3 : `voice.rate` vaut 9, mais il faut au plus 2.5",
        ),
        ("en_GB.UTF-8", 'language = "fr"\n[voice', "settings", 1, "il manque un « ] »"),
    ],
)
def test_the_language_is_the_option_or_the_setting_or_the_systems(
    arbitre_home, system, settings, arguments, status, told
):
    (arbitre_home / "config.toml").write_text(settings)
    done = arbitre(*arguments.split(), env=os.environ | {"LANG": system})
    assert done.returncode == status
    assert told in done.stderr
