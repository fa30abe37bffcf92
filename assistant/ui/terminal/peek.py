"""Who is looking at a secret. Nothing is shown until it is asked for, nor after its moment has passed."""

from assistant.rules.views import TableView


class Peek:
    """The screen is first handed to `player`, who then has it `showing`, or `whispering` in the earpiece."""

    def __init__(self) -> None:
        self.player = ""
        self.showing = self.whispering = False
        self._seen: set[str] = set()
        self._moment: tuple[object, ...] = ()

    def follow(self, view: TableView) -> None:
        moment = view.moment
        if moment != self._moment or (self.player and self.player not in view.holders):
            self.close()
        if moment[:1] != self._moment[:1]:
            self._seen.clear()
        self._moment = moment

    def open(self, view: TableView, whispering: bool = False) -> None:
        if view.holders:
            self.whispering = whispering
            unseen = next((name for name in view.holders if name not in self._seen), view.holders[0])
            self.player = view.player if view.player in view.holders and not _is_dealing(view) else unseen
            self.showing = len(view.holders) == 1

    def show(self, player: str) -> None:
        self.player, self.showing = player, True

    def pass_on(self, view: TableView) -> None:
        """Hide the secret, and call whoever has yet to see theirs. Later, one player looks again alone."""
        self._seen.add(self.player)
        whispering = self.whispering
        self.close()
        if _is_dealing(view) and not self._seen.issuperset(view.holders):
            self.open(view, whispering)

    def close(self) -> None:
        self.player = ""
        self.showing = self.whispering = False


def _is_dealing(view: TableView) -> bool:
    return view.phase == "prepare"
