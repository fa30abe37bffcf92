"""Read an order from the words after the wake word: the command that accounts for the most of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import NamedTuple

from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import find, find_certain
from assistant.languages.names import spoken_name
from assistant.languages.sounds import sounds
from assistant.languages.spelling import words
from assistant.referee.everyday import Wordings, everyday, left_over
from assistant.referee.numbers import REPORTS
from assistant.referee.paraphrases import accounts_for, paraphrased
from assistant.referee.spoken import Spoken
from assistant.referee.talk import Place, Written, texts
from assistant.referee.understanding import other_words, vocabulary
from assistant.rules.listening import Listening

_TELLING_SOUNDS = 5


@dataclass(frozen=True)
class Order:
    """With no `command`, it is not on offer. `others` are the words of its clause that it leaves over."""

    command: Spoken | None
    wording: str
    end: float
    others: tuple[str, ...] = ()
    denied: bool = False
    named: tuple[str, ...] = ()


class _Rival(NamedTuple):
    name: str
    command: Spoken | None
    wordings: tuple[str, ...]
    cues: Wordings


def read_order(
    said: tuple[Written, ...], spoken: Sequence[Spoken], listening: Listening, language: Language
) -> Order | None:
    """Any order may name a player. A name is itself an order only when it is all that was said."""
    known = everyday(language)
    offered = {_key(one): one for one in spoken if not (one.choice.reply or one.choice.takes)}
    order = _best(said, offered, language)
    nameless, named = _without_names(said, listening, language)
    if not named:
        return order
    goes_on = len(left_over(texts(nameless), known.leads, known.hedges)) > 1
    if order and goes_on and order.wording == spoken_name(named[0], language):
        order = None
    if order and not order.others:
        return order
    theirs = (one for one in offered.values() if one.choice.action.players == named)
    offered |= {one.choice.wording or one.choice.action.name: one for one in theirs}
    return replace(better, named=named) if (better := _best(nameless, offered, language)) else order


def _key(spoken: Spoken) -> str:
    """That of its everyday wordings. Choices of one kind, as for each player, are told apart."""
    action, whom = spoken.choice.action, spoken.phrases[:1] if spoken.among else spoken.choice.action.players
    return " ".join(filter(None, (spoken.choice.wording or action.name, *whom, action.value)))


def _best(said: tuple[Written, ...], offered: Mapping[str, Spoken], language: Language) -> Order | None:
    if not said:
        return None
    rivals = list(_rivals(offered, language))
    order, freer = _word_for_word(said, rivals, language), _paraphrased(said, rivals, language)
    if order and freer:
        # "On est tous de retour" holds "retour", but more of "on est de retour".
        held, shared = (
            set(words(order.wording, language)),
            set(words(freer.wording, language)) & {*texts(said)},
        )
        return freer if order.others or held < shared else order
    return order or freer


def _rivals(offered: Mapping[str, Spoken], language: Language) -> Iterator[_Rival]:
    """Commands that are not on offer compete too: "on y va" must not pass for "on l'a"."""
    known, nothing = everyday(language), Wordings((), language)
    all_cues = {**known.cues, "": known.not_commands}
    for name in dict.fromkeys((*offered, *known.commands, "")):
        command, usual = offered.get(name), known.commands.get(name, nothing)
        wordings = (*filter(None, command.phrases if command else ()), *usual.texts)
        yield _Rival(name, command, wordings, all_cues.get(name, nothing))


def _paraphrased(said: tuple[Written, ...], rivals: Sequence[_Rival], language: Language) -> Order | None:
    """It must account for every word, and fit better than any other command on offer."""
    ranked = []
    for name, command, wordings, cues in rivals:
        every, heard = wordings + cues.texts, texts(said)
        if command and command.choice.action.players:
            heard = left_over(heard, everyday(language).stand_ins)
        fits = list(paraphrased(every, heard, language, report=name in REPORTS))
        if fits and accounts_for(every, heard, language):
            fit, wording = max(fits)
            ranked.append(((fit, bool(command)), Order(command, wording, said[-1].end)))
    ranked.sort(key=itemgetter(0), reverse=True)
    return ranked[0][1] if ranked and (len(ranked) == 1 or ranked[0][0] > ranked[1][0]) else None


def _word_for_word(said: tuple[Written, ...], rivals: Sequence[_Rival], language: Language) -> Order | None:
    known, ranked = everyday(language), []
    for _, command, wordings, cues in rivals:
        for wording, span, similarity in _held(wordings, cues, texts(said), language):
            place = Place(said[: span.start], said[span.start : span.stop], said[span.stop :])
            others = unexplained(place.before + place.after, wordings + cues.texts, language)
            clause = unexplained(place.before + place.clause.after, wordings + cues.texts, language)
            denied = any(known.negatives.spans(clause))
            # "Attends, on passe" is a pass: a hedge is only an order when there is no other.
            is_more_than_a_hedge = bool(left_over(words(wording, language), known.hedges))
            rank = (-len(others), is_more_than_a_hedge, similarity, len(wording), bool(command))
            order = Order(command, wording, place.inside[-1].end, tuple(clause), denied)
            ranked.append((rank, set(span), order))
    # "Attends" may be written "à temps", which also holds "temps".
    whole = [(rank, order) for rank, span, order in ranked if not any(span < other for _, other, _ in ranked)]
    return max(whole, key=lambda pair: pair[0], default=(None, None))[1]


def _without_names(
    said: tuple[Written, ...], listening: Listening, language: Language
) -> tuple[tuple[Written, ...], tuple[str, ...]]:
    """The words with each player's name replaced, as in "he got it", and the players who were named."""
    anybody, the_holder = everyday(language).stand_ins.texts
    named = []
    for player in sorted(listening.players, key=len, reverse=True):
        match = find(spoken_name(player, language), " ".join(texts(said)), language)
        if match.certain:
            word = replace(said[match.last], text=the_holder if player == listening.holder else anybody)
            said = (*said[: match.first], word, *said[match.last + 1 :])
            named.append(player)
    return said, tuple(named)


def _held(
    wordings: Sequence[str], cues: Wordings, said: list[str], language: Language
) -> Iterator[tuple[str, range, float]]:
    """A wording is found by its sound. A short cue must be written: "hein" sounds like "un"."""
    for wording in (*wordings, *(cue for cue in cues.texts if len(sounds(cue, language)) >= _TELLING_SOUNDS)):
        if match := find_certain(wording, " ".join(said), language):
            yield wording, range(match.first, match.last + 1), match.similarity
    for span in cues.spans(said):
        yield " ".join(said[span.start : span.stop]), span, 1.0


def unexplained(written: tuple[Written, ...], wordings: Sequence[str], language: Language) -> list[str]:
    known = everyday(language)
    expected = vocabulary((*wordings, *known.requests.texts, *LEXICONS[language].function_words), language)
    rest = left_over(texts(written), known.giving_up, known.hedges)
    # "Pas" is a small word, and is in some wordings, but only "je sais pas" and the like explain it.
    denials = [rest[rank] for span in known.negatives.spans(rest) for rank in span]
    return [*other_words(written, language, expected), *denials]
