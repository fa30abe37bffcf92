"""The games, one folder each. The first is the default."""

from importlib import import_module

NAMES = (
    "konito",
    "watzit",
)


def register_games() -> None:
    """Every program calls this first. The games are imported only now, so that `--help` is quick."""
    from assistant.rules.registry import register

    for name in NAMES:
        register(import_module(f"{__name__}.{name}.game").GAME)
