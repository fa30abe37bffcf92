"""What keys and typed lines do, and what there is to show for it. One thread uses it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from assistant.announcer.commands import label_for
from assistant.rules.actions import Action, Choice
from assistant.rules.views import SecretCard
from assistant.runtime.loop import GameLoop
from assistant.runtime.recognition import Hearing
from assistant.runtime.updates import Snapshot
from assistant.ui.late_keys import LateKeys
from assistant.ui.terminal.keyboard import BACK, BACKSPACE, ENTER, ESCAPE, FORWARD, SPACE, TAB
from assistant.ui.terminal.keys import Keys, Listed
from assistant.ui.terminal.peek import Peek
from assistant.ui.terminal.text import spelt_out

_LONGEST_LINE = 200
# Longer than a keyboard waits before it repeats a held key.
_BOUNCE_SECONDS = 0.7
_LINE_KEYS = {"": ENTER, "+": SPACE, ".": ESCAPE}
_SYNONYMS = {"o": "y", "+": SPACE, BACK: "z"}


@dataclass(frozen=True)
class Offer:
    """A `quiet` one is nearly always there, and is shown less."""

    key: str
    label: str
    quiet: bool = False


@dataclass(frozen=True)
class Frame:
    """`typed` is None while keys act at once. `note` is for whoever is at the keyboard."""

    snapshot: Snapshot
    offers: tuple[Offer, ...]
    viewer: str
    secret: tuple[SecretCard, ...]
    note: str
    typed: str | None


class Controls:
    def __init__(
        self, game_loop: GameLoop, may_replay: bool, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.wants_another = False
        self._game_loop = game_loop
        self._text = game_loop.catalogue.text
        self._may_replay = may_replay
        self._clock = clock
        self._late_keys = LateKeys(game_loop, clock)
        self._hidden_at = -_BOUNCE_SECONDS
        self._peek = Peek()
        self._in_menu = False
        self._completing: Choice | None = None
        self._typed = self._note = self._whispered = ""
        self._snapshot = game_loop.snapshot()
        self._keys = Keys()
        self._layout = self._keys.lay_out((), self._snapshot.view, "")
        self._types_guesses = self._snapshot.view.secrets == "none" and self._snapshot.hearing == Hearing.OFF

    def frame(self) -> Frame:
        self._catch_up()
        peek = self._peek
        secret = self._game_loop.secret(peek.player).cards if peek.showing else ()
        self._whisper(secret if peek.whispering else ())
        shown = () if peek.whispering else secret
        typed = self._typed if self._typing else None
        return Frame(
            self._snapshot, self._offers(), peek.player if shown else "", shown, self._prompt(), typed
        )

    def press(self, key: str) -> None:
        """A key of the live screen: it acts at once, unless a line is being typed."""
        self._catch_up()
        self._note = ""
        if self._bounces(key):
            return
        if key == TAB:
            self._types_guesses, self._typed = not self._types_guesses, ""
        elif not self._typing and not (key.isdecimal() and self._numbers_need_enter):
            self._act(key.lower())
        elif key == ENTER:
            line, self._typed = self._typed, ""
            self.enter(line)
        elif key == BACKSPACE:
            self._typed = self._typed[:-1]
        elif key == ESCAPE and self._typed:
            self._typed = ""
        elif key == SPACE or len(key) == 1:
            self._typed = (self._typed + (" " if key == SPACE else key)).lstrip()[:_LONGEST_LINE]
        else:
            self._act(key)

    def enter(self, line: str) -> None:
        """A whole line: the name or number asked for, a key, numbers from the list, or else a guess."""
        self._catch_up()
        line, self._note = " ".join(line[:_LONGEST_LINE].split()), ""
        if choice := self._completing:
            self._completing = None
            if line not in ("", "."):
                named, numbered = replace(choice.action, players=(line,)), replace(choice.action, value=line)
                self._game_loop.submit(named if choice.takes == "name" else numbered)
            return
        if (choice := self._awaiting_number) and line.isdecimal():
            self._game_loop.submit(replace(choice.action, value=line))
            return
        is_key = len(line) < 2 or line[0].isdecimal()
        if is_key and self._act(_LINE_KEYS.get(line, line.lower())):
            return
        if line and not self._game_loop.type(line):
            self._note = self._text(
                f"terminal.{'wrong' if self._snapshot.guessable else 'unknown'}", text=line
            )

    def _bounces(self, key: str) -> bool:
        """The key that hides a secret, held or struck twice, must not show the next player's."""
        if key not in (ENTER, FORWARD, "v"):
            return False
        bounced = self._handing_over and self._clock() - self._hidden_at < _BOUNCE_SECONDS
        if bounced or self._peek.showing:
            self._hidden_at = self._clock()
        return bounced

    @property
    def _typing(self) -> bool:
        """It lasts past the bell, or the rest of a word would act as keys."""
        return bool(self._completing or self._typed or self._types_guesses)

    @property
    def _handing_over(self) -> bool:
        return bool(self._peek.player and not self._peek.showing)

    @property
    def _passing_round(self) -> bool:
        return bool(self._peek.player) and self._snapshot.view.secrets == "each"

    @property
    def _numbered(self) -> Listed:
        if self._in_menu:
            return self._layout.menu
        if self._passing_round:
            return self._layout.own
        return Listed() if self._awaiting_number else self._layout.numbered

    @property
    def _awaiting_number(self) -> Choice | None:
        """With nothing else to pick from, digits are a printed card's number."""
        listed = [] if self._in_menu or self._passing_round else [*self._layout.numbered.choices.values()]
        return listed[0] if listed and all(choice.takes == "number" for choice in listed) else None

    @property
    def _takes_several(self) -> bool:
        return any(choice.combinable for choice in self._numbered.choices.values())

    @property
    def _numbers_need_enter(self) -> bool:
        if self._handing_over:
            return len(self._snapshot.view.holders) > 9
        return self._takes_several or self._numbered.long or bool(self._awaiting_number)

    def _catch_up(self) -> None:
        before, self._snapshot = self._snapshot, self._game_loop.snapshot()
        self._peek.follow(self._snapshot.view)
        choices = self._snapshot.choices + self._snapshot.system_choices
        self._layout = self._keys.lay_out(choices, self._snapshot.view, self._peek.player)
        self._in_menu &= bool(self._layout.menu.choices)
        if self._completing not in self._snapshot.choices:
            self._completing = None
        if before.view.phase != self._snapshot.view.phase:
            self._typed, self._note = self._typed if self._types_guesses else "", ""

    def _act(self, key: str) -> bool:
        """Returns whether the key means anything now."""
        keyed = self._layout.keyed
        key = (ENTER if ENTER in keyed else SPACE) if key == FORWARD else _SYNONYMS.get(key, key)
        if key == "b" and key not in keyed and ENTER in keyed and keyed[ENTER].action.name == "resume":
            key = ENTER
        if self._navigate(key) or self._pick(key.replace(",", " ").split()):
            return True
        if key == "q":
            self._game_loop.submit(Action("quit", value="yes"))
        elif key in keyed:
            self._take(keyed[key])
        elif key == "n" and self._snapshot.over and self._may_replay:
            self.wants_another = True
            self._game_loop.leave()
        else:
            return False
        return True

    def _navigate(self, key: str) -> bool:
        peek, view = self._peek, self._snapshot.view
        if key == ESCAPE and (self._in_menu or self._completing or self._passing_round):
            self._in_menu, self._completing = False, None
            peek.close()
        elif key == "m" and self._layout.menu.choices and not self._passing_round:
            self._in_menu = not self._in_menu
        elif key in ("v", ENTER) and self._handing_over:
            peek.show(peek.player)
        elif peek.player and (key in ("v", "e") or (key == ENTER and self._passing_round)):
            peek.pass_on(view)
        elif view.holders and (key == "v" or (key == "e" and self._game_loop.can_whisper)):
            peek.open(view, whispering=key == "e")
        elif key == "r" and peek.whispering:
            self._whispered = ""
        else:
            return False
        return True

    def _pick(self, numbers: list[str]) -> bool:
        holders = {str(number): name for number, name in enumerate(self._snapshot.view.holders, start=1)}
        choices = self._numbered.choices
        if not numbers or not set(numbers).issubset(holders if self._handing_over else choices):
            return False
        if self._handing_over:
            self._peek.player = holders[numbers[0]]
            return True
        first, *others = picked = [choices[number] for number in dict.fromkeys(numbers)]
        if others:
            if not all(choice.combinable for choice in picked):
                return False
            players = tuple(player for choice in picked for player in choice.action.players)
            first = replace(first, action=replace(first.action, players=players))
        self._take(first)
        return True

    def _take(self, choice: Choice) -> None:
        self._in_menu = False
        if choice.takes:
            self._completing = choice
        elif not self._late_keys.submit(choice.action):
            self._note = self._text("table.refused.too_late")

    def _whisper(self, cards: tuple[SecretCard, ...]) -> None:
        lines = [line for card in cards for line in card.lines]
        current = [line for line in lines if line.current] or lines
        text = " ".join(
            spelt_out(line, self._game_loop.setup.game, self._game_loop.catalogue) for line in current
        )
        if text != self._whispered:
            self._whispered = text
            self._game_loop.whisper(text)

    def _prompt(self) -> str:
        if self._completing:
            return self._text(f"terminal.give.{self._completing.takes}")
        if self._handing_over:
            return self._text("terminal.hand_over", player=self._peek.player)
        if not self._note and (choice := self._awaiting_number):
            return self._text("terminal.type_number", what=label_for(choice, self._game_loop.catalogue))
        if self._note or not self._takes_several:
            return self._note
        return self._text("terminal.several")

    def _offers(self) -> tuple[Offer, ...]:
        def own(key: str, wording: str, quiet: bool = False) -> Offer:
            return Offer(key, self._text(f"terminal.do.{wording}", player=self._peek.player), quiet)

        catalogue, snapshot = self._game_loop.catalogue, self._snapshot
        if self._completing:
            return (own(ESCAPE, "back"),)
        if self._handing_over:
            names = (Offer(str(n), name, True) for n, name in enumerate(snapshot.view.holders, start=1))
            return (own(ENTER, "show"), own(ESCAPE, "back"), *names)
        listed = self._numbered.choices
        offers = [Offer(number, label_for(listed[number], catalogue)) for number in sorted(listed, key=int)]
        if self._in_menu:
            return (*offers, own(ESCAPE, "back"))
        if self._passing_round:
            return (own(ENTER, "hide"), *offers)
        if snapshot.view.holders:
            offers.insert(0, own("v", "hide" if self._peek.player else f"peek_{snapshot.view.game}"))
            if self._game_loop.can_whisper and not self._peek.player:
                offers.append(own("e", "whisper"))
        if snapshot.over and self._may_replay and "n" not in self._layout.keyed:
            offers.append(own("n", "another"))
        for key, choice in self._layout.keyed.items():
            quiet = (
                choice.group == "ask" and not (key == "q" and snapshot.over)
            ) or choice.action.name == "sleep"
            offers.append(Offer(key, label_for(choice, catalogue), quiet))
        if self._layout.menu.choices:
            offers.append(own("m", "menu"))
        if snapshot.guessable or self._types_guesses:
            offers.append(own(TAB, "keys" if self._types_guesses else "type", quiet=True))
        return tuple(offers)
