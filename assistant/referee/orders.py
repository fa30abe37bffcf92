"""Read an order from the words after the wake word: a command's wording, or else what the sentence means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

from assistant.languages.everyday import everyday, left_over
from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import find_certain
from assistant.languages.names import spoken_name
from assistant.languages.spelling import words
from assistant.referee.intents import HOLDER, PLAYER, asked_for, knows
from assistant.referee.numbers import COSTLY
from assistant.referee.spoken import Spoken, wordings_of
from assistant.referee.talk import Place, Written, texts
from assistant.referee.understanding import other_words, vocabulary
from assistant.rules.listening import Listening

_BLANK = "x"


@dataclass(frozen=True)
class Order:
    """With no `command`, it is not on offer. Its words may be there and not be `meant`: "ne passe pas".

    `others` are the words of its clause that are neither its own nor small. It is `bare` if only hedges
    and articles came in that clause, and `whole` if nothing else was said at all. `respelt` is the sentence
    with the wording as it is written: "à temps" becomes "attends".
    """

    name: str
    command: Spoken | None
    end: float
    others: tuple[str, ...] = ()
    denied: bool = False
    inside_another: bool = False
    bare: bool = False
    whole: bool = False
    respelt: tuple[str, ...] = ()
    meant: bool = False
    named: tuple[str, ...] = ()


def read_order(
    said: tuple[Written, ...],
    spoken: Sequence[Spoken],
    listening: Listening,
    language: Language,
    sounded: Mapping[str, float],
    wary: bool,
) -> Order | None:
    """`sounded` has the score that the sound gave some commands, by name. If `wary`, it may be other talk."""
    if not said:
        return None
    offered = [one for one in spoken if not (one.choice.reply or one.choice.takes)]
    nameless, named = _without_names(said, listening, language)
    every = _held(said, nameless, named, offered, language)
    held = next((replace(one, named=named) for one in every if not one.inside_another), None)
    if held and (held.whole or _stands_alone(held, wary, language)):
        return replace(held, meant=True)
    command = asked_for(texts(nameless), named, offered, sounded, wary, language)
    if command is None and held and held.name in sounded and not named:
        command = asked_for(held.respelt, named, offered, sounded, wary, language)
    if command is None and held and held.bare:
        return replace(held, meant=True)
    if command is None or _is_ruled_out(command, every):
        # If the words that the sound heard are there, the transcript is no garble, and has the last word.
        return next((one for one in every if one.name in sounded), held)
    name = command.choice.action.name
    if held and held.command and held.name == name and held.command.choice.action.players in ((), named):
        return replace(held, meant=True)
    return Order(name, command, said[-1].end, meant=True, named=named)


def unexplained(written: tuple[Written, ...], wordings: Sequence[str], language: Language) -> list[str]:
    known = everyday(language)
    expected = vocabulary((*wordings, *known.requests.texts, *LEXICONS[language].function_words), language)
    rest = left_over(texts(written), known.giving_up, known.hedges)
    # "Pas" is a small word, and is in some wordings, but only "je sais pas" and the like explain it.
    denials = [rest[rank] for span in known.negatives.spans(rest) for rank in span]
    return [*other_words(written, language, expected), *denials]


def _without_names(
    said: tuple[Written, ...], listening: Listening, language: Language
) -> tuple[tuple[Written, ...], tuple[str, ...]]:
    """The words with each player's name replaced, and the players who were named, in that order."""
    named = {}
    for player in sorted(listening.players, key=len, reverse=True):
        # A word that stands for a name must not be heard as another.
        plain = " ".join(_BLANK if word in (PLAYER, HOLDER) else word for word in texts(said))
        if match := find_certain(spoken_name(player, language), plain, language):
            word = replace(said[match.last], text=HOLDER if player == listening.holder else PLAYER)
            said = (*said[: match.first], word, *said[match.last + 1 :])
            named[player] = word.start
    return said, tuple(sorted(named, key=named.__getitem__))


def _held(
    said: tuple[Written, ...],
    nameless: tuple[Written, ...],
    named: tuple[str, ...],
    offered: Sequence[Spoken],
    language: Language,
) -> list[Order]:
    """Each wording that was said, by the fewest words left over. A name is one only if it stands alone.

    Commands that are not on offer compete too: "on y va" must not pass for "on l'a".
    """
    known = everyday(language)
    alone = len(left_over(texts(nameless), known.leads, known.hedges)) == 1
    names = () if alone else [spoken_name(player, language) for player in named]
    unoffered = known.commands.keys() - {one.choice.wording or one.choice.action.name for one in offered}
    rivals: list[tuple[str, Spoken | None, tuple[str, ...]]]
    rivals = [(one.choice.action.name, one, wordings_of(one, language)) for one in offered]
    rivals += [(name, None, known.commands[name].texts) for name in sorted(unoffered)]
    ranked = []
    for name, command, wordings in rivals:
        for wording in (one for one in wordings if one and one not in names):
            if match := find_certain(wording, " ".join(texts(said)), language):
                span = range(match.first, match.last + 1)
                place = Place(said[: span.start], said[span.start : span.stop], said[span.stop :])
                # "Attends, on passe" is a pass: a hedge is only an order when there is no other.
                is_more_than_a_hedge = bool(left_over(words(wording, language), known.hedges))
                left = len(unexplained(place.before + place.after, wordings, language))
                rank = (-left, is_more_than_a_hedge, match.similarity, len(wording), bool(command))
                respelt = (*texts(place.before), *words(wording, language), *texts(place.after))
                order = replace(_in_place(name, command, place, wordings, language), respelt=respelt)
                ranked.append((rank, set(span), order))
    # "Attends" may be written "à temps", which also holds "temps".
    return [
        replace(order, inside_another=any(span < other for _, other, _ in ranked))
        for _, span, order in sorted(ranked, key=itemgetter(0), reverse=True)
    ]


def _in_place(
    name: str, command: Spoken | None, place: Place, wordings: Sequence[str], language: Language
) -> Order:
    known, around = everyday(language), place.before + place.clause.after
    in_clause = unexplained(place.clause.before + place.clause.after, wordings, language)
    # A recogniser may slip one in: "Arbitre l'attend".
    articles = frozenset().union(*LEXICONS[language].swaps)
    return Order(
        name,
        command,
        place.inside[-1].end,
        others=tuple(unexplained(around, wordings, language)),
        denied=any(known.negatives.spans(in_clause)),
        bare=articles.issuperset(left_over(texts(around), known.hedges, known.giving_up)),
        whole=not (place.before or place.after),
    )


def _stands_alone(order: Order, wary: bool, language: Language) -> bool:
    """For a command that the model does not know, other words are put up with only if it costs little."""
    if order.command is None or knows(order.name, language):
        return False
    strict = wary or order.name in COSTLY or order.command.choice.action.players
    return not (order.denied or (order.others and strict))


def _is_ruled_out(command: Spoken, held: Sequence[Order]) -> bool:
    """Whatever the model says, "passe pas" is no pass. "I don't know the score" does ask for it."""
    own = [one for one in held if one.name == command.choice.action.name]
    return (
        bool(own) and command.choice.group != "ask" and all(one.denied or one.inside_another for one in own)
    )
