"""Inside a Konito turn: faces are drawn, and their expressions found, passed or given away."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from assistant.decks.cards import Face
from assistant.games.konito.records import Play, Turn
from assistant.languages.spelling import words
from assistant.rules.actions import Action, Choice
from assistant.rules.listening import Listening, Target
from assistant.rules.rules import Rules, Suspicion, breach
from assistant.rules.views import SecretCard


@dataclass
class PlayingFaces(Rules):
    """`pile` holds the unplayed faces. `play` is None while a printed face has yet to be named."""

    pile: tuple[Face, ...] = ()
    turn: Turn = field(default_factory=Turn)
    play: Play | None = None
    drawn: int = 0

    @abstractmethod
    def face_won(self) -> None:
        """Score it, which may end the turn."""

    @property
    def team(self) -> tuple[str, ...]:
        return self.sides[self.turn.side].players

    def _playable(self) -> Iterator[Face]:
        return (face for face in self.pile if self.setup.in_order or face.level == self.turn.level)

    def _play_of(self, face: Face) -> Play:
        return Play(f"{self.drawn}-{face.number}", face, self.now, ("",) * len(face.expressions))

    def draw(self) -> None:
        if self.setup.box:
            self.take(Face(0, self.turn.level or "easy", ()))
        elif (face := next(self._playable(), None)) is None:
            self.suspend_clock()
            self.enter("empty")
        elif not self.printed:
            self.take(face)

    def take(self, face: Face) -> None:
        self.play = self._play_of(face)
        self.drawn += 1
        self.pile = tuple(other for other in self.pile if other.number != face.number)

    def put_down(self, play: Play, outcome: str) -> None:
        self.turn = replace(self.turn, plays=(*self.turn.plays, replace(play, outcome=outcome)))
        self.play = None
        if outcome == "won":
            self.face_won()
        if self.phase == "turn" and self.clock and not self.clock.rung:
            self.draw()

    def on_reshuffle(self, action: Action) -> None:
        unplayed = {face.number for face in self.pile}
        played = [
            face
            for face in self.setup.deal.faces
            if face.number not in unplayed and (self.setup.in_order or face.level == self.turn.level)
        ]
        self.lot(f"reshuffle {self.drawn}").shuffle(played)
        fresh_in_mind = {play.face.number for play in self.turn.plays}
        self.pile += tuple(sorted(played, key=lambda face: face.number in fresh_in_mind))
        self.phase = "turn"
        self.tell("reshuffled")
        self.continue_clock()
        self.draw()

    def aim(self, action: Action) -> tuple[Play, int] | None:
        """The face and expression that a ruling is about, unless it is too late for it."""
        play = self.play
        if play is None or not self.in_time(action) or (not action.target and action.at < play.shown_at):
            return None
        index = play.aimed_at(action.target)
        return None if index is None else (play, index)

    def on_card(self, action: Action) -> None:
        face = next((face for face in self.setup.deal.faces if str(face.number) == action.value), None)
        if face is None:
            self.tell("refused", reason="no_such_card")
        elif self.play and face == self.play.face:
            self.tell("card_taken", number=face.number)
        elif face not in self.pile:
            self.tell("refused", reason="card_played")
        elif face not in self._playable():
            self.tell("refused", reason="wrong_colour", level=self.turn.level)
        else:
            if self.play:
                # The referee had mistaken the face.
                self.pile += (self.play.face,)
            self._recognise(face)

    def _recognise(self, face: Face) -> None:
        self.take(face)
        self.tell("card_taken", number=face.number)

    def on_opened(self, action: Action) -> None:
        if self.phase == "turn" and self.play is None and self.printed and self.in_time(action):
            for face in self._playable():
                if action.target == self._play_of(face).target(0):
                    self._recognise(face)
                    break
        if aim := self.aim(action):
            play, index = aim
            self.play = replace(play, last_opened=index, tried=play.tried or index == 0)

    def on_found(self, action: Action) -> None:
        if not (aim := self.aim(action)):
            return
        play, index = aim
        if play.hows:
            if play.hows[index]:
                return
            hows = (*play.hows[:index], action.how, *play.hows[index + 1 :])
            self.play = play = replace(play, hows=hows, tried=play.tried or index == 0)
            self.tell("found", answer=play.face.expressions[index].ending, how=action.how, last=all(hows))
            if action.how != "heard":
                # The caption shows an ending that perhaps nobody has said.
                self.disclose([play.saying(index)])
        if all(play.hows):
            self.put_down(play, "won")

    def on_guess(self, action: Action) -> None:
        allowed = self.turn.rule("guesses")
        if not allowed or not (aim := self.aim(action)):
            return
        play, index = aim
        if play.hows[index]:
            return
        self.play = play = replace(play, wrong_guesses=(*play.wrong_guesses, index))
        if play.wrong_guesses.count(index) >= int(allowed):
            self.tell("missed")
            self.put_down(play, "missed")
        else:
            self.tell("wrong_guess")

    def on_foul(self, action: Action) -> None:
        if aim := self.aim(action):
            play, _ = aim
            self.clear_suspicions(play.id)
            self.tell("foul", player=self.turn.reader, reason=breach(action), how=action.how)
            self.put_down(play, "foul")

    def on_suspect(self, action: Action) -> None:
        if not self.setup.box and (aim := self.aim(action)):
            play, index = aim
            ending, reason = play.face.expressions[index].ending, breach(action)
            self.suspect(Suspicion(play.id, self.turn.reader, ending, reason, action.since, action.at))

    def on_pass(self, action: Action) -> None:
        if self.turn.rule("no_pass") is not None or not (aim := self.aim(action)):
            return
        play, _ = aim
        waited = action.at - play.shown_at >= self.setup.options.konito.pass_after_seconds
        if play.tried or waited or self._deaf:
            self.tell("passed")
            self.put_down(play, "passed")
        else:
            # The opening may just have been missed, so asking again is enough.
            self.play = replace(play, tried=True)
            self.tell("try_first")

    @property
    def _deaf(self) -> bool:
        return self.setup.box or self.turn.rule("unheard") is not None

    def turn_choices(self) -> Iterator[Choice]:
        reader = (self.turn.reader,)
        if play := self.play:
            wording = "card_won" if self.setup.box else ""
            yield Choice(Action("found", target=play.id), seats=reader, wording=wording)
            if self.turn.rule("no_pass") is None:
                yield Choice(Action("pass", target=play.id), seats=reader)
            yield Choice(Action("foul", target=play.id))
            if self.turn.rule("guesses"):
                yield Choice(Action("guess", target=play.id))
        if self.printed and not (play and any(play.hows)):
            yield Choice(Action("card"), takes="number", seats=reader)

    def listening(self) -> Listening:
        if self.phase != "turn" or self._deaf:
            return Listening()
        if self.play is None:
            faces = self._playable() if self.printed else ()
            return Listening(tuple(_target(self._play_of(face), 0) for face in faces), self.turn.reader)
        return Listening(
            targets=tuple(_target(self.play, index) for index in range(len(self.play.hows))),
            holder=self.turn.reader,
            banned=self._banned(self.play.face),
            count_guesses=self.turn.rule("guesses") is not None,
        )

    def _banned(self, face: Face) -> tuple[str, ...]:
        """The words that the challenge denies the reader, but for those printed on the face."""
        if not (banned := self.turn.rule("ban")):
            return ()
        language = self.setup.language
        printed = {
            word for row in face.expressions for word in words(f"{row.opening} {row.ending}", language)
        }
        return tuple(word for word in banned.split("|") if not printed.issuperset(words(word, language)))

    def previewed(self) -> Face | None:
        """The face that the next reader may study before the clock starts."""
        return next(self._playable(), None) if self.phase == "ready" and not self.printed else None

    def secrets(self, player: str) -> tuple[SecretCard, ...]:
        if player != self.turn.reader or self.setup.box:
            return ()
        if self.play:
            return (SecretCard("face", self.play.lines(self.play.current), self.play.face.level),)
        if face := self.previewed():
            return (SecretCard("preview", self._play_of(face).lines(0), face.level),)
        return ()


def _target(play: Play, index: int) -> Target:
    row, found, lines = play.face.expressions[index], bool(play.hows[index]), (play.saying(index),)
    return Target(play.target(index), row.ending, row.also, row.opening, row.forbidden, found, lines=lines)
