"""Scenes written as text, heard by an ideal engine and ruled on by the real referee.

    card Qui dort | dîne | also, also        a Konito line; `sign **bold** words | also` is a Watzit one
    # What the scene shows [table]           `[table]` or `[phones]` limits it to those microphones
    reader: Qui dort…
    mate 0.1: Dîne !                         after a pause of 0.1 s, and not the usual 0.8
    -> found dîne (guess)                    the rulings in order, or `nothing`; the reason is optional

Cards hold until the next ones. `reader` holds the secret. A word marked `~` is doubtful, and `_` is a
sound that cannot be made out. A negative pause overlaps the line before, which only phones can tell apart.
"""

import math
import re
from dataclasses import dataclass, field, replace

import numpy as np

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import phrases_for
from assistant.games.konito.rulings import RULINGS as KONITO
from assistant.games.watzit.rulings import RULINGS as WATZIT
from assistant.languages.matching import essential, find
from assistant.languages.spelling import words
from assistant.referee.referee import Referee
from assistant.referee.spoken import Spoken
from assistant.rules.actions import Action, Choice
from assistant.rules.evidence import LEVEL_STEP, TABLE, Hit, Utterance, Word
from assistant.rules.listening import Listening, Target
from tests.support.evidence import GUESSER, OTHER, READER, voice

VOICES = {"reader": READER, "mate": GUESSER, "other": OTHER, "third": voice(3, 290)}
_COMMANDS = "found pass foul undo pause score time repeat help rules stop quit"
_LINE = re.compile(r"(\w+)(?: (-?[\d.]+))?: (.*)")
_WORD_SECONDS, _USUAL_PAUSE, _SAME_UTTERANCE = 0.3, 0.8, 0.3
_PLAIN, _DOUBTFUL = 6.0, -1.4


@dataclass
class Scene:
    title: str
    language: str
    targets: tuple
    lines: list = field(default_factory=list)
    expected: str = ""

    @property
    def microphones(self):
        return re.findall(r"\[(\w+)\]", self.title) or ["table", "phones"]


def read_scenes(path):
    language, scenes, targets, fresh = path.stem.rpartition("-")[2], [], [], True
    for line in filter(None, path.read_text("utf-8").splitlines()):
        kind, _, rest = line.partition(" ")
        if kind in ("card", "sign"):
            targets, fresh = ([] if fresh else targets), False
            opening, answer, also, *_ = [*[""] * (kind == "sign"), *map(str.strip, rest.split("|")), ""]
            targets.append(Target(answer, answer, tuple(filter(None, also.split(", "))), opening))
        elif kind == "#":
            scenes.append(Scene(rest, language, tuple(targets)))
            fresh = True
        elif kind == "->":
            scenes[-1].expected = rest
        else:
            who, pause, text = _LINE.fullmatch(line).groups()
            scenes[-1].lines.append((who, float(pause or _USUAL_PAUSE), text))
    return scenes


def play(scene, phones):
    """The actions, but for the openings."""
    drawn = not scene.targets[0].opening
    referee = Referee(scene.language, rulings=WATZIT if drawn else KONITO)
    listening = Listening(scene.targets, "reader", ("mate", "other", "third") * drawn)
    choices = [Choice(Action(name)) for name in _COMMANDS.split()]
    spoken = [Spoken(choice, phrases_for(choice, Catalogue(scene.language))) for choice in choices]
    actions = []
    for said in _utterances(scene, phones):
        actions += referee.due(said[-1][1].end + _SAME_UTTERANCE)
        found = {action.target for action in actions if action.name == "found"}
        listening = replace(
            listening, targets=tuple(replace(one, found=one.id in found) for one in scene.targets)
        )
        utterance = _heard(said, referee.phrases(listening, spoken), scene.language, phones)
        actions += referee.weigh(utterance, listening, spoken)
    return [action for action in actions + referee.due(math.inf) if action.name != "opened"]


def _utterances(scene, phones):
    """Lists of (speaker, word, token as written), the earliest to end first."""
    utterances, now = [], 0.0
    for who, pause, text in scene.lines:
        now += pause
        if not utterances or phones or pause >= _SAME_UTTERANCE:
            utterances.append([])
        for token in re.findall(r"[^\s]+(?: [!?:;])?", text):
            for rank, word in enumerate(words(token, scene.language) or [""]):
                utterances[-1].append((who, Word(word, now, now + _WORD_SECONDS), "" if rank else token))
                now += _WORD_SECONDS
    return sorted(utterances, key=lambda said: said[-1][1].end)


def _heard(said, phrases, language, phones):
    start, end = said[0][1].start, said[-1][1].end
    written = [one for one in said if one[1].text]
    hits = tuple(filter(None, (_hit(phrase, written, language) for phrase in phrases)))
    # A voice fades at the end of its line.
    levels = np.full(round((end - start) / LEVEL_STEP), -50.0)
    for (who, word, _), following in zip(said, [*said[1:], None], strict=True):
        first, last = (round((at - start) / LEVEL_STEP) for at in (word.start, word.end))
        levels[first:last] = -20 if following and following[0] == who else np.linspace(-20, -35, last - first)
    transcript = " ".join(token for *_, token in written).replace("~", "")
    return Utterance(
        start,
        end,
        transcript,
        hits,
        replace(VOICES[said[-1][0]], seconds=min(end - start, 1.6)),
        words=tuple(word for _, word, _ in written),
        levels=tuple(levels),
        levels_start=start,
        microphone=said[0][0] if phones else TABLE,
    )


def _hit(phrase, said, language):
    """An ending is looked for after its opening, and of two forms the longer is given."""
    opening = find(phrase.follows, " ".join(word.text for _, word, _ in said), language)
    said = said[opening.last + 1 :] if opening.certain else said
    text = " ".join(word.text for _, word, _ in said)
    shorter = (
        [] if phrase.role in ("opening", "command") else [essential(one, language) for one in phrase.forms]
    )
    matches = [match for form in (*phrase.forms, *shorter) if (match := find(form, text, language)).certain]
    if not matches:
        return None
    match = max(matches, key=lambda one: one.last - one.first)
    run = said[match.first : match.last + 1]
    score = _DOUBTFUL if any("~" in token for *_, token in run) else _PLAIN
    start, end = run[0][1].start, run[-1][1].end
    return Hit(phrase, score, start, end, replace(VOICES[run[-1][0]], seconds=end - start))
