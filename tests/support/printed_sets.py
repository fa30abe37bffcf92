"""Two sets of Konito cards, printed from different decks."""

from assistant.decks.editions import keep, next_edition
from assistant.decks.reading import load_decks


def print_two_sets(folder, language):
    """The last printed comes first, as it does in the question."""
    editions = []
    for name in ("family", "office"):
        rows = (f"{name} {n},{name}{'abcdefghij'[n // 10]}{'klmnopqrst'[n % 10]}" for n in range(90))
        (path := folder / f"{name}.csv").write_text("\n".join(["opening,ending", *rows]))
        edition, _ = next_edition(load_decks([path], "konito", language), [path])
        keep(edition)
        editions.insert(0, edition)
    return editions
