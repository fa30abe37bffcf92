"""`arbitre judge`: was each answer said in its recording or text?"""

import json
from pathlib import Path
from typing import Annotated

import typer

from assistant.cli import options


def judge(
    trials: Annotated[
        Path,
        typer.Argument(
            help='JSON lines of {"id", "answer", "audio"}, or "text" in place of "audio". '
            'A line may add "opening" and "also".'
        ),
    ],
    lang: options.Lang = None,
    engine: options.Engine = None,
) -> None:
    """Say whether each answer was said: yes, unsure or no, as in live play. French unless --lang is given."""
    from dataclasses import asdict

    from assistant.runtime.trials import Judge, read_trials
    from assistant.settings import load_settings

    settings = load_settings().overridden({"hearing.engine": engine})
    referee = Judge(lang or "fr", settings, options.notify)
    for trial in read_trials(trials):
        print(json.dumps({"id": trial.id, **asdict(referee.verdict(trial))}), flush=True)
