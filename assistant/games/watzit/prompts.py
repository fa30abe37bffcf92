"""What a Watzit game asks, offers and shows in each of its phases."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from assistant.games.watzit.box import Boxed
from assistant.games.watzit.signs import Sign, text_of
from assistant.rules.actions import Action, Choice, Effect, Value
from assistant.rules.rules import Spotlight
from assistant.rules.setup import those_named
from assistant.rules.views import CardLine, SecretCard

_DEFAULTS = {
    "prepare": Action("start"),
    "drawing": Action("start"),
    "hurry": Action("start"),
    "ready": Action("start"),
    "finder": Action("finder"),
    "timer": Action("start"),
    "steal_ready": Action("start"),
    "review": Action("review", value="no"),
    "empty": Action("finish"),
}


@dataclass
class Watzit(Boxed):
    @abstractmethod
    def mode_rules(self) -> Iterator[str]:
        """The parts of the spoken rules that are this mode's own."""

    def default(self) -> Action | None:
        return _DEFAULTS.get(self.phase)

    def prompt(self) -> Effect:
        match self.phase:
            case "hands" if self.setup.box:
                return self.box_prompt()
            case "hands":
                hand = self.unnumbered()[0]
                question = "ask_spare" if hand.redrawing else "ask_hand"
                return self.effect(question, player=hand.drawer, tips=("hand",))
            case "prepare":
                return self._prepare_prompt()
            case "drawing":
                return self.effect("drawing", player=self.queue[0].drawer, tips=("finished",))
            case "hurry":
                seconds = self.clock.total if self.clock else 0
                others = self.has_finisher and not self.finalists
                return self.effect("hurry", seconds=seconds, others=others, tips=("all_finished",))
            case "ready":
                return self.ready_prompt()
            case "review":
                return self.review_prompt()
            case "empty":
                return self.effect("out_of_cards", game="watzit")
            case "over":
                return self.result()
        return self.guessing_prompt()

    @property
    def _may_redraw(self) -> bool:
        return not self.round and not self.finalists

    def _prepare_prompt(self) -> Effect:
        drawers = tuple(hand.drawer for hand in self.hands)
        pros = () if self.options.describe else those_named(drawers, self.options.pros)
        redraws = [choice.action for choice in self.redraw_choices() if self._may_redraw]
        return self.effect(
            "prepare",
            round=self.round + 1,
            finalists=tuple(side.public for side in self.sides if side.id in self.finalists),
            players=drawers,
            named=drawers != self.willing(self.players),
            pros=pros,
            cards="paper" if self.numbered_cards else "box" if self.setup.box else "dealt",
            player=redraws[0].players[0] if redraws else "",
            cost=self.options.redraw_cost,
            tips=("box_write",) * bool(self.setup.box and self.may_write()) + ("redraw",) * bool(redraws),
        )

    def ready_prompt(self) -> Effect:
        signs = self.next_signs()
        children = tuple(sign.drawer for sign in signs if sign.by_parts)
        return self.effect(
            "next_signs",
            players=tuple(sign.drawer for sign in signs),
            player=next((sign.drawer for sign in signs if not sign.by_parts), ""),
            count=len(signs),
            describe=self.options.describe,
            in_turn=self.describing_in_turn and len(signs) > 1,
            children=children,
            child=children[0] if children else "",
            match_point=self._is_match_point(signs),
            tips=(*self.turn_tips(signs), "start"),
        )

    def _is_match_point(self, signs: tuple[Sign, ...]) -> bool:
        """Whether this is the last turn, and the lead could still change."""
        best, *others = sorted((side.score for side in self.sides), reverse=True)
        last = self.round + 1 == self.options.rounds and signs == self.queue and not self.finalists
        return last and bool(others) and best - others[0] <= self.options.drawer_points * len(signs)

    def turn_tips(self, signs: tuple[Sign, ...]) -> Iterator[str]:
        several = "s" * (len(signs) > 1 and not self.describing_in_turn)
        unknown = (sign for sign in signs if not sign.lines)
        yield from {f"box_{'part' if sign.by_parts else 'sign'}{several}": None for sign in unknown}

    def choices(self) -> Iterator[Choice]:
        match self.phase:
            case "hands" if not self.setup.box:
                yield from self.number_choices()
            case "prepare":
                yield Choice(Action("start"))
                if self._may_redraw:
                    yield from self.redraw_choices()
            case "drawing":
                for sign in self.queue:
                    yield Choice(Action("finished", players=(sign.drawer,)), seats=self.holders(sign.drawer))
            case "hurry":
                yield Choice(Action("start"), wording="all_finished")
            case "ready":
                yield Choice(Action("start"), seats=tuple(sign.drawer for sign in self.next_signs()))
            case "guessing":
                yield from self.guessing_choices()
            case "finder":
                yield from self.finder_choices()
            case "review":
                yield from self.review_choices()
            case "empty":
                yield Choice(Action("reshuffle"), reply=True)
                yield Choice(Action("finish"), reply=True)
        if self.setup.box:
            yield from self.box_choices()
        yield from self.correction_choices()
        if not self.in_tie_break:
            yield from self.bonus_choices()
        if self.phase in ("hands", "prepare", "ready"):
            if self.finalists:
                yield Choice(Action("finish"), "manage")
            else:
                yield from self.seating_choices()
                yield from self.opting_choices("describing" if self.options.describe else "drawing")

    def secrets(self, player: str) -> tuple[SecretCard, ...]:
        if self.phase in ("hands", "prepare"):
            return tuple(self.hand_cards(player))
        return tuple(
            SecretCard("sign", (CardLine("", text_of(sign.lines), current=True),))
            for sign in (*self.shown, *self.queue)
            if sign.lines and not sign.outcome and player in self.holders(sign.drawer)
        )

    def spotlight(self) -> Spotlight:
        signs = self.next_signs() if self.phase == "ready" else self.on_show
        return Spotlight(
            playing=tuple(sign.side for sign in signs[:1]),
            player=signs[0].drawer if len(signs) == 1 else "",
            stage=self.round + 1,
            stages=self.options.rounds,
            recap=self.recap(),
            turn=self.turns_played + 1 if self.shown else 0,
            tie_break=self.in_tie_break,
        )

    def rulebook(self) -> Mapping[str, Value]:
        options = self.options
        parts = ["describe" if options.describe else "draw"]
        if self.has_finisher and not options.describe:
            parts.append("finisher" if options.finisher_points else "finisher_unpaid")
        elif not options.describe:
            parts.append("drawing_timer")
        parts += self.mode_rules()
        if self._may_redraw:
            parts.append("redraw")
        if self.present(*options.children):
            parts.append("child")
        if self.present(*options.pros) and not options.describe:
            parts.append("pro")
        return {"parts": tuple(parts), **options.model_dump()}
