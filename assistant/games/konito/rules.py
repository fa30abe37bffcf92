"""The course of a Konito game. It hands each action to its step, or to a part of the mode."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from assistant.games.konito import box_turns, next_turn, playing_faces, recap
from assistant.games.konito.next_turn import BEFORE_A_TURN
from assistant.games.konito.state import KonitoState
from assistant.games.konito.turn_end import end_turn
from assistant.rules.actions import Action, Choice, Effect, Value
from assistant.rules.listening import Listening
from assistant.rules.rules import Spotlight
from assistant.rules.views import SecretCard

_DEFAULTS = {
    "colour": Action("colour", value="easy"),
    "symbol": Action("symbol", value="no"),
    "call": Action("call", value="1"),
    "ready": Action("start"),
    "empty": Action("finish"),
    "review": Action("review", value="no"),
}


class Konito(KonitoState):
    on_first_reader = next_turn.on_first_reader
    on_colour = next_turn.on_colour
    on_symbol = next_turn.on_symbol
    on_call = next_turn.on_call
    on_move = next_turn.on_move
    reseated = next_turn.reseated
    on_length = box_turns.on_length
    on_recount = box_turns.on_recount
    on_keep_heard = box_turns.on_keep_heard
    on_reshuffle = playing_faces.reshuffle
    on_award = on_withdraw = recap.correct
    on_discard = recap.on_discard
    discard_seen = recap.discard_seen
    uphold = recap.uphold

    def _in_turn(self, action: Action) -> None:
        self.parts.reader.rule(self, action)

    on_card = on_opened = on_found = on_guess = on_foul = on_suspect = on_pass = on_hint = _in_turn
    on_answer = _in_turn

    def begin(self) -> None:
        self.pile = self.deal.faces
        self.take_seats(self.parts.sides(self.setup), self.options.non_readers * self.parts.reader.is_player)
        no_mime = self.setup.options.spoken_clues_only and self.parts.reader.is_player
        self.tell("game_started", game="konito", sides=self.scores, spoken_clues_only=no_mime, tips=("ask",))
        self.tell_who_only_guesses()
        named = self.present(self.options.first_reader)
        next_turn.line_up(self, named[0] if named else self.lot("reader").choice(self.setup.players))
        others = [
            choice.action.players[0] for choice in self.choices() if choice.action.name == "first_reader"
        ]
        if others and not (named or self.setup.unattended):
            welcome, *rest = self.told
            fields = {**welcome.fields, "player": others[0], "tips": ("ask", "first_reader")}
            self.told = (replace(welcome, fields=fields), *rest)

    def carry_on(self) -> None:
        if self.is_over:
            self.winners = self.parts.goal.winners(self)
            self.enter("over")
        else:
            self.winners = ()
            next_turn.prepare(self, self.side_after(self.played[-1].side))

    def on_start(self, action: Action) -> None:
        reader = self.turn.reader
        self.readers = tuple(sorted(self.readers, key=lambda player: player == reader))
        self.note_scores()
        seconds = float(self.turn.rule("clock") or self.options.turn_seconds)
        # With no reader, it is the referee who speaks, and its time is not the players'.
        self.start_clock(
            seconds, (reader,) if reader else self.side(self.turn.side).players, patient=not reader
        )
        self.phase = "turn"
        self.tell("turn_started", **self.turn_fields)
        playing_faces.draw(self)

    def next_alarm(self) -> float | None:
        alarms = super().next_alarm(), self.parts.reader.hint_alarm(self)
        return min((at for at in alarms if at is not None), default=None)

    def on_tick(self, action: Action) -> None:
        if action.at == self.parts.reader.hint_alarm(self):
            self._in_turn(replace(action, name="hint"))
        else:
            super().on_tick(action)

    def time_out(self) -> None:
        self.parts.reader.time_out(self)
        end_turn(self)

    def on_bonus(self, action: Action) -> None:
        super().on_bonus(action)
        if not recap.between_turns(self):
            if self.parts.goal.reached(self):
                end_turn(self)
        elif self.phase == "over" or self.parts.goal.ended(self):
            self.carry_on()

    def on_arrive(self, action: Action) -> None:
        self.arrived = int(action.value) - 1
        self.on_finish(action)

    def on_finish(self, action: Action) -> None:
        if self.phase == "over":
            return
        self.cut_short = True
        if self.phase in ("turn", "empty"):
            end_turn(self)
        else:
            self.suspicions = ()
            self.review()

    def admit(self, player: str) -> None:
        self.readers += (player,)
        self.seat(player)

    def dismiss(self, player: str) -> None:
        self.readers = tuple(name for name in self.readers if name != player)
        super().dismiss(player)

    def prompt(self) -> Effect:
        fields = self.turn_fields
        match self.phase:
            case "over":
                return self.parts.goal.result(self)
            case "review":
                return self.review_prompt()
            case "empty":
                return self.effect("out_of_cards", game="konito")
            case "turn":
                return self.parts.reader.prompt(self)
            case "ready":
                stage, tips = len(self.played) + 1, (*self.parts.reader.tips(self), "start")
                fields = {**fields, "to_go": self.parts.goal.match_point(self)}
                return self.effect("next_turn", turn=stage, turns=self.planned_turns, tips=tips, **fields)
        return self.effect(f"ask_{self.phase}", callers=self.callers.public, mode=self.setup.mode, **fields)

    def default(self) -> Action | None:
        return _DEFAULTS.get(self.phase)

    def choices(self) -> Iterator[Choice]:
        match self.phase:
            case "turn":
                yield from self.parts.reader.choices(self)
            case "review":
                yield from self.review_choices()
            case "empty":
                yield Choice(Action("reshuffle"), reply=True)
                yield Choice(Action("finish"), reply=True)
        yield from next_turn.preparing_choices(self)
        if self.setup.box:
            yield from box_turns.choices(self)
        yield from recap.correction_choices(self)
        yield from self.bonus_choices()
        if self.phase in BEFORE_A_TURN:
            yield from self.seating_choices()
            yield from self.opting_choices("reading") if self.turn.reader else ()
        yield from self.parts.goal.choices(self)

    def listening(self) -> Listening:
        return self.parts.reader.listening(self)

    def secrets(self, player: str) -> tuple[SecretCard, ...]:
        if player != self.turn.reader or self.setup.box:
            return ()
        if self.play:
            return (SecretCard("face", self.play.lines(self.play.current), self.play.face.level),)
        if face := self.previewed():
            return (SecretCard("preview", self.play_of(face).lines(0), face.level),)
        return ()

    def spotlight(self) -> Spotlight:
        turn = self.turn
        if self.phase in ("over", "review"):
            return Spotlight((), "", len(self.played), self.planned_turns, recap.recap(self))
        return Spotlight(
            playing=(turn.side,),
            player=turn.reader,
            stage=len(self.played) + 1,
            stages=self.planned_turns,
            recap=recap.recap(self),
            level=turn.level or "",
            challenge=turn.challenge.text if turn.challenge else "",
            turn=0 if self.phase in BEFORE_A_TURN else len(self.played) + 1,
            tie_break=self.parts.goal.tie_break(self),
        )

    def rulebook(self) -> Mapping[str, Value]:
        options, rivals = self.options, ("rivals",) * bool(self.parts.reader.is_player and self.sides[1:])
        return {
            "parts": (*self.parts.reader.rule_parts(self), *rivals, *self.parts.goal.rule_parts(self)),
            "seconds": options.turn_seconds,
            "faces": options.coop_faces_to_win if len(self.sides) == 1 else options.faces_to_win,
            "reds": options.red_faces_to_stop,
            "turns": self.planned_turns,
        }
