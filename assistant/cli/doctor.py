"""`arbitre doctor`, and the part of it that a small machine runs at its first start."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli import options

if TYPE_CHECKING:
    from assistant.announcer.catalogue import Catalogue
    from assistant.doctor.findings import Finding
    from assistant.settings import Settings


def doctor(
    lang: options.Lang = None,
    no_save: Annotated[bool, typer.Option("--no-save", help="Do not keep the measurements.")] = False,
    phone: Annotated[bool, typer.Option("--phone", help="Check a phone's microphone instead.")] = False,
) -> None:
    """Check the sound, the voice and the models, and choose the engine that suits this machine."""
    from assistant.announcer.catalogue import Catalogue
    from assistant.doctor.aloud import Aloud
    from assistant.doctor.hearing import HearingChecks
    from assistant.doctor.sound import SoundChecks
    from assistant.settings import load_settings

    settings = load_settings().overridden({"language": lang})
    catalogue = Catalogue(settings.spoken_language)
    hearing = HearingChecks(settings, options.notify)
    with closing(Aloud(settings, options.notify)) as aloud:
        sound = SoundChecks(settings, aloud)
        findings: Iterable[Finding] = (
            _check_phone(settings, catalogue)
            if phone
            else chain(sound.findings(), hearing.check_models(), hearing.compare(save=not no_save))
        )
        grades = _tell(findings, catalogue, lambda line: print(line, flush=True), aloud.say)
        worst = next((grade for grade in ("fault", "warning") if grades[grade]), "good")
        verdict = catalogue.text(f"doctor.verdict.{worst}", count=grades[worst])
        print(verdict, flush=True)
        aloud.say(verdict)
    if grades["fault"]:
        raise typer.Exit(1)


def _check_phone(settings: "Settings", catalogue: "Catalogue") -> Iterator["Finding"]:
    from assistant.doctor.findings import finding
    from assistant.doctor.phone import PhoneCheck
    from assistant.ui.web import Table

    check = PhoneCheck(catalogue)
    with Table(settings) as table:
        invitation = table.try_microphone(check.microphones)
        if sys.stdout.isatty() and not settings.terminal.plain:
            print(invitation.in_text())
        yield finding(catalogue, "step", "phone", invitation.url, invitation=invitation.sentence(catalogue))
        yield from check.findings()


def measure_engines_at_first_start(settings: "Settings") -> None:
    """On a small machine whose engine is "auto", find one that keeps up."""
    from assistant.hearing.measurements import is_small_machine

    if settings.hearing.engine != "auto" or settings.hearing.model_folder or not is_small_machine():
        return
    from assistant.announcer.catalogue import Catalogue
    from assistant.doctor.aloud import Aloud
    from assistant.doctor.hearing import HearingChecks

    catalogue, hearing = Catalogue(settings.spoken_language), HearingChecks(settings, options.notify)
    if hearing.unmeasured():
        with closing(Aloud(settings, options.notify)) as aloud:
            options.notify(catalogue.text("doctor.first_start"))
            aloud.say_once(catalogue.text("doctor.first_start"))
            _tell(hearing.measure_until_one_does_well(), catalogue, options.notify, aloud.say_once)


def _tell(
    findings: Iterable["Finding"],
    catalogue: "Catalogue",
    show: Callable[[str], None],
    say: Callable[[str], None],
) -> Counter[str]:
    """Returns how many there were of each grade."""
    from assistant.ui.terminal.text import printable

    labels = {grade: catalogue.text(f"doctor.label.{grade}") for grade in ("good", "warning", "fault")}
    width = max(map(len, labels.values()))
    grades: Counter[str] = Counter()
    for finding in findings:
        grades[finding.grade] += 1
        show(f"{labels.get(finding.grade, ''):{width}}  {printable(finding.text)}")
        for line in filter(None, (finding.remedy, finding.detail)):
            show(f"{'':{width}}  {printable(line)}")
        say(finding.spoken)
    return grades
