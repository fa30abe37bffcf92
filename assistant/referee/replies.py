"""Which of the replies to the referee's question was given."""

from collections.abc import Sequence

from assistant.languages.everyday import everyday
from assistant.languages.matching import find
from assistant.languages.spelling import words
from assistant.referee.moment import Moment
from assistant.referee.numbers import TALK
from assistant.referee.spoken import Spoken
from assistant.rules.evidence import Hit

# "Oui" answers a question when it is about all that was said, and not in the middle of a story.
_WORDS_AROUND_A_REPLY = 3


def ranked_replies(moment: Moment, hits: Sequence[tuple[Hit, Spoken]]) -> list[tuple[Hit, Spoken]]:
    """Those that the transcript holds come first, and of those the last said, as in "oui mais non"."""
    transcript, language = moment.utterance.transcript, moment.language
    said, ranked = words(transcript, language), []
    for hit, one in hits:
        matches = [match for form in hit.phrase.forms if (match := find(form, transcript, language)).certain]
        meant = [match for match in matches if not everyday(language).negations.ends(said[: match.first])]
        if meant or not matches:
            ranked.append((max(((one.last, -one.first) for one in meant), default=(-1, 0)), (hit, one)))
    return [pair for _, pair in sorted(ranked, key=lambda entry: entry[0], reverse=True)]


def combined(ranked: Sequence[tuple[Hit, Spoken]]) -> list[tuple[Hit, Spoken]]:
    """The first, or all that can be combined with it, as they were said. Two cannot lie in one sound."""
    if not ranked[0][1].choice.combinable:
        return [ranked[0]]
    taken: list[tuple[Hit, Spoken]] = []
    for hit, one in ranked:
        if one.choice.combinable and not any(hit.within(other.start, other.end) for other, _ in taken):
            taken.append((hit, one))
    return sorted(taken, key=lambda pair: pair[0].start)


def is_other_talk(moment: Moment, best: Hit, taken: Sequence[Spoken]) -> bool:
    """An engine may write a whole sentence for one word, so the time that it took counts too."""
    utterance, language = moment.utterance, moment.language
    longest = sum(max(len(words(text, language)) for text in one.phrases) + 1 for one in taken)
    spare = utterance.end - utterance.start - (best.end - best.start)
    wordy = len(set(words(utterance.transcript, language))) >= longest + _WORDS_AROUND_A_REPLY
    return wordy and (moment.typed or spare > TALK["misheard_seconds"])
