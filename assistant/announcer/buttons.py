"""With no microphone, a sentence that says what to say names the button instead."""

import re
from collections.abc import Iterator
from string import Formatter

from assistant.announcer.catalogue import Catalogue


def naming_buttons(text: str, catalogue: Catalogue) -> str:
    def button(found: re.Match[str]) -> str:
        _, label = min(_labels(found[1], catalogue), default=((), found[1]))
        return catalogue.text("by_button.label", label=label)

    for said, pressed in zip(
        catalogue.texts("by_button.say"), catalogue.texts("by_button.press"), strict=True
    ):
        text = text.replace(said, pressed).replace(_capital(said), _capital(pressed))
    before, after = catalogue.text("by_button.command", phrase="\0").split("\0")
    return re.sub(f"{re.escape(before)}(.+?){re.escape(after)}", button, text)


def _labels(phrase: str, catalogue: Catalogue) -> Iterator[tuple[tuple[int, ...], str]]:
    """Those of the choices that the phrase fits, after their rank. A last blank may be left out."""
    for key, templates in catalogue.entries.items():
        if key.startswith("choice.") and key.endswith(".phrases"):
            for place, template in enumerate(templates):
                parts = Formatter().parse(re.sub(r" \{(number|name)\}$", "", template))
                pattern = "".join(
                    re.escape(text) + (f"(?P<{name}>.+)" if name else "") for text, name, *_ in parts
                )
                if found := re.fullmatch(pattern, phrase, re.IGNORECASE):
                    # The closest fit, then a first phrase before a synonym, then the plainest choice.
                    values = found.groupdict()
                    rank = len("".join(values.values())), place, len(key)
                    yield rank, _label(key.removesuffix(".phrases"), values, catalogue)


def _label(choice: str, values: dict[str, str], catalogue: Catalogue) -> str:
    return re.sub(
        r"\{(\w+)[^}]*\}", lambda blank: values.get(blank[1], ""), str(catalogue.entries[f"{choice}.label"])
    )


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
