"""`arbitre demo`."""

import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant import paths, system_packages
from assistant.cli import options
from assistant.errors import ArbitreError
from assistant.languages.messages import say
from assistant.writing import check_replaceable

if TYPE_CHECKING:
    from assistant.announcer.catalogue import Catalogue
    from assistant.rules.evidence import Utterance
    from assistant.runtime.updates import Update

# Stretches of speech that start and end this close, in seconds, are the same one judged again.
_SAME_SPEECH = 0.3


def demo(
    game: options.Game = options.DEFAULT_GAME,
    lang: options.Lang = None,
    engine: options.Engine = None,
    output: Annotated[
        Path | None, typer.Option(metavar="WAV", help="Write the sound to this file, in place of playing it.")
    ] = None,
    events: options.Events = None,
    force: options.Force = False,
    port: options.Port = None,
    no_browser: options.NoBrowser = False,
) -> None:
    """Referee a short recorded game, by ear."""
    from assistant.announcer.catalogue import Catalogue
    from assistant.audio.trouble import DeviceError
    from assistant.cli.outputs import check_outputs, would_collide
    from assistant.cli.serving import watching
    from assistant.runtime.demo import recording_of, setup_of
    from assistant.runtime.recording import play_recording
    from assistant.settings import load_settings

    if output and events and would_collide(output, events):
        raise typer.BadParameter(say("cli.same_file"), param_hint="--events")
    how = options.Hosting(output, events, port, no_browser)
    check_outputs(how, force)
    settings = load_settings().overridden({"language": lang, "hearing.engine": engine})
    system_packages.ensure([system_packages.ESPEAK])
    language = settings.spoken_language
    catalogue = Catalogue(language)
    commentary = _Commentary(catalogue)
    with watching(settings, how) as show:
        play = partial(
            play_recording,
            recording_of(game, language),
            setup_of(game, language),
            settings,
            notify=options.notify,
            on_update=commentary.ruled,
            on_utterance=commentary.heard,
            on_game_loop=show,
            events=events,
            with_recording=True,
        )
        print(catalogue.text(f"demo.{game}"), catalogue.text("demo.by_sound"), sep="\n", flush=True)
        if output is None:
            try:
                play(aloud=True)
            except DeviceError as error:
                why = f" {error}" if settings.sound.loudspeaker else ""
                options.notify(catalogue.text("demo.no_loudspeaker") + why)
                output = _scratch_file(f"demo-{game}-{language}.wav")
        if output is not None:
            play(wav=output)
            options.show(catalogue.text("demo.written", path=str(output)))
    print(catalogue.text("demo.your_turn"))


class _Commentary:
    """Prints each stretch of speech once, and before the ruling that it brings."""

    def __init__(self, catalogue: "Catalogue") -> None:
        self._catalogue = catalogue
        self._shown: Utterance | None = None
        self._waiting: Utterance | None = None

    def heard(self, utterance: "Utterance") -> None:
        if not utterance.transcript.strip() or (self._shown and _same_speech(utterance, self._shown)):
            return
        if self._waiting and utterance.start > self._waiting.start + _SAME_SPEECH:
            self._show_waiting()
        self._waiting = utterance
        if not utterance.unfinished:
            self._show_waiting()

    def ruled(self, update: "Update") -> None:
        for caption in update.captions:
            if caption.notice:
                options.notify(caption.text)
            else:
                self._show_waiting()
                options.show(caption.text)

    def _show_waiting(self) -> None:
        if utterance := self._waiting:
            self._shown, self._waiting = utterance, None
            words = self._catalogue.text("demo.heard", words=utterance.transcript.strip())
            print(f"{utterance.start:5.1f} s  {words}", flush=True)


def _same_speech(one: "Utterance", other: "Utterance") -> bool:
    return max(abs(one.start - other.start), abs(one.end - other.end)) < _SAME_SPEECH


def _scratch_file(name: str) -> Path:
    """In Arbitre's own folder if that can be written, so that a second demo replaces the first."""
    from assistant.audio.playback import is_our_wav

    path = paths.home() / name
    with suppress(OSError, ArbitreError):
        path.parent.mkdir(parents=True, exist_ok=True)
        check_replaceable(path, say("kinds.sound"), is_our_wav)
        path.touch()
        return path
    return Path(tempfile.mkdtemp(prefix="arbitre-")) / name
