"""Questions asked line by line, which suits a screen reader too. Enter always gives a good answer."""

from collections.abc import Mapping
from typing import TypeVar

import typer

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.wording import announce
from assistant.cli.options import names_in, show
from assistant.languages.spelling import fold
from assistant.rules.checks import SetupError, check_name

_Answer = TypeVar("_Answer")


def choose(question: str, answers: Mapping[_Answer, str], catalogue: Catalogue) -> _Answer:
    """By its number or the start of its name. The first is the default."""
    numbered = {str(number): answer for number, answer in enumerate(answers, start=1)}
    if len(numbered) == 1:
        return numbered["1"]
    show(f"\n{question}")
    for number, answer in numbered.items():
        show(f"  {number}. {answers[answer]}")
    while True:
        typed = _ask(catalogue.text("terminal.ask.number")) or "1"
        named = [answer for answer, label in answers.items() if fold(label).startswith(fold(typed))]
        if typed in numbered or len(named) == 1:
            return numbered[typed] if typed in numbered else named[0]
        print(catalogue.text("terminal.ask.again", last=len(numbered)))


def ask_players(catalogue: Catalogue, allowed: range) -> tuple[str, ...]:
    """Their names, or just how many they are."""
    print(f"\n{catalogue.text('terminal.ask.players')}")
    while True:
        typed = _ask(catalogue.text("terminal.ask.names", count=allowed[0])) or str(allowed[0])
        counted = typed.isdecimal() and len(typed) < 4
        names = catalogue.texts("default_names")[: int(typed)] if counted else names_in(typed)
        if len(names) == 1 and 1 not in allowed:
            names = tuple(names[0].split())
        count = int(typed) if counted else len(names)
        try:
            for index, name in enumerate(names):
                check_name(name, names[:index], catalogue.language)
        except SetupError as error:
            show(announce(error.refusal, catalogue).text)
            continue
        if count in allowed:
            return names
        few = count < allowed[0]
        print(catalogue.text(f"say.refused.too_{'few' if few else 'many'}", count=allowed[0 if few else -1]))


def _ask(prompt: str) -> str:
    try:
        return input(f"{prompt} ").strip()
    except EOFError:
        print()
        raise typer.Exit from None
