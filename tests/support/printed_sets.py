"""Sets of cards that have been printed on this machine."""

from assistant.decks.editions import keep, next_edition
from assistant.decks.reading import load_decks


def print_built_in(game, language):
    """It is then the only set that can be meant, so nothing is asked."""
    keep(next_edition(load_decks([], game, language), [])[0])


def print_two_sets(folder, language):
    """Of Konito cards, from different decks. The last printed comes first."""
    editions = []
    for name in ("family", "office"):
        rows = (f"{name} {n},{name}{'abcdefghij'[n // 10]}{'klmnopqrst'[n % 10]}" for n in range(90))
        (path := folder / f"{name}.csv").write_text("\n".join(["opening,ending", *rows]))
        edition, _ = next_edition(load_decks([path], "konito", language), [path])
        keep(edition)
        editions.insert(0, edition)
    return editions
