"""Time the loading and dealing of decks: python -m benchmarks.decks

Times are processor time, the best of three. It fails if loading grows faster than the deck does.
"""

import csv
import io
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import cycle, islice

import openpyxl

from assistant.decks.dealing import deal
from assistant.decks.reading import Upload, load_decks
from assistant.errors import ArbitreError

SIZES = (1_000, 10_000, 40_000)


def rows(count: int) -> list[list[str]]:
    real = islice(cycle(load_decks([], "konito", "fr").rows), count)
    return [["level", "opening", "ending", "forbidden", "clue"]] + [
        [row.level, f"{number} {row.opening}", row.ending, "|".join(row.forbidden), row.clue]
        for number, row in enumerate(real)
    ]


def as_csv(table: list[list[str]]) -> Upload:
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return Upload("big.csv", text.getvalue().encode())


def as_xlsx(table: list[list[str]]) -> Upload:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in table:
        sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return Upload("big.xlsx", file.getvalue())


def seconds(work: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def refuse(upload: Upload) -> None:
    with suppress(ArbitreError):
        load_decks([upload], "konito", "fr")
        sys.exit("A deck over the limit was accepted.")


def main() -> None:
    cold = seconds(lambda: deal(load_decks([], "konito", "fr"), 1), runs=1)
    print(f"built-in French Konito deck, first load and deal: {cold:.2f} s")
    for save in (as_csv, as_xlsx):
        each_row = []
        for size in SIZES:
            upload = save(rows(size))
            taken = seconds(partial(load_decks, [upload], "konito", "fr"))
            each_row.append(taken / size)
            print(f"{upload.name}, {size:,} rows: {taken:.2f} s")
        if each_row[-1] > 2.5 * each_row[0]:
            sys.exit("Loading is not linear.")
    big = load_decks([as_csv(rows(10_000))], "konito", "fr")
    print(f"dealing from 10,000 rows: {seconds(partial(deal, big, 1), runs=1):.2f} s")
    print(f"refusing 150,000 rows: {seconds(partial(refuse, as_csv([r[:3] for r in rows(150_000)]))):.2f} s")


if __name__ == "__main__":
    main()
