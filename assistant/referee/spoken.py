"""What can be said to take a choice, and whom a command is about when it does not say."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.languages.everyday import everyday
from assistant.languages.language import Language
from assistant.languages.names import spoken_name
from assistant.rules.actions import Choice


@dataclass(frozen=True)
class Spoken:
    """A choice, and what can be said to take it, without the wake word.

    "{number}" or "{name}" stands for what the choice takes. Words such as "I have finished" are the same
    for each player: they stand for any one `among` several choices.
    """

    choice: Choice
    phrases: tuple[str, ...]
    among: tuple[Choice, ...] = ()

    @property
    def choices(self) -> tuple[Choice, ...]:
        return self.among or (self.choice,)


def wordings_of(spoken: Spoken, language: Language) -> tuple[str, ...]:
    choice, known = spoken.choice, everyday(language)
    key = spoken.phrases[0] if choice.reply else choice.wording or choice.action.name
    more = (known.replies if choice.reply else known.commands).get(key)
    # What fills a slot cannot be known beforehand: the words before it are listened for.
    fixed = (text.partition("{")[0].strip() for text in spoken.phrases)
    return tuple(dict.fromkeys((*fixed, *(more.texts if more else ()))))


def with_shared_words_apart(spoken: Sequence[Spoken]) -> list[Spoken]:
    """Words that several players' choices have in common become one command."""
    takers: dict[str, list[Choice]] = defaultdict(list)
    for one in (one for one in spoken if one.choice.action.players):
        for text in one.phrases:
            takers[text].append(one.choice)
    shared: dict[tuple[Choice, ...], list[str]] = defaultdict(list)
    for text, choices in takers.items():
        if len({choice.action.players for choice in choices}) > 1:
            shared[tuple(choices)].append(text)
    if not shared:
        return list(spoken)
    common = {text for texts in shared.values() for text in texts}
    own = [
        replace(one, phrases=tuple(text for text in one.phrases if text not in common))
        if one.choice.action.players
        else one
        for one in spoken
    ]
    return own + [Spoken(_for_anybody(among[0]), tuple(texts), among) for among, texts in shared.items()]


def names_as_replies(choices: Sequence[Choice], language: Language) -> list[Spoken]:
    """Once the referee has asked which player was meant, a name alone takes their choice."""
    return [
        Spoken(replace(choice, reply=True), (name,))
        for choice in choices
        if not choice.reply and (name := spoken_name(choice.action.players[0], language))
    ]


def _for_anybody(choice: Choice) -> Choice:
    return replace(choice, action=replace(choice.action, players=()), combinable=False)
