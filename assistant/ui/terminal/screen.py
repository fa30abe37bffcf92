"""The live view. It draws on the alternate screen, so that no secret stays in the scrollback."""

import math
from collections.abc import Iterator
from dataclasses import replace

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.progress_bar import ProgressBar
from rich.segment import Segment, SegmentLines
from rich.table import Table
from rich.text import Text

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.wording import announce, side_name
from assistant.rules.views import CardLine, ClockView, SecretCard, TableView
from assistant.runtime.recognition import Hearing
from assistant.runtime.updates import Caption, Snapshot
from assistant.ui.terminal.controls import Frame, Offer
from assistant.ui.terminal.text import printable, recap_summary

_DIGITS = dict(
    zip(
        "0123456789:",
        zip(
            "█▀█|▄█ |▀▀█|▀▀█|█ █|█▀▀|█▀▀|▀▀█|█▀█|█▀█|▄".split("|"),  # noqa: SIM905
            "█ █| █ |█▀▀| ▀█|▀▀█|▀▀█|█▀█|  █|█▀█|▀▀█|▄".split("|"),  # noqa: SIM905
            "▀▀▀|▀▀▀|▀▀▀|▀▀▀|  ▀|▀▀▀|▀▀▀|  ▀|▀▀▀|▀▀▀| ".split("|"),  # noqa: SIM905
            strict=True,
        ),
        strict=True,
    )
)
_LEVEL_STYLES = {"easy": "green", "medium": "dark_orange", "hard": "red"}
_TONE_STYLES = {
    "found": "green",
    "point": "bold green",
    "foul": "bold red",
    "suspect": "yellow",
    "win": "bold",
}
_METER = "▁▂▃▄▅▆▇█"
_HURRY_SECONDS = 10


class Screen:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._text = catalogue.text
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._drawn: object = None
        self.live = Live(console=self._console, screen=True, auto_refresh=False)

    def show(self, frame: Frame, captions: list[Caption]) -> None:
        frame = replace(frame, snapshot=_as_drawn(frame.snapshot))
        if (frame, self._console.size) != self._drawn:
            self._drawn = (frame, self._console.size)
            self.live.update(self._compose(frame), refresh=True)

    def _compose(self, frame: Frame) -> RenderableType:
        """Captions take the rows that are left. In a small window, the keys and the secret come first."""
        height = self._console.height
        bottom = self._rows(*self._keys(frame))
        cards = self._rows(*(self._card(card, frame) for card in frame.secret))
        head = self._rows(self._title(frame.snapshot), Text(), self._board(frame.snapshot.view))
        top = head + self._rows(*self._situation(frame.snapshot.view, recap=not cards))
        top = top[: max(0, height - len(bottom) - len(cards))] + cards
        spare = height - len(top) - len(bottom)
        captions = (
            self._rows(*map(_caption, frame.snapshot.captions[-spare:]))[1 - spare :] if spare > 1 else []
        )
        middle = [[Segment("")]] * (spare - len(captions)) + captions
        return SegmentLines((top + middle + bottom)[-height:], new_lines=True)

    def _rows(self, *parts: RenderableType) -> list[list[Segment]]:
        return self._console.render_lines(Group(*parts), self._console.options, pad=False)

    def _title(self, snapshot: Snapshot) -> RenderableType:
        view = snapshot.view
        parts = [view.game.title(), self._text(f"mode.{view.game}.{view.mode}")]
        if view.stage:
            stage = f"{view.stage}/{view.stages}" if view.stage <= view.stages else view.stage
            parts.append(self._text(f"terminal.stage.{view.game}", stage=stage))
        parts += filter(None, [snapshot.fetching])
        state = "lost" if snapshot.trouble else "asleep" if snapshot.asleep else snapshot.hearing.value
        status = self._text(f"terminal.hearing.{state}")
        if state in (Hearing.LISTENING, Hearing.BEHIND):
            status += " " + _METER[: int(snapshot.level)].ljust(len(_METER), "·")
        bar = Table.grid(expand=True)
        bar.add_column(no_wrap=True)
        bar.add_column(justify="right", no_wrap=True)
        bar.add_row(Text(" " + " · ".join(parts)), Text(status + " "), style="bold reverse")
        return bar

    def _board(self, view: TableView) -> RenderableType:
        board = Table.grid(padding=(0, 3))
        board.add_row(*([self._clock(view.clock)] if view.clock else []), self._scores(view))
        return board

    def _clock(self, clock: ClockView) -> RenderableType:
        minutes, seconds = divmod(int(clock.left), 60)
        style = "yellow" if clock.paused else "red" if clock.left <= _HURRY_SECONDS else "cyan"
        rows = zip(*(_DIGITS[digit] for digit in f"{minutes}:{seconds:02}"), strict=True)
        lines = [" " + " ".join(row) for row in rows]
        width = len(lines[0])
        under: RenderableType = ProgressBar(
            clock.total, clock.left, width, complete_style=style, finished_style=style
        )
        if clock.paused:
            under = Text(self._text("terminal.paused").center(width), "bold yellow")
        column = Table.grid()
        column.add_row(Text("\n".join(lines), style, no_wrap=True))
        column.add_row(under)
        return column

    def _scores(self, view: TableView) -> RenderableType:
        cells = []
        for side in view.sides:
            name = printable(side_name(side.team, side.players, self._catalogue))
            mark = "★" if side.winner else "▶" if side.playing else " "
            cell = Text.assemble(
                (f"{mark} {side.score:>2}  ", "bold"), name[0].upper() + name[1:] if side.team else name
            )
            cell.stylize("bold yellow" if side.winner else "bold" if side.playing else "")
            if side.team:
                cell.append(f"  ({printable(', '.join(side.players))})", "not bold")
            cells.append(cell)
        table = Table.grid(padding=(0, 2))
        for row in range(min(4, len(cells))):
            table.add_row(*cells[row::4])
        return table

    def _situation(self, view: TableView, recap: bool) -> Iterator[RenderableType]:
        prompt = Text(printable(announce(view.prompt, self._catalogue, "brief").text), "bold")
        yield Panel(prompt, border_style=_LEVEL_STYLES.get(view.level, "cyan"))
        if view.challenge:
            yield Text(self._text("terminal.challenge", text=printable(view.challenge)), "magenta")
        for item in view.recap if recap else ():
            outcome = self._text(f"outcome.{item.outcome}")
            style = "green" if item.outcome == "won" else "red" if item.outcome == "foul" else ""
            yield Text.assemble(
                f" {item.number:>2}. ", (f"{outcome:<11}", style), printable(recap_summary(item))
            )

    def _card(self, card: SecretCard, frame: Frame) -> RenderableType:
        title = Text(self._text(f"terminal.card.{card.kind}", player=printable(frame.viewer)))
        lines = (self._card_line(line, frame.snapshot.view.game) for line in card.lines)
        return Panel(Group(*lines), title=title, border_style=_LEVEL_STYLES.get(card.level, "magenta"))

    def _card_line(self, line: CardLine, game: str) -> Text:
        text = Text("✓ " if line.how else "▶ " if line.current else "  ", "green" if line.how else "")
        lead = self._text(f"terminal.lead.{game}", opening=printable(line.opening))
        text.append(f"{lead} ", "bold" if line.current and line.opening else "")
        if "**" not in line.answer:
            return text.append(f" {printable(line.answer)} ", "reverse")
        for index, part in enumerate(printable(line.answer).split("**")):
            text.append(part, "bold underline" if index % 2 else "")
        return text

    def _keys(self, frame: Frame) -> Iterator[RenderableType]:
        yield Text("─" * self._console.width, "dim")
        if frame.note:
            yield Text(printable(frame.note), "bold yellow")
        by_line = frame.typed is not None
        for quiet in (False, True):
            yield from self._wrapped(
                [self._offer(offer, by_line) for offer in frame.offers if offer.quiet == quiet]
            )
        if by_line:
            yield Text.assemble(("> ", "bold cyan"), printable(frame.typed or ""), (" ", "reverse"))

    def _offer(self, offer: Offer, by_line: bool) -> Text:
        key = offer.key
        if by_line and len(key) == 1:
            key += "⏎"
        elif by_line and key == "space":
            key = "+⏎"
        elif f"terminal.key.{key}" in self._catalogue:
            key = self._text(f"terminal.key.{key}")
        return Text.assemble((key, "cyan" if offer.quiet else "bold cyan"), " ", printable(offer.label))

    def _wrapped(self, items: list[Text]) -> list[Text]:
        """Rows in which no key is parted from its label."""
        rows: list[Text] = []
        for item in items:
            if rows and rows[-1].cell_len + 3 + item.cell_len <= self._console.width:
                rows[-1].append("   ").append(item)
            else:
                rows.append(item)
        return rows


def _as_drawn(snapshot: Snapshot) -> Snapshot:
    """The clock in whole seconds and the level in bars, so that the screen is only redrawn when they move."""
    clock = snapshot.view.clock
    view = replace(snapshot.view, clock=clock and replace(clock, left=math.ceil(clock.left - 0.01)))
    decibels = 20 * math.log10(max(snapshot.level, 1e-6))
    return replace(snapshot, view=view, level=max(0, round(len(_METER) + decibels / 6)), speaking=False)


def _caption(caption: Caption) -> Text:
    return Text(printable(caption.text), "yellow" if caption.notice else _TONE_STYLES.get(caption.tone, ""))
