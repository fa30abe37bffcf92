"""What a language must bring. A new one fails here until it has all of it, and is told what is missing."""

import re
import tomllib
from pathlib import Path

import pytest

import assistant
from assistant.languages.language import LANGUAGES, LEXICONS
from assistant.languages.sounds import sounds
from assistant.languages.spelling import words
from assistant.paths import bundled

PACKAGE = Path(assistant.__file__).parent
MODEL = "en"


def needed_files(language):
    """Each file of the model language, with the place of its counterpart."""
    for root in (PACKAGE, bundled("cards")):
        for path in root.rglob("*"):
            parts = path.relative_to(root).parts
            own = [re.sub(rf"^{MODEL}(?=\.|$)", language, part) for part in parts]
            if path.is_file() and path.suffix != ".pyc" and MODEL in (*parts, path.stem):
                yield path, root.joinpath(*own)


def keys(path):
    def walk(table, prefix):
        for key, value in table.items():
            # Plural forms, and tables keyed by words or letters, are each language's own.
            is_table = isinstance(value, dict) and "other" not in value
            yield from walk(value, f"{prefix}{key}.") if is_table else [prefix + key]

    return set(walk(tomllib.loads(path.read_text(encoding="utf-8")), ""))


def lacking(language):
    lacks = []
    for model, own in needed_files(language):
        if not own.exists():
            lacks.append(str(own.relative_to(PACKAGE.parent)))
        elif "wording" in own.parts:
            lacks += [f"{key} in {own.name}" for key in sorted(keys(model) - keys(own))]
    models = tomllib.loads(bundled("models/manifest.toml").read_text(encoding="utf-8"))
    own_models = (name.removesuffix(MODEL) + language for name in models if name.endswith(f"-{MODEL}"))
    lacks += [f"the model {name}" for name in own_models if name not in models]
    if not (PACKAGE / f"hearing/calibrations/parakeet-{language}.json").exists():
        lacks.append("its calibration of Parakeet")
    if language not in keys(PACKAGE / "doctor/clips/clips.toml"):
        lacks.append("its list in clips.toml")
    for other in LANGUAGES:
        if f"table.language.{language}" not in keys(PACKAGE / f"languages/{other}/wording/table.toml"):
            lacks.append(f"its name in {other}")
    return lacks


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_lacks_nothing(language):
    assert not (lacks := lacking(language)), "It still needs:\n" + "\n".join(lacks)


def test_a_new_language_is_told_what_it_lacks():
    assert {
        "assistant/languages/xx/__init__.py",
        "assistant/languages/xx/context.opus",
        "assistant/languages/xx/words.tsv.gz",
        "assistant/languages/xx/wording/common.toml",
        "assistant/games/konito/demo/xx.opus",
        "assistant/games/watzit/wording/xx/play.toml",
        "assistant/doctor/clips/xx/1.opus",
        "cards/xx/konito.csv",
        "the model vosk-xx",
        "its calibration of Parakeet",
        "its name in fr",
    } <= {lack.replace("\\", "/") for lack in lacking("xx")}


@pytest.mark.parametrize("language", LANGUAGES)
def test_its_own_words_are_in_its_alphabet_and_can_be_said(language):
    lexicon = LEXICONS[language]
    for text in (
        lexicon.wake_word,
        lexicon.lead_in,
        "1 21 1000",
        *lexicon.function_words,
        *lexicon.light_words,
    ):
        assert set("".join(words(text, language))) <= set(lexicon.letters + "'")
        assert sounds(text, language)


def test_no_code_outside_its_folder_branches_on_a_language():
    branch = re.compile(rf"""[=!]==? *["']({"|".join(LANGUAGES)})["']""")
    sources = (path for pattern in ("*.py", "*.js") for path in PACKAGE.rglob(pattern))
    assert [path.name for path in sources if branch.search(path.read_text(encoding="utf-8"))] == []
