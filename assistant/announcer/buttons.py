"""With no microphone, a sentence that says what to say names the button instead."""

import re
from collections.abc import Iterator
from string import Formatter

from assistant.announcer.catalogue import Catalogue


def naming_buttons(text: str, catalogue: Catalogue) -> str:
    def button(found: re.Match[str]) -> str:
        _, label = max(_labels(found[1], catalogue), default=(0, found[1]))
        return catalogue.text("by_button.label", label=label)

    for said, pressed in zip(
        catalogue.texts("by_button.say"), catalogue.texts("by_button.press"), strict=True
    ):
        text = text.replace(said, pressed).replace(_capital(said), _capital(pressed))
    before, after = catalogue.text("by_button.command", phrase="\0").split("\0")
    return re.sub(f"{re.escape(before)}(.+?){re.escape(after)}", button, text)


def _labels(phrase: str, catalogue: Catalogue) -> Iterator[tuple[int, str]]:
    """Those of the choices that the phrase fits, after how closely. Its number or name may be left out."""
    for key, templates in catalogue.entries.items():
        if key.startswith("choice.") and key.endswith(".phrases"):
            for template in templates:
                template = re.sub(r" \{(number|name)\}$", "", template)
                pattern = "".join(
                    re.escape(literal) + (f"(?P<{name}>.+)" if name else "")
                    for literal, name, _, _ in Formatter().parse(template)
                )
                if found := re.fullmatch(pattern, phrase, re.IGNORECASE):
                    values = found.groupdict()
                    yield (
                        -len("".join(values.values())),
                        _label(key.removesuffix(".phrases"), values, catalogue),
                    )


def _label(choice: str, values: dict[str, str], catalogue: Catalogue) -> str:
    return re.sub(
        r"\{(\w+)[^}]*\}", lambda blank: values.get(blank[1], ""), str(catalogue.entries[f"{choice}.label"])
    )


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
