"""One stream to cut into speech, made of the best microphone at each moment, and then who said what in it."""

from dataclasses import replace

import numpy as np

from assistant.audio.phones import PhoneSound
from assistant.audio.samples import RATE, Samples
from assistant.hearing.microphones import crosstalk, voices
from assistant.hearing.microphones.tracks import FRAMES_KEPT, HOP, Levels, Tracks
from assistant.hearing.microphones.turns import Turn, silent_rows, turns_in
from assistant.hearing.segmenter import Speech
from assistant.rules.evidence import TABLE

# The best stream stays with a microphone for the length of a word, unless another is this much more powerful.
_CHOSEN_EVERY = 3 * HOP
_CLEARLY, _HOLD_SECONDS = 2.0, 0.15
# In frames: the sound kept round a turn, and round each of its syllables when another voice is taken out.
_LEAD, _TAIL, _SYLLABLE_EDGE = 16, 10, 3


class MicrophoneChoice:
    """While no phone is heard it does nothing, and costs nothing."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._tracks: Tracks | None = None
        self._count = self._began = self._loudspeaker_until = 0
        self._best, self._everybody = TABLE, False
        self._powers: dict[str, float] = {}

    def best_stream(self, table: Samples, phones: PhoneSound) -> Samples:
        """Take the next block of every microphone."""
        if phones.by_player and self._tracks is None:
            self._tracks, self._began = Tracks(self._count), self._count
        self._count += len(table)
        self._everybody = phones.everybody
        if phones.loudspeaker:
            self._loudspeaker_until = self._count
        tracks = self._tracks
        if tracks is None:
            return table
        blocks = [table[:0]]
        for at in range(0, len(table), _CHOSEN_EVERY):
            part = slice(at, at + _CHOSEN_EVERY)
            tracks.add(table[part], phones[part].by_player)
            blocks.append(self._best_of(tracks, len(table[part]), phones.loudspeaker))
        if tracks.names == [TABLE]:
            self._tracks = None
        return np.concatenate(blocks)

    def split(self, speech: Speech) -> list[Speech]:
        """Each speaker's part of some speech of the best stream, from their own microphone."""
        found = self._speaking(speech)
        if found is None:
            return [speech]
        tracks, first, speaking = found
        if self._over_the_loudspeaker(speech):
            return [replace(speech, silent=_silent(tracks, first, speaking))]
        turns, settled = turns_in(speaking)
        turns = turns or [Turn(0, 0, speaking.shape[1])]
        return [
            replace(
                self._part(speech, turn, turns, settled, tracks, first),
                silent=_silent(tracks, first + turn.first, speaking[:, turn.first : turn.end]),
            )
            for turn in turns
        ]

    def named(self, speech: Speech) -> Speech:
        """For an engine that has already heard the best stream: the speech with its only speaker."""
        found = self._speaking(speech)
        if found is None:
            return speech
        tracks, _, speaking = found
        turns = turns_in(speaking)[0]
        if len(turns) == 1 and turns[0].sure and not self._over_the_loudspeaker(speech):
            return replace(speech, microphone=tracks.names[turns[0].row])
        return replace(speech, silent=_silent(*found))

    def _over_the_loudspeaker(self, speech: Speech) -> bool:
        """A phone beside it takes the referee's voice for its owner's. So it can clear, but not name."""
        return round(speech.speech_start * RATE) < self._loudspeaker_until

    def _best_of(self, tracks: Tracks, count: int, loudspeaker: bool) -> Samples:
        sounds = tracks.sound(tracks.end - count, tracks.end) * _factors(tracks)
        held = np.array([self._powers.get(name, 0.0) for name in tracks.names])
        powers = np.maximum(np.mean(sounds**2, axis=1), held * np.exp(-count / RATE / _HOLD_SECONDS))
        powers = np.nan_to_num(powers, nan=-1)
        self._powers = dict(zip(tracks.names, powers.tolist(), strict=True))
        before = tracks.names.index(self._best) if self._best in tracks.names else 0
        best = int(np.argmax(powers))
        if loudspeaker and powers[0] >= 0:
            best = 0
        elif powers[before] >= 0 and powers[best] <= _CLEARLY * powers[before]:
            best = before
        self._best = tracks.names[best]
        new, old = np.nan_to_num(sounds[[best, before]])
        return np.asarray(old + (new - old) * (np.arange(count, dtype=np.float32) / count))

    def _speaking(self, speech: Speech) -> tuple[Tracks, int, Levels] | None:
        """The first frame of the speech, and who speaks in each. None if the phones cannot tell."""
        tracks, start = self._tracks, round(speech.speech_start * RATE)
        if tracks is None or start < self._began:
            return None
        tracks.measure()
        first = max(round(speech.start * RATE) // HOP, tracks.frames - FRAMES_KEPT + voices.CONTEXT)
        since = max(first - voices.CONTEXT, self._began // HOP)
        first, levels = max(first, since), tracks.levels(since)
        if (~np.isnan(levels[:, :, 0])).any(axis=1).sum() < 2:
            return None
        speaking = voices.speaking(levels, tracks.room, tracks.gains, self._everybody)
        speaking = speaking[:, first - since : round(speech.end * RATE) // HOP - since]
        # What comes before it is the end of something else.
        speaking[:, : max(start // HOP - first - _SYLLABLE_EDGE, 0)] = 0
        return tracks, first, speaking

    def _part(
        self, speech: Speech, turn: Turn, turns: list[Turn], speaking: Levels, tracks: Tracks, origin: int
    ) -> Speech:
        count = speaking.shape[1]
        first, end = max(turn.first - _LEAD, 0), min(turn.end + _TAIL, count)
        # A name vouches only for its own turn.
        whole = len(turns) == 1 and not turn.sure
        if whole:
            first, end = 0, count
        sounds = tracks.sound((origin + first) * HOP, (origin + end) * HOP) * _factors(tracks)
        others = [one for one in turns if one.row != turn.row and one.first < end and first < one.end]
        rivals = sorted({one.row for one in others} - {0})
        row = turn.row or _best_for_the_phoneless(sounds, rivals)
        samples = np.nan_to_num(sounds[row])
        if others:
            own, rest = np.zeros(count), np.zeros(count)
            own[turn.first : turn.end] = speaking[turn.row, turn.first : turn.end]
            for one in others:
                rest[one.first : one.end + _TAIL] = 1
            near = np.lib.stride_tricks.sliding_window_view(
                np.pad(own, _SYLLABLE_EDGE), 2 * _SYLLABLE_EDGE + 1
            )
            present = np.maximum((2 * near.max(axis=1)).clip(0, 1) ** 2, 1 - rest)[first:end]
            taken_out = np.nan_to_num(sounds[[one for one in rivals if one != row]])
            samples = crosstalk.without(samples, taken_out, present)
        bounds = speech.speech_start, speech.speech_end
        if not whole:
            bounds = (origin + turn.first) * HOP / RATE, (origin + turn.end) * HOP / RATE
        return replace(
            speech,
            samples=samples.clip(-1, 1),
            start=(origin + first) * HOP / RATE,
            speech_start=bounds[0],
            speech_end=bounds[1],
            cut=speech.cut and turn.end > count - _TAIL,
            microphone=tracks.names[turn.row] if turn.sure else TABLE,
        )


def _silent(tracks: Tracks, first: int, speaking: Levels) -> frozenset[str]:
    """The owners who said nothing in these frames, of the phones that were heard throughout."""
    gaps = np.isnan(tracks.levels(first)[:, : speaking.shape[1], 0])
    return frozenset(tracks.names[row] for row in silent_rows(speaking) if not gaps[row].any())


def _factors(tracks: Tracks) -> Samples:
    return np.asarray(10 ** (-tracks.gains[:, None] / 20), np.float32)


def _best_for_the_phoneless(sounds: Samples, speaking_rows: list[int]) -> int:
    """The table's microphone, or else the loudest phone, if possible of somebody who is silent."""
    heard = ~np.isnan(sounds)
    if heard[0].mean() > 0.5:
        return 0
    powers = (np.nan_to_num(sounds) ** 2).sum(axis=1)
    return max(
        range(len(sounds)), key=lambda row: (bool(powers[row]) and row not in speaking_rows, powers[row])
    )
