"""Put a game, its audio, the terminal and the table page together."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Literal

from assistant import system_packages
from assistant.announcer.catalogue import Catalogue
from assistant.audio.recordings import Recordings
from assistant.cli.doctor import measure_engines_at_first_start
from assistant.cli.inputs import Input, recordings_of
from assistant.cli.options import Hosting, notify, show
from assistant.cli.questions import ask_players, choose
from assistant.cli.serving import Page, serving, watching
from assistant.cli.setting_up import Plan, set_up_on_page
from assistant.decks.editions import WhichEditionError
from assistant.errors import ArbitreError
from assistant.languages.messages import say, set_host_language
from assistant.rules.checks import SetupError, check_setup
from assistant.rules.game import Game
from assistant.rules.registry import GAMES
from assistant.rules.setup import Setup
from assistant.runtime.audio_io import AudioIO, live_audio_io
from assistant.runtime.events import writing_events
from assistant.runtime.loop import GameLoop
from assistant.runtime.preparing import Request, prepare, remember_cards
from assistant.runtime.printed import digits_on_cards, edition_label
from assistant.runtime.recording import play_recording
from assistant.runtime.report import Report, is_report, reading_report
from assistant.runtime.saved import Journal, SavedGame
from assistant.runtime.updates import Update
from assistant.settings import Settings
from assistant.settings.saving import save_settings
from assistant.ui.terminal.keyboard import has_terminal
from assistant.ui.terminal.session import sit_at
from assistant.ui.web import NewGame


def host_recording(inputs: Sequence[Input], request: Request, settings: Settings, how: Hosting) -> None:
    def show_captions(update: Update) -> None:
        for caption in update.captions:
            (notify if caption.notice else show)(caption.text)

    with ExitStack() as stack:
        setup: Setup | Report
        sound: Path | Recordings
        if len(inputs) == 1 and is_report(inputs[0].path):
            setup = stack.enter_context(reading_report(inputs[0].path))
            sound, game = setup.sound, setup.game.setup.game
            if game != request.game:
                raise say.error("cli.other_game", path=inputs[0].path, game=game)
        else:
            setup = prepare(request, settings)
            sound = recordings_of(inputs, setup.players)
        on_game_loop = stack.enter_context(watching(settings, how))
        play_recording(
            sound,
            setup,
            settings,
            notify=notify,
            on_update=show_captions,
            on_game_loop=on_game_loop,
            events=how.events,
            wav=how.output,
        )


def host_new(request: Request, settings: Settings, how: Hosting) -> None:
    system_packages.ensure(system_packages.TO_PLAY)
    game, language = GAMES[request.game], settings.spoken_language
    mode = game.modes[request.mode or game.default_mode]
    with serving(settings, how) as page:
        if not (request.players or request.teams) and mode.secrets != "none" and has_terminal():
            request = replace(request, players=ask_players(Catalogue(language), mode.players))
        GameSeries(page, settings, how).host(new_game_in_terminal(request, settings))


def new_game_in_terminal(request: Request, settings: Settings) -> NewGame:
    """If several printed sets could be on the table, it asks which."""
    try:
        return NewGame(Game(prepare(request, settings)), request, settings)
    except WhichEditionError as error:
        if not has_terminal():
            if not error.assumed:
                raise
            return new_game_in_terminal(replace(request, edition=error.assumed.number), settings)
        catalogue = Catalogue(settings.spoken_language)
        offers = {each.number: edition_label(each, catalogue) for each in error.editions}
    number = choose(catalogue.text("runtime.which_edition"), offers, catalogue)
    return new_game_in_terminal(replace(request, edition=number), settings)


def host_saved(journal: Journal, settings: Settings, how: Hosting) -> None:
    system_packages.ensure(system_packages.TO_PLAY)
    with closing(journal), serving(settings, how) as page:
        GameSeries(page, settings, how).host(journal)


def _teams(game: Game) -> tuple[tuple[str, ...], ...]:
    """As they stand at its end, unless comings and goings have left them unfit for another game."""
    teams = tuple(side.players for side in game.table_view(0).sides)
    grouped = game.setup.mode_rules.groups and len(teams) > 1 and any(len(team) > 1 for team in teams)
    try:
        check_setup(replace(game.setup, players=game.players, teams=teams))
    except SetupError:
        return ()
    return teams if grouped else ()


class GameSeries:
    """One game, then as many more as people ask for."""

    def __init__(self, page: Page, settings: Settings, how: Hosting) -> None:
        self._page = page
        self._settings = settings
        self._how = how
        self._first = True

    def host(self, first: Plan, from_page: bool = False) -> None:
        plan: Plan | None = first
        while plan:
            with ExitStack() as stack:
                if isinstance(plan, Journal):
                    stack.callback(plan.close)
                    game, settings = plan.saved.replayed(), self._settings
                else:
                    game, settings = plan.game, plan.settings
                    self._keep(plan.preferences)
                try:
                    audio_io, fault = self._open_audio_io(stack, game, settings), ""
                except ArbitreError as error:
                    # On the page, another language or device may mend it.
                    if not (from_page and self._page.watched(over=True)):
                        raise
                    notify(fault := str(error))
                last = None if fault else self._play_in(audio_io, plan, game, settings)
            if not (fault or last):
                return
            plan = set_up_on_page(self._page, self._settings, last, fault)
            from_page = True

    def _keep(self, preferences: Mapping[str, object]) -> None:
        self._settings = self._settings.overridden(preferences)
        try:
            if preferences:
                save_settings(preferences)
        except ArbitreError as error:
            self._page.report(str(error))

    def _open_audio_io(self, stack: ExitStack, game: Game, settings: Settings) -> AudioIO:
        language = game.setup.language
        set_host_language(language)
        self._page.open(Catalogue(language))
        settings = settings.model_copy(update={"hearing": self._settings.hearing})
        measure_engines_at_first_start(settings)
        # A second `AudioIO` would write over the first one's sound.
        wav = self._how.output if self._first else None
        audio_io = stack.enter_context(live_audio_io(settings, language, self._page.report, wav))
        # The terminal's live screen covers what was printed before it.
        audio_io.notices.recent.extend(self._page.where(Catalogue(language))[:1])
        return audio_io

    def _play_in(self, audio_io: AudioIO, plan: Plan, game: Game, settings: Settings) -> Setup | None:
        """If people want to set another game up, the last one, with those who were playing at its end."""
        if isinstance(plan, Journal):
            wish = self._play(game, plan, audio_io, settings, resumed=True)
        else:
            request = plan.request
            while (wish := self._play(game, Journal(SavedGame(game.setup)), audio_io, settings)) == "again":
                request = replace(request, players=game.players, teams=_teams(game), seed=None, named=())
                game = Game(prepare(request, settings), after=game)
        self._settings = self._settings.overridden(audio_io.system.adjusted)
        return replace(game.setup, players=game.players, teams=_teams(game)) if wish else None

    def _play(
        self, game: Game, journal: Journal, audio_io: AudioIO, settings: Settings, resumed: bool = False
    ) -> Literal["again", "new"] | None:
        game_loop, page, how = GameLoop(game, audio_io, settings, journal), self._page, self._how
        remember_cards(game_loop)
        if page.table:
            page.table.show(game_loop, settings, offers_more=True)
        if game.setup.options.printed and not game.setup.box:
            game_loop.tell(
                game_loop.catalogue.text(
                    "runtime.edition", edition=digits_on_cards(game.setup, game_loop.catalogue)
                )
            )
        first, self._first = self._first, False
        with closing(journal), writing_events(game_loop, how.events, append=resumed or not first):
            plain = how.plain or settings.terminal.plain
            again = sit_at(game_loop, plain, not resumed, watched=lambda: page.watched(game.over))
            if game.over:
                journal.discard()
            elif journal.slot and journal.up_to_date:
                notify(game_loop.catalogue.text("runtime.saved", number=journal.slot.number))
        return "again" if again else page.table.wish if page.table else None
