"""A game as JSON, field by named field. Nothing here is handed a secret."""

from collections.abc import Sequence
from typing import TypeAlias

from assistant.announcer.buttons import naming_buttons
from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import label_for, phrases_for
from assistant.announcer.sentences import Writer
from assistant.announcer.wording import announce, side_name
from assistant.rules.views import CardLine, ClockView, RecapItem, SideView
from assistant.runtime.recognition import Hearing
from assistant.runtime.updates import Snapshot
from assistant.ui.web.presses import Offer
from assistant.ui.web.shown_game import ShownGame

Json: TypeAlias = dict[str, object]


def game_view(shown_game: ShownGame, snapshot: Snapshot, own_url: str) -> Json:
    """What the loudspeaker could say. A notice of `own_url` is for the terminal alone."""
    game_loop, view = shown_game.game_loop, snapshot.view
    catalogue = game_loop.catalogue
    return {
        "id": shown_game.stamp(),
        "game": view.game,
        "mode": view.mode,
        "phase": view.phase,
        "secrets": view.secrets,
        "moment": view.moment,
        "over": snapshot.over,
        "live": shown_game.live,
        "prompt": _prompt(snapshot, catalogue),
        "player": view.player,
        "turn": view.turn,
        "printed": game_loop.setup.options.printed,
        "stage": view.stage,
        "stages": view.stages,
        "level": view.level,
        "challenge": view.challenge,
        "clock": clock_view(view.clock),
        "sides": [_side(side, catalogue) for side in view.sides],
        "recap": [_recap_item(item) for item in view.recap],
        "holders": view.holders,
        "tie_break": view.tie_break,
        "awards": list(Writer(catalogue, "normal").awards(view.prompt.fields)),
        "hearing": hearing_of(snapshot),
        "speaks": game_loop.audio_io.speaker.speaks and game_loop.audio_io.output.audible,
        "fetching": snapshot.fetching,
        "speaking": snapshot.speaking,
        "captions": [
            {"number": number, "text": caption.text, "spoken": caption.spoken, "kind": caption.kind}
            for number, caption in shown_game.captions
            if own_url not in caption.text
        ],
    }


def _prompt(snapshot: Snapshot, catalogue: Catalogue) -> str:
    """The question that stands. At the end, the podium shows the scores, so they are left out."""
    prompt = snapshot.view.prompt
    asked = {choice.action.name for choice in snapshot.choices if choice.reply}
    if snapshot.question:
        return snapshot.question
    if "quit" in asked:
        return catalogue.text("say.confirm_quit")
    if "join" in asked:
        return catalogue.text("say.confirm_join", players=snapshot.choices[0].action.players[0])
    if snapshot.over and prompt.fields["result"] in ("win", "tie"):
        winners = [
            side_name(side.team, side.players, catalogue) for side in snapshot.view.sides if side.winner
        ]
        return catalogue.text(f"table.end.{prompt.fields['result']}", winners=catalogue.join(winners))
    text = announce(prompt, catalogue, "brief").text
    return naming_buttons(text, catalogue) if snapshot.hearing == Hearing.OFF else text


def hearing_of(snapshot: Snapshot) -> str:
    return "lost" if snapshot.trouble else "asleep" if snapshot.asleep else str(snapshot.hearing)


def clock_view(clock: ClockView | None) -> Json | None:
    if clock is None:
        return None
    return {"left": clock.left, "total": clock.total, "running": clock.running, "paused": clock.paused}


def button_view(offer: Offer, recap: Sequence[RecapItem], catalogue: Catalogue, settled: bool) -> Json:
    """`id` stays the same from card to card, so that a button keeps the focus."""
    choice, action = offer.choice, offer.choice.action
    corrected = next((item.number for item in recap if choice in item.corrections), 0)
    return {
        "id": "/".join([choice.wording or action.name, action.value, *action.players, str(corrected)]),
        "key": offer.key,
        "settled": settled,
        "name": action.name,
        "value": action.value,
        "label": label_for(choice, catalogue),
        "phrase": "" if choice.takes else next(iter(phrases_for(choice, catalogue)), ""),
        "group": "system" if offer.system else choice.group,
        "reply": choice.reply,
        "combinable": choice.combinable,
        "advances": choice.advances,
        "takes": choice.takes,
        "players": action.players,
        "seats": choice.seats,
        "corrects": corrected,
    }


def line_view(line: CardLine) -> Json:
    return {"opening": line.opening, "answer": line.answer, "how": line.how, "current": line.current}


def _side(side: SideView, catalogue: Catalogue) -> Json:
    name = side_name(side.team, side.players, catalogue)
    return {
        "name": name[:1].upper() + name[1:] if side.team else name,
        "team": side.team,
        "players": side.players,
        "score": side.score,
        "history": side.history,
        "playing": side.playing,
        "winner": side.winner,
    }


def _recap_item(item: RecapItem) -> Json:
    return {
        "number": item.number,
        "outcome": item.outcome,
        "player": item.player,
        "finders": item.finders,
        "lines": [line_view(line) for line in item.lines],
        "sets_next": item.sets_next,
    }
