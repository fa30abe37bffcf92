"""The course of a Konito game, from one turn to the next and to its end."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from assistant.games.konito.next_turn import BEFORE_A_TURN, Preparing
from assistant.games.konito.records import Turn, won_cards
from assistant.rules.actions import Action, Choice, Effect, Value
from assistant.rules.rules import Spotlight
from assistant.rules.sides import Side, two_teams

_DEFAULTS = {
    "colour": Action("colour", value="easy"),
    "symbol": Action("symbol", value="no"),
    "call": Action("call", value="1"),
    "ready": Action("start"),
    "empty": Action("finish"),
    "review": Action("review", value="no"),
}


@dataclass
class Konito(Preparing):
    def ended(self) -> bool:
        """Whether the scores end the game, however many turns are left."""
        return False

    def planned_turns(self) -> int:
        """0 if the game has no set length."""
        return self.setup.turns or 0

    def make_sides(self) -> tuple[Side, ...]:
        return two_teams(self.setup)

    def winning_sides(self) -> tuple[int, ...]:
        return self.leaders()

    def result(self) -> Effect:
        return self.game_over("win" if len(self.winners) == 1 else "tie")

    def reached_goal(self) -> bool:
        """Whether play stops now, without waiting for the bell."""
        return False

    def standing(self, turn: Turn) -> Mapping[str, Value]:
        """What the end of this turn should tell beside the scores."""
        return {}

    def begin(self) -> None:
        self.sides, self.pile = self.make_sides(), self.setup.deal.faces
        no_mime = self.setup.options.spoken_clues_only and self.setup.mode != "quiz"
        self.tell("game_started", game="konito", sides=self.scores, spoken_clues_only=no_mime, tips=("ask",))
        named = self.present(self.setup.options.konito.first_reader)
        self.line_up(named[0] if named else self.lot("reader").choice(self.setup.players))

    def _is_over(self) -> bool:
        return self.cut_short or self.ended() or 0 < self.planned_turns() <= len(self.played)

    def carry_on(self) -> None:
        if self._is_over():
            self.winners = self.winning_sides()
            self.enter("over")
        else:
            self.winners = ()
            self.prepare((self.played[-1].side + 1) % len(self.sides))

    def corrected(self) -> None:
        # With two teams, the coming turn does not depend on the one corrected.
        if self.phase == "over" or len(self.sides) == 1 or self.ended():
            self.carry_on()

    def moved(self) -> None:
        if self.reached_goal():
            self.note_scores()
            self.close_turn()
            self.carry_on()
        else:
            self.ask_what_is_missing()

    def on_start(self, action: Action) -> None:
        reader = self.turn.reader
        self.readers = tuple(sorted(self.readers, key=lambda player: player == reader))
        self.note_scores()
        seconds = float(self.turn.rule("clock") or self.setup.options.konito.turn_seconds)
        # With no reader, it is the referee who speaks, and its time is not the players'.
        self.start_clock(seconds, (reader,) if reader else self.team, patient=not reader)
        self.phase = "turn"
        self.tell("turn_started", **self._turn_fields())
        self.draw()

    def face_won(self) -> None:
        self.rescore("face", "point")
        if self.reached_goal():
            self.end_turn()

    def time_out(self) -> None:
        self.end_turn()

    def on_finish(self, action: Action) -> None:
        if self.phase == "over":
            return
        self.cut_short = True
        if self.phase in ("turn", "empty"):
            self.end_turn()
        else:
            self.suspicions = ()
            self.review()

    def close_turn(self) -> Turn:
        turn = replace(self.turn, plays=(*self.turn.plays, self.play)) if self.play else self.turn
        self.played += (replace(turn, held_before=won_cards(self.played, turn.side)),)
        # The recap shows each face whole.
        self.disclose(play.saying(index) for play in turn.plays for index in range(len(play.hows)))
        self.turn, self.play = Turn(turn.side), None
        return turn

    def end_turn(self) -> None:
        turn = self.close_turn()
        plays = self.last_plays()
        assumed: tuple[Value, ...] = tuple(
            {"card": number, "answer": line.answer}
            for number, play in plays
            for line in play.lines()
            if play.outcome == "won" and line.how == "assumed"
        )
        final = self._is_over()
        fields: Mapping[str, Value] = {
            "game": "konito",
            "side": self.sides[turn.side].public,
            "reader": turn.reader,
            "won": len(turn.won),
            "cards": tuple({"number": number, "outcome": play.outcome} for number, play in plays),
            "assumed": assumed,
            "scores": self.scores,
            "final": final,
            "tips": ("recap",) if plays and not final else (),
        }
        self.tell("turn_over", **{**fields, **self.standing(turn)})
        self.review()

    def admit(self, player: str) -> None:
        self.readers += (player,)
        self.seat(player)

    def dismiss(self, player: str) -> None:
        self.unseat(player)
        self.readers = tuple(name for name in self.readers if name != player)
        self.turn = replace(self.turn, reader=self.next_reader(self.turn.side))
        self.enter(self.phase)

    def _turn_fields(self) -> Mapping[str, Value]:
        turn = self.turn
        return {"side": self.sides[turn.side].public, "reader": turn.reader, "level": turn.level or ""}

    def prompt(self) -> Effect:
        fields = self._turn_fields()
        match self.phase:
            case "over":
                return self.result()
            case "review":
                return self.review_prompt()
            case "empty":
                return self.effect("out_of_cards", game="konito")
            case "turn":
                challenge = self.turn.challenge.text if self.turn.challenge else ""
                named = self.play or not self.printed
                return self.effect("reading" if named else "which_face", text=challenge, **fields)
            case "ready":
                stage, tips = len(self.played) + 1, (*self.turn_tips(), "start")
                return self.effect("next_turn", turn=stage, turns=self.planned_turns(), tips=tips, **fields)
        opponents = self.sides[self.turn.side - 1].public
        return self.effect(f"ask_{self.phase}", callers=opponents, mode=self.setup.mode, **fields)

    def turn_tips(self) -> Iterator[str]:
        if self.printed:
            yield "printed_face"
        yield "box_card" if self.setup.box else "reading"

    def default(self) -> Action | None:
        return _DEFAULTS.get(self.phase)

    def choices(self) -> Iterator[Choice]:
        match self.phase:
            case "turn":
                yield from self.turn_choices()
            case "review":
                yield from self.review_choices()
            case "empty":
                yield Choice(Action("reshuffle"), reply=True)
                yield Choice(Action("finish"), reply=True)
        yield from self.preparing_choices()
        yield from self.correction_choices()
        if self.phase in BEFORE_A_TURN:
            yield from self.seating_choices()

    def spotlight(self) -> Spotlight:
        turn = self.turn
        if self.phase in ("over", "review"):
            return Spotlight((), "", len(self.played), self.planned_turns(), self.recap())
        return Spotlight(
            playing=(turn.side,),
            player=turn.reader,
            stage=len(self.played) + 1,
            stages=self.planned_turns(),
            recap=self.recap(),
            level=turn.level or "",
            challenge=turn.challenge.text if turn.challenge else "",
            turn=0 if self.phase in BEFORE_A_TURN else len(self.played) + 1,
        )

    def rulebook(self) -> Mapping[str, Value]:
        options = self.setup.options.konito
        return {
            "parts": tuple(self.rule_parts()),
            "seconds": options.turn_seconds,
            "faces": options.coop_faces_to_win if len(self.sides) == 1 else options.faces_to_win,
            "reds": options.red_faces_to_stop,
            "turns": self.planned_turns(),
        }

    def rule_parts(self) -> Iterator[str]:
        yield "reading"
        yield "spoken_clues" if self.setup.options.spoken_clues_only else "clues"
        yield "box" if self.setup.box else "printed" if self.printed else "face"
