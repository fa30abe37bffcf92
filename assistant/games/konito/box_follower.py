"""Follow a card from the box by ear. Each opening that is recognised becomes a target like any other.

An opening proves little, since sayings share them, so nothing is told to the game until an ending is heard.
"""

import math
from collections.abc import Iterator, MutableMapping, Sequence
from dataclasses import dataclass, replace

from assistant.games.konito.box_card import BoxCard, line_target
from assistant.games.konito.deck import level_name
from assistant.games.konito.numbers import MATCH, READING, RECOUNT
from assistant.games.konito.readings import Reading, readings_in
from assistant.games.konito.recounts import count_phrases, recount
from assistant.games.konito.rulings import RULINGS, KonitoRulings
from assistant.games.konito.sayings import known_sayings
from assistant.games.konito.shortlist import Shortlist
from assistant.games.konito.unknown_sayings import Exchange
from assistant.languages.language import Language
from assistant.referee.cases import Case
from assistant.referee.followers import Follower
from assistant.referee.moment import Moment
from assistant.referee.openings import opening_phrase
from assistant.referee.reactions import reply_phrases
from assistant.referee.understanding import vocabulary
from assistant.rules.actions import Action
from assistant.rules.evidence import YES, Hit, Phrase
from assistant.rules.listening import Listening

_READINGS_KEPT = 24


@dataclass
class _Line:
    """An opening that was read on a card. Once found, `rank` is how many had been found there before it."""

    id: str
    card: str
    reading: Reading
    rank: int | None = None

    def is_open(self, card: BoxCard) -> bool:
        return self.card == card.id and (self.rank is None or (card.count or 0) <= self.rank)


class BoxFollower(Follower):
    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self._lines: list[_Line] = []
        self._serial = 0
        self._exchange = Exchange(language)
        # The card and its count as last seen, and whether the next change in them was ruled by ear.
        self._seen: tuple[str, int | None] = ("", None)
        self._ruled = False
        self._heard_until = self._counted_at = 0.0

    def listening(self, listening: Listening) -> Listening:
        if not isinstance(card := listening.unseen, BoxCard):
            return listening
        targets = (line.reading.cuts[0].target(line.id) for line in self._open(card))
        return replace(listening, targets=(*listening.targets, *targets))

    def phrases(self, listening: Listening) -> Iterator[Phrase]:
        language = self.language
        if not isinstance(card := listening.unseen, BoxCard):
            return
        # Asked between turns too, so that both processes have read the sayings before a clock runs.
        known_sayings(language, card.own)
        yield Phrase((), "opening", repertoire=Shortlist(language, card.own))
        if card.id:
            yield from reply_phrases(language)
            for cut in (
                cut
                for line in self._open(card)
                for cut in line.reading.cuts[1 : int(MATCH["lasting_rivals"])]
            ):
                yield from (replace(one, role="watched") for one in RULINGS.phrases(cut.target(), language))
        elif card.count is not None:
            yield from count_phrases(card.count, language).values()

    def follow(self, moment: Moment, cases: MutableMapping[str, Case]) -> Moment:
        if not isinstance(card := moment.listening.unseen, BoxCard):
            return moment
        self._catch_up(card, moment)
        if not card.id or moment.typed:
            return replace(moment, listening=self.listening(moment.listening))
        self._exchange.add(moment)
        read = [
            line
            for reading in readings_in(moment, card, self._exchange)
            if (line := self._note(reading, card, moment))
        ]
        for line in read:
            cases.setdefault(line.id, Case(line.reading.cuts[0].start, is_open=False)).doubts.clear()
        for line in self._open(card):
            line.reading = line.reading.ranked(moment)
        listening = self.listening(moment.listening)
        hits = tuple(self._hits(moment, listening, card, read))
        return replace(moment, listening=listening, utterance=replace(moment.utterance, hits=hits))

    def amended(self, actions: list[Action], moment: Moment) -> list[Action]:
        if not isinstance(card := moment.listening.unseen, BoxCard):
            return actions
        if not card.id:
            timely = card.count is not None and moment.utterance.start < self._counted_at + RECOUNT["seconds"]
            return actions or (recount(card.count or 0, moment) if timely else [])
        lines = {line.id: line for line in self._lines}
        amended: list[Action] = []
        for action in actions:
            if line := lines.get(action.target):
                amended += self._on_a_line(action, line, card, moment, amended)
            else:
                # As a ruling, "Arbitre, trouvé" counts if it was said before the bell.
                amended.append(replace(action, name="found") if action.name == "answer" else action)
        if not amended and (yes := self._exchange.agreement(moment)):
            cells = None if card.on_it else self._exchange.as_written(yes)
            self.noted += [{"level": level_name(card.level, self.language), **cells}] if cells else []
            value, why = "noted" * bool(cells), "holder_said_yes"
            amended.append(Action("found", yes.start, line_target(card.id), value=value, why=why))
        for action in amended:
            if action.name == "found":
                self._settle(action, card, moment)
        return amended

    def _open(self, card: BoxCard) -> list[_Line]:
        return [line for line in self._lines if line.is_open(card)][-int(READING["most_open"]) :]

    def _catch_up(self, card: BoxCard, moment: Moment) -> None:
        """Keys, buttons and undo change the card too."""
        (last, count), now = self._seen, (card.id, card.count)
        if now != self._seen and not self._ruled:
            if card.id == last and (card.count or 0) > (count or 0):
                self._close_latest(card.id, count or 0, math.inf)
            self._exchange = Exchange(self.language, self._heard_until)
        for line in self._lines:
            if self._ruled and line.rank is None and line.reading.cuts[0].start >= self._exchange.since:
                # It was read in the same breath as the find that won the last card.
                line.card = card.id
            if line.is_open(card):
                line.rank = None
        if last and not card.id:
            self._counted_at = moment.utterance.start
        self._seen, self._ruled, self._heard_until = now, False, moment.utterance.end

    def _note(self, reading: Reading, card: BoxCard, moment: Moment) -> _Line | None:
        """The line whose opening is news: a new one, or one of which more has been read."""
        cut = reading.cuts[0]
        for line in reversed(self._lines):
            earlier = line.reading.cuts[0]
            same_words = cut.start < earlier.end and earlier.start < cut.end
            if not (same_words or reading.sounds & line.reading.sounds):
                continue
            if not line.is_open(card):
                # People repeat what has been settled, and tell the end of what was passed.
                if same_words or cut.heard.is_whole:
                    return None
            elif same_words:
                further = len(cut.row.opening) > len(earlier.row.opening) and cut.end > earlier.end
                further = further and not line.reading.is_answered(moment, earlier.end, cut.end)
                line.reading = reading if further else line.reading.narrowed(reading)
                return line if further else None
            elif cut.heard.is_whole:
                line.reading = line.reading.narrowed(reading)
                return None
            elif cut.row.opening == earlier.row.opening:
                return None
            elif reading.sounds <= line.reading.sounds:
                line.reading = reading
                return line
        # An answer may sound like the start of another saying.
        if any(line.reading.is_answered(moment, cut.start, cut.end) for line in self._open(card)):
            return None
        self._serial += 1
        self._lines = [*self._lines[-_READINGS_KEPT:], _Line(f"box{self._serial}", card.id, reading)]
        return self._lines[-1]

    def _hits(
        self, moment: Moment, listening: Listening, card: BoxCard, read: Sequence[_Line]
    ) -> Iterator[Hit]:
        """Without the openings that were not chosen, which would hide an ending."""
        language, utterance = self.language, moment.utterance
        openings = {opening_phrase(target.opening, language) for target in listening.targets}
        for line in read:
            cut = line.reading.cuts[0]
            phrase = opening_phrase(cut.row.opening, language)
            voice = utterance.voice if cut.end > utterance.end - READING["stop"] else None
            hit = moment.hit(phrase)
            hit = (
                hit if hit and hit.within(cut.start, cut.end) else Hit(phrase, YES, cut.start, cut.end, voice)
            )
            openings.discard(phrase)
            yield replace(hit, score=max(hit.score, YES))
        readings = {
            (phrase.forms, phrase.follows): line.reading
            for line in self._open(card)
            for phrase in RULINGS.phrases(line.reading.cuts[0].target(), language)
        }
        for hit in utterance.hits:
            if reading := readings.get((hit.phrase.forms, hit.phrase.follows)):
                cut = reading.cuts[0]
                if not (cut.stopped and hit.within(cut.start, cut.end)):
                    yield replace(hit, score=hit.score - reading.handicap)
            elif hit.phrase.role != "opening" or hit.phrase in openings:
                yield hit

    def _on_a_line(
        self, action: Action, line: _Line, card: BoxCard, moment: Moment, earlier: Sequence[Action]
    ) -> Iterator[Action]:
        """What rests on a doubtful opening is no foul, and is not named unless its ending was heard."""
        reading = line.reading
        row, sure = reading.cuts[0].row, reading.is_sure
        # Another saying takes a typed card out of the reader's hand, so it must be plain.
        plain = action.how == "heard" and len(reading.cuts[0].heard.saying.sound) >= READING["distinctive"]
        if action.name == "found" and (plain or not card.on_it):
            if reading.in_one_breath and any(one.name == "suspect" for one in earlier):
                return
            named = sure or not action.why.startswith("holder")
            line.rank = (card.count or 0) + sum(one.name == "found" for one in earlier)
            yield replace(action, target=line_target(card.id, row if named else None))
        elif action.name == "foul" and sure and not reading.arguable:
            yield replace(action, target=card.id)
        elif action.name in ("foul", "suspect") and (sure or action.value == "ending"):
            yield replace(action, name="suspect", target=line_target(card.id, row))

    def _settle(self, action: Action, card: BoxCard, moment: Moment) -> None:
        count = card.count or 0
        found = [line for line in self._lines if line.card == card.id and line.rank == count]
        found = found or self._close_latest(card.id, count, action.at)
        self._lines = [
            line
            for line in self._lines
            if line.rank is not None or line.reading.is_sure or line.reading.cuts[0].start > action.at
        ]
        rows = [line.reading.cuts[0].row for line in found] or card.on_it
        echoes = vocabulary((f"{row.opening} {row.ending}" for row in rows), self.language)
        said = moment.talk.place(action.at, action.at).clause.words
        ends = [*(word.end for word in said[:1]), *(line.reading.answered_until(moment) for line in found)]
        self._exchange = Exchange(self.language, max([action.at, *ends]), echoes)
        self._exchange.add(moment)
        self._ruled = True

    def _close_latest(self, card: str, rank: int, until: float) -> list[_Line]:
        """An expression was counted without being named: it was whatever had been read since the last."""
        since = self._exchange.since
        latest = [
            one for one in self._lines if one.card == card and since <= one.reading.cuts[0].end <= until
        ]
        for line in latest:
            line.rank = rank if line.rank is None else line.rank
        return latest


class BoxRulings(KonitoRulings):
    """Konito's rulings, for any cards."""

    def follower(self, language: Language) -> Follower:
        return BoxFollower(language)
