"""Secrets through an earbud that is passed round, with no screen to ask for them on."""

from assistant.announcer.phrasing import line_in_words
from assistant.rules.actions import Action, Choice
from assistant.rules.views import TableView
from assistant.runtime.loop import GameLoop
from assistant.ui.handsfree.keys import EARBUD_FOR


class Earbud:
    """A reader hears each line as it comes up. Any other secret has to be asked for, aloud."""

    def __init__(self, game_loop: GameLoop) -> None:
        self._game_loop = game_loop
        self._text = game_loop.catalogue.text
        self._whispered = ""
        self._handed: tuple[int, str] | None = None

    def choices(self, view: TableView) -> list[Choice]:
        return [Choice(Action(EARBUD_FOR, players=(player,)), "ask") for player in view.holders]

    def take(self, action: Action) -> None:
        player = action.players[0]
        if not self._game_loop.can_whisper:
            self._game_loop.tell(self._text("runtime.earpiece_lost"), notice=True)
        elif secret := self._secret(player):
            # The table hears whose secret it is, so that nobody listens to another's unnoticed.
            if self._game_loop.setup.mode_rules.secrets == "each":
                self._game_loop.tell(self._text("handsfree.earbud.whispering", player=player))
            self._game_loop.whisper(secret)

    def follow(self, view: TableView) -> None:
        """Call it regularly."""
        one_reader = view.secrets == "reader"
        # During a pause, and when a game is resumed, the earbud may be in any ear.
        reading = (
            one_reader and view.holders and view.phase == "turn" and not (view.clock and view.clock.paused)
        )
        secret = self._secret(view.player) if reading else ""
        if secret != self._whispered:
            self._whispered = secret
            self._game_loop.whisper(secret)
        moment = (view.stage, view.player if one_reader else "")
        if view.holders and not reading and moment != self._handed:
            self._handed = moment
            wording = "reader" if one_reader else "round"
            self._game_loop.tell(self._text(f"handsfree.earbud.{wording}", player=view.holders[0]))

    def _secret(self, player: str) -> str:
        catalogue, said = self._game_loop.catalogue, []
        wording = f"handsfree.earbud.line.{self._game_loop.setup.game}"
        for card in self._game_loop.secret(player).cards:
            said.append(catalogue.optional(f"handsfree.earbud.before.{card.kind}"))
            said += (line_in_words(wording, line, catalogue) for line in card.lines if line.current)
        return " ".join(filter(None, said))
