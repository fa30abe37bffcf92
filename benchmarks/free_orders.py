"""Typed orders in free words, and remarks to the referee that are no order.

python -m benchmarks.free_orders

A model wrote `free_orders.tsv` without seeing the referee's wordings or examples. Fit nothing on it.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

from benchmarks.simulation import print_table, share
from tests.support.moments import taken


def main() -> None:
    outcomes: dict[tuple[str, str], list[tuple[bool, bool]]] = defaultdict(list)
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        for language, moment, command, wordings in list(csv.reader(file, delimiter="\t"))[1:]:
            for text in wordings.split(" / "):
                name = " ".join(name for name, *_ in taken(moment, language, text))
                outcomes[language, "orders" if command else "remarks"].append((name == command, bool(name)))
                if name != command:
                    print(moment, command, text, name, sep=" | ", file=sys.stderr)
    rows = [
        (*kind, share([right for right, _ in each]), share([acted and not right for right, acted in each]))
        for kind, each in outcomes.items()
    ]
    print_table(("Language", "Sentences", "Right", "Taken for another command"), rows)


if __name__ == "__main__":
    main()
