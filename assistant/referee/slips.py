"""Catch the holder of a secret who uses a word of its family, spells it, or says a banned word."""

from assistant.languages.bold import bold_words
from assistant.languages.families import same_root
from assistant.languages.language import Language
from assistant.languages.matching import find
from assistant.languages.spelling import content_words, words
from assistant.referee import wanted
from assistant.referee.cases import Case
from assistant.referee.voices import Voices
from assistant.rules.actions import Action
from assistant.rules.evidence import Hit, Phrase, Utterance
from assistant.rules.listening import Listening, Target

# A foul needs a plain word in a voice that is surely theirs; a suspicion needs less of both.
_PLAIN_WORD = 3.0
_SURELY_THEM, _PROBABLY_THEM = 3.0, 1.0
_SPELLING_SECONDS, _LIKE_THE_LETTERS = 5.0, 0.7


def watched(target: Target, listening: Listening, language: Language) -> list[wanted.Breach]:
    banned = [wanted.Breach("banned", Phrase(listening.banned, "watched"))] if listening.banned else []
    return [*wanted.breaches(target, language), *banned]


def rule(
    utterance: Utterance, target: Target, listening: Listening, case: Case, voices: Voices, language: Language
) -> list[Action]:
    holder = target.holder or listening.holder
    drawn = bool(bold_words(target.answer))
    kinds = {breach.phrase: breach.kind for breach in watched(target, listening, language)}
    if drawn:
        kinds |= dict.fromkeys(wanted.required_words(target, language), "ending")
    slips = [(hit, kinds[hit.phrase]) for hit in utterance.hits if hit.phrase in kinds and hit.score >= 1]
    if relative := _relative(utterance, target, listening, language):
        slips.append((relative, "root"))
    if letters := _slowly_spelt(utterance, target, case, language):
        slips.append((letters, "spelt"))
    for hit, kind in slips:
        # One word says little about a voice, and the sentence around it says more.
        odds = [voices.odds(holder, voice) for voice in (hit.voice, utterance.voice)]
        if not case.is_fresh(hit) or _is_read_out(hit, utterance) or None in odds:
            continue
        word, sentence = (value or 0 for value in odds)
        if word < -1 or max(word, sentence) < _PROBABLY_THEM:
            continue
        certain = hit.score >= _PLAIN_WORD and word >= 0 and sentence >= _SURELY_THEM
        # Over a drawing, everybody shouts the bold words, so a voice print is not proof enough.
        certain &= listening.describing or not drawn
        if certain or not case.suspected:
            case.suspected = True
            if certain:
                case.close(hit.end)
            name = "foul" if certain else "suspect"
            return [Action(name, hit.end, target.id, value=kind, how="heard", since=utterance.start)]
    return []


def _is_read_out(hit: Hit, utterance: Utterance) -> bool:
    return any(
        other.phrase.role == "opening" and hit.within(other.start, other.end) for other in utterance.hits
    )


def _slowly_spelt(utterance: Utterance, target: Target, case: Case, language: Language) -> Hit | None:
    """Letters said one by one come in as many utterances, which no engine weighs together."""
    earlier = (one for one in case.lately if one.end <= utterance.start < one.start + _SPELLING_SECONDS)
    case.lately = [*earlier, utterance]
    said = " ".join(" ".join(dict.fromkeys(words(one.transcript, language))) for one in case.lately)
    for breach in wanted.breaches(target, language):
        for form in breach.phrase.forms if breach.kind == "spelt" and len(case.lately) > 1 else ():
            match = find(form, said, language)
            if match.similarity >= _LIKE_THE_LETTERS and match.last - match.first >= 2:
                return Hit(breach.phrase, 1.0, utterance.start, utterance.end, utterance.voice)
    return None


def _relative(utterance: Utterance, target: Target, listening: Listening, language: Language) -> Hit | None:
    """A word that shares a stem with a hidden one. Stems mislead, so it is only ever a suspicion."""
    printed = " ".join(f"{other.opening} {other.answer}" for other in listening.targets)
    for word in content_words(utterance.transcript, language):
        related = any(same_root(word, hidden, language) for hidden in wanted.hidden_words(target, language))
        if related and not find(word, printed, language).certain:
            return Hit(Phrase((word,), "watched"), 1.0, utterance.start, utterance.end, utterance.voice)
    return None
