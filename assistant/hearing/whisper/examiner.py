"""What a window holds: the phrases that its transcripts bring to mind are weighed against its sound."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from assistant.hearing.shortlist import OPENING_RESEMBLES, Transcripts
from assistant.hearing.whisper.panel import Panel, log_odds
from assistant.hearing.whisper.scoring import Query, Reading, forgiving
from assistant.hearing.windows import Window
from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import essential
from assistant.rules.evidence import UNSURE, YES, Hit, Phrase, Utterance

# Weighing costs, so only the phrases most like the transcript are weighed.
_MOST_ANSWERS, _MOST_OPENINGS, _MOST_COMMANDS = 7, 2, 6
_MOST_FORMS = 2
_WATCHED_SIMILAR = 0.7
# The smaller model garbles more, so alone it weighs openings that are less like its transcript.
_OPENING_RESEMBLES_ALONE = 0.56
_WAKE_RESEMBLES = 0.55
_COMMAND_FOLLOWS_WITHIN = 1.5
# What follows the wake word may be a single syllable, so a plain wake word vouches for it.
_WEAKEST_ORDER, _WAKE_VOUCHES = -1.5, 3.0
# Commands are listened for all evening, so they must be plainer than an answer.
_COMMAND_MARGIN = 2.0
# In seconds: a word that ends this close to a cut may not be over.
CUT_MARGIN, _GLIMPSE_MARGIN = 0.2, 0.05
# An ending this plain shows where its opening stops.
_FAIRLY_PLAIN = 1.0

# Under this score from the smaller model, the larger one is only asked if a transcript is very like it.
_HOPELESS, _VERY_LIKE = -3.8, 0.8


@dataclass(frozen=True)
class _Ask:
    phrase: Phrase
    query: Query
    reply: bool = False


@dataclass(frozen=True)
class Examined:
    """`woken` is the last wake word heard, whose command may come in the next window."""

    utterance: Utterance
    woken: Hit | None


class Examiner:
    def __init__(self, panel: Panel, language: Language) -> None:
        self._panel = panel
        self._language: Language = language
        self._wake = Phrase((LEXICONS[language].wake_word,), "command")

    def examine(
        self, window: Window, readings: Sequence[Reading], phrases: Sequence[Phrase], woken: Hit | None
    ) -> Examined:
        heard = Transcripts([reading.transcript.text for reading in readings], self._language)
        openings = self._opening_asks(heard, phrases)
        likely = {ask.phrase.forms[0]: ask.query.text for ask in openings if heard.holds(ask.query.text)}
        commands = [phrase for phrase in phrases if phrase.role == "command"]
        asks = [*openings, *self._answer_asks(heard, phrases, likely), *self._reply_asks(heard, commands)]
        if self._may_be_woken(heard, commands):
            asks.append(_Ask(self._wake, Query(self._wake.forms[0])))
        hits = self._weigh(window, readings, self._worth_asking(readings, heard, asks))
        for ask in asks:
            if ask.phrase in hits and _is_written(ask, heard):
                hits[ask.phrase] = replace(hits[ask.phrase], score=max(hits[ask.phrase].score, YES))
        hits |= _shortened_openings(hits.values())
        if (wake := hits.pop(self._wake, None)) and wake.score >= YES:
            woken = wake
            hits |= self._commands(window, readings, heard, commands, woken, after=self._wake.forms[0])
        elif woken and -0.1 <= window.speech_start - woken.end <= _COMMAND_FOLLOWS_WITHIN:
            hits |= self._commands(window, readings, heard, commands, woken)
        whole = (hit for hit in hits.values() if hit.score >= UNSURE - 2 and not _may_go_on(hit, window))
        text = readings[-1].transcript.text
        said = Utterance(window.speech_start, window.speech_end, text, tuple(whole), unfinished=window.cut)
        return Examined(said, woken)

    def _worth_asking(self, readings: Sequence[Reading], heard: Transcripts, asks: list[_Ask]) -> list[_Ask]:
        unlike = [ask for ask in asks if heard.resemblance(ask.query.text) < _VERY_LIKE]
        unlike = [ask for ask in unlike if ask.phrase.role != "opening"]
        findings = self._panel.weigh(readings[:1], [ask.query for ask in unlike])
        hopeless = {ask for ask, one in zip(unlike, findings, strict=True) if log_odds(one, 1) < _HOPELESS}
        return [ask for ask in asks if ask not in hopeless]

    def _weigh(self, window: Window, readings: Sequence[Reading], asks: Sequence[_Ask]) -> dict[Phrase, Hit]:
        hits: dict[Phrase, Hit] = {}
        for ask, finding in zip(asks, self._panel.weigh(readings, [ask.query for ask in asks]), strict=True):
            score = log_odds(forgiving(finding) if ask.phrase.role == "opening" else finding, len(readings))
            if ask.reply:
                # A reply is awaited, and may be a name whose phonemes espeak-ng gets wrong.
                score = max(score, log_odds(replace(finding, phoneme_terms=()), len(readings)))
            if ask.phrase not in hits or score > hits[ask.phrase].score:
                hit = Hit(ask.phrase, score, finding.start, finding.end, syllables=finding.syllables)
                hits[ask.phrase] = _within_the_speech(hit.later(window.start), window)
        return hits

    def _opening_asks(self, heard: Transcripts, phrases: Sequence[Phrase]) -> list[_Ask]:
        asks = []
        for phrase in phrases:
            if phrase.role == "opening":
                whole = [form for form in phrase.forms if heard.holds(form)]
                asks.append(_Ask(phrase, Query(whole[0] if whole else heard.ranked(phrase.forms)[0])))
        asks.sort(key=lambda ask: -heard.resemblance(ask.query.text))
        least = _OPENING_RESEMBLES_ALONE if self._panel.alone else OPENING_RESEMBLES
        return [ask for ask in asks[:_MOST_OPENINGS] if heard.resemblance(ask.query.text) >= least]

    def _answer_asks(self, heard: Transcripts, phrases: Sequence[Phrase], read: dict[str, str]) -> list[_Ask]:
        """`read` maps each opening that the window holds to the part of it that was heard."""
        due: list[tuple[float, _Ask]] = []
        for phrase in phrases:
            if phrase.role not in ("answer", "watched"):
                continue
            after = read.get(phrase.follows, "")
            for rank, form in enumerate(heard.ranked(phrase.forms)[:_MOST_FORMS]):
                core = essential(form, self._language)
                wanted = (phrase.role == "answer" or after) and (rank == 0 or form == phrase.forms[0])
                if wanted or heard.similarity(core) >= _WATCHED_SIMILAR:
                    urgency = heard.resemblance(core) + bool(after) - rank / 4
                    due.append((urgency, _Ask(phrase, Query(form, after))))
        return [ask for _, ask in sorted(due, key=lambda pair: -pair[0])[:_MOST_ANSWERS]]

    def _reply_asks(self, heard: Transcripts, commands: Sequence[Phrase]) -> list[_Ask]:
        replies = {form: phrase for phrase in commands if not self._orders(phrase) for form in phrase.forms}
        replies.pop(self._wake.forms[0], None)
        likeliest = heard.ranked(list(replies))[:_MOST_COMMANDS]
        return [_Ask(replies[form], Query(form), reply=True) for form in likeliest]

    def _may_be_woken(self, heard: Transcripts, commands: Sequence[Phrase]) -> bool:
        """Whisper may leave the wake word out, as if it were a speaker's label in subtitles."""
        orders = [order for phrase in commands for order in self._orders(phrase)]
        return bool(orders) and (
            heard.resemblance(self._wake.forms[0]) >= _WAKE_RESEMBLES or any(map(heard.starts_with, orders))
        )

    def _orders(self, phrase: Phrase) -> list[str]:
        """What follows the wake word, in each of a command's forms."""
        lead = f"{self._wake.forms[0]}, "
        return [form.removeprefix(lead) for form in phrase.forms if form.startswith(lead)]

    def _commands(
        self,
        window: Window,
        readings: Sequence[Reading],
        heard: Transcripts,
        commands: Sequence[Phrase],
        wake: Hit,
        after: str = "",
    ) -> dict[Phrase, Hit]:
        """Commands are weighed only after the wake word, which may have ended the previous window."""
        orders = {order: phrase for phrase in commands for order in self._orders(phrase)}
        likeliest = heard.ranked(list(orders), lead=after)[:_MOST_COMMANDS]
        hits = self._weigh(
            window, readings, [_Ask(orders[order], Query(order, after)) for order in likeliest]
        )
        joined = {
            phrase: Hit(
                phrase, hit.score + min(wake.score, _WAKE_VOUCHES) - _COMMAND_MARGIN, wake.start, hit.end
            )
            for phrase, hit in hits.items()
            if hit.score >= _WEAKEST_ORDER and not hit.within(wake.start, wake.end)
        }
        # A command that starts with a name has no fixed words to weigh.
        bare = (phrase for phrase in commands if self._wake.forms[0] in phrase.forms and phrase not in joined)
        return joined | {phrase: replace(wake, phrase=phrase, score=min(wake.score, YES)) for phrase in bare}


def _within_the_speech(hit: Hit, window: Window) -> Hit:
    start = min(max(hit.start, window.speech_start), window.speech_end - 0.02)
    return replace(hit, start=start, end=max(min(hit.end, window.speech_end), start + 0.02))


def _is_written(ask: _Ask, heard: Transcripts) -> bool:
    """An opening may be misread, and "oui" is too likely in silence to gain by being weighed."""
    if ask.phrase.role == "opening":
        return heard.holds(ask.query.text)
    return ask.phrase.role != "answer" and heard.vouches_for(ask.query.text)


def _shortened_openings(hits: Collection[Hit]) -> dict[Phrase, Hit]:
    """An opening's last word is stretched over whatever follows it. Its ending shows where it stops."""
    return {
        opening.phrase: replace(opening, end=ending.start, syllables=())
        for opening in hits
        for ending in hits
        if ending.phrase.follows == opening.phrase.forms[0] and ending.score >= _FAIRLY_PLAIN
        if (opening.start + opening.end) / 2 < ending.start < opening.end
        if ending.within(opening.start, opening.end) or not (opening.syllables and ending.syllables)
    }


def _may_go_on(hit: Hit, window: Window) -> bool:
    """At a cut, "pois" may be the start of "poisson". The next window will tell."""
    at_the_cut = window.cut and hit.end > window.speech_end - (
        _GLIMPSE_MARGIN if window.glimpse else CUT_MARGIN
    )
    return at_the_cut and hit.phrase.role != "opening"
