"""Read an order from the words after the wake word: a command's wording, or else what the sentence means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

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
    came in that clause, and `whole` if nothing else was said at all.
    """

    name: str
    command: Spoken | None
    end: float
    others: tuple[str, ...] = ()
    bare: bool = False
    whole: bool = False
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
    held = _held(said, nameless, named, offered, language)
    if held and (held.whole or _stands_alone(held, wary, language)):
        return replace(held, meant=True)
    command = asked_for(texts(nameless), named, offered, sounded, wary, language)
    if command is None:
        return held and replace(held, meant=held.bare)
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
) -> Order | None:
    """The wording that leaves the fewest words over. A name is one only when it is all that was said.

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
                around = place.before + place.clause.after
                others = tuple(unexplained(around, wordings, language))
                bare = not left_over(texts(around), known.hedges, known.giving_up)
                # "Attends, on passe" is a pass: a hedge is only an order when there is no other.
                is_more_than_a_hedge = bool(left_over(words(wording, language), known.hedges))
                left = len(unexplained(place.before + place.after, wordings, language))
                rank = (-left, is_more_than_a_hedge, match.similarity, len(wording), bool(command))
                order = Order(
                    name, command, place.inside[-1].end, others, bare, len(span) == len(said), named=named
                )
                ranked.append((rank, set(span), order))
    # "Attends" may be written "à temps", which also holds "temps".
    longest = [
        (rank, order) for rank, span, order in ranked if not any(span < other for _, other, _ in ranked)
    ]
    return max(longest, key=lambda pair: pair[0], default=(None, None))[1]


def _stands_alone(order: Order, wary: bool, language: Language) -> bool:
    """For a command that the model does not know, other words are put up with only if it costs little."""
    if order.command is None or knows(order.name, language):
        return False
    strict = wary or order.name in COSTLY or order.command.choice.action.players
    return not (order.others and (strict or any(everyday(language).negatives.spans(order.others))))
