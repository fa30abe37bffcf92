"""`arbitre handsfree`, which the service runs."""

import signal
import sys
from contextlib import closing
from typing import TYPE_CHECKING

from assistant.cli import options
from assistant.errors import ArbitreError
from assistant.ui.terminal.keyboard import has_terminal

if TYPE_CHECKING:
    from assistant.settings import Settings


def handsfree(
    lang: options.Lang = None,
    deck: options.Decks = None,
    port: options.Port = None,
) -> None:
    """Host a whole evening by voice, with no screen and no keyboard."""
    from assistant.decks.reading import located, read_deck
    from assistant.settings import Settings, load_settings

    settings = Settings().overridden({"language": lang})
    try:
        for path in deck or ():
            read_deck(located(path, settings.spoken_language))
        decks = [str(path.absolute() if path.is_file() else path) for path in deck] if deck else None
        settings = load_settings().overridden({"language": lang, "handsfree.decks": decks})
        serve(settings, options.Hosting(port=port))
    except ArbitreError:
        if not has_terminal():
            _complain_aloud(settings)
        raise


def serve(settings: "Settings", how: options.Hosting) -> None:
    """Until it is stopped, or has shut the machine down."""
    from assistant.cli.doctor import measure_engines_at_first_start
    from assistant.ui.handsfree.advert import NAME, Advert
    from assistant.ui.handsfree.phones import Phones
    from assistant.ui.handsfree.session import HandsfreeSession
    from assistant.ui.web import Table

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    measure_engines_at_first_start(settings)
    with Table(settings, how.port, names=(NAME,)) as table, closing(Advert()) as advert:
        HandsfreeSession(settings, Phones(table, advert), options.show, options.notify).run(how.output)


def _complain_aloud(settings: "Settings") -> None:
    """Nobody sees a service's errors."""
    from assistant.announcer.catalogue import Catalogue
    from assistant.doctor.aloud import Aloud

    with closing(Aloud(settings, options.notify)) as aloud:
        aloud.say_once(Catalogue(settings.spoken_language).text("handsfree.cannot_start"))
