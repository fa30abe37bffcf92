"""What the set-up form keeps for the next start. It goes to the settings, so that there is one source."""

from collections.abc import Mapping

from assistant.rules.registry import GAMES
from assistant.rules.setup import those_named
from assistant.settings import Settings
from assistant.ui.web.messages import Player, Start


def kept_rules() -> list[str]:
    own = (f"{game.name}.{option}" for game in GAMES.values() for option in game.form.kept)
    return ["verbosity", "spoken_clues_only", *own]


def changed_preferences(form: Start, settings: Settings) -> dict[str, object]:
    """By dotted key. Those who are away tonight keep their needs."""
    rules, table = settings.rules, settings.table
    players = {" ".join(player.name.split()): player for player in form.players}
    pairs: dict[str, tuple[object, object]] = {"language": (settings.spoken_language, form.language)}
    for name in form.rules.keys() & set(kept_rules()):
        pairs[f"rules.{name}"] = rules.value(name), form.rules[name]
    needs: dict[str, Mapping[str, object]] = {
        "rules.extra_seconds": rules.extra_seconds,
        "table.text_size": table.text_size,
        "table.speech_rate": table.speech_rate,
    }
    for key, before in needs.items():
        need = key.partition(".")[2]
        wanted = {name: getattr(player, need) for name, player in players.items()}
        pairs[key] = before, _updated(before, wanted, Player.model_fields[need].default)
    for mark, option in GAMES[form.game].form.marks.items():
        marked = dict.fromkeys(rules.value(f"{form.game}.{option}"), True)
        ticks = {name: mark in player.marks for name, player in players.items()}
        pairs[f"rules.{form.game}.{option}"] = list(marked), list(_updated(marked, ticks, False))
    return {key: after for key, (before, after) in pairs.items() if after != before}


def _updated(before: Mapping[str, object], wanted: Mapping[str, object], plain: object) -> dict[str, object]:
    """A name stays as the settings spell it."""
    after = dict(before)
    for name, value in wanted.items():
        key = next(iter(those_named(before, [name])), name)
        if value != after.get(key, plain):
            after[key] = value
            if value == plain:
                del after[key]
    return after
