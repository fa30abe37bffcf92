"""Bare `arbitre`: a game is set up, on the table page or by a few questions, and then played."""

from collections.abc import Sequence

from assistant import system_packages
from assistant.announcer.catalogue import Catalogue
from assistant.audio.microphone import Microphone
from assistant.audio.trouble import DeviceError
from assistant.cli import handsfree, hosting
from assistant.cli.demo import demo
from assistant.cli.options import Hosting, notify
from assistant.cli.questions import ask_players, choose
from assistant.cli.serving import serving
from assistant.cli.setting_up import Plan, set_up_anywhere, set_up_on_page
from assistant.rules.registry import GAMES
from assistant.runtime.preparing import Request
from assistant.runtime.unfinished import Unfinished, reopen
from assistant.settings import Settings
from assistant.ui.terminal.keyboard import has_terminal
from assistant.ui.web import SetupPage

_ANY_TABLE = range(1, 17)


def welcome(settings: Settings, how: Hosting) -> None:
    system_packages.ensure(system_packages.TO_PLAY)
    catalogue, heard = Catalogue(settings.spoken_language), _has_microphone(settings)
    if has_terminal():
        print(catalogue.text("terminal.hello"))
        with serving(settings, how) as page:
            plan, on_page = set_up_anywhere(
                page, settings, lambda setup_page: _ask(setup_page, heard, settings)
            )
            if plan:
                hosting.GameSeries(page, settings, how).host(plan, on_page)
                return
        demo(lang=catalogue.language)
    elif how.port is not None:
        with serving(settings, how) as page:
            page.awaited = True
            if plan := set_up_on_page(page, settings):
                hosting.GameSeries(page, settings, how).host(plan, from_page=True)
    elif heard:
        handsfree.serve(settings, how)
    else:
        notify(catalogue.text("terminal.demo_instead"))
        demo(lang=catalogue.language)


def _has_microphone(settings: Settings) -> bool:
    try:
        Microphone(settings.sound.microphone or None).close()
    except DeviceError:
        return False
    return True


def _ask(setup_page: SetupPage, heard: bool, settings: Settings) -> Plan | None:
    """None if they would rather have the demo."""
    catalogue = Catalogue(settings.spoken_language)
    offers = {word: catalogue.text(f"terminal.offer.{word}") for word in ("typed", "demo")}
    if not heard and choose(catalogue.text("terminal.ask.no_microphone"), offers, catalogue) == "demo":
        return None
    if (number := _game_to_resume(setup_page.saved, catalogue)) is not None:
        return reopen(number)
    return hosting.new_game_in_terminal(_ask_for_a_game(catalogue), settings)


def _game_to_resume(saved: Sequence[Unfinished], catalogue: Catalogue) -> int | None:
    offers: dict[int | None, str] = {}
    for game in saved:
        if game.fault:
            notify(game.fault)
        else:
            offers[game.number] = catalogue.text(
                "saved.resume", game=game.title(catalogue), details=game.details(catalogue)
            )
    question = catalogue.text("saved.ask", count=len(offers))
    return choose(question, offers | {None: catalogue.text("terminal.offer.new")}, catalogue)


def _ask_for_a_game(catalogue: Catalogue) -> Request:
    players = ask_players(catalogue, _ANY_TABLE)
    fitting = {
        (game, mode): catalogue.text(f"terminal.pitch.{game}.{mode}")
        for game, kind in GAMES.items()
        for mode in kind.modes_for(len(players))
    }
    game, mode = choose(catalogue.text("terminal.ask.game"), fitting, catalogue)
    return Request(game, mode, players)
