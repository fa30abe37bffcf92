"""From a run of words to a few sayings, each cut where the reader may have stopped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import Levenshtein

from assistant.games.konito.cards import Expression
from assistant.games.konito.numbers import MATCH, READING
from assistant.games.konito.rulings import RULINGS
from assistant.games.konito.sayings import Beginning, Timed, known_sayings
from assistant.languages.language import Language
from assistant.languages.sounds import word_sounds
from assistant.referee.openings import opening_phrase
from assistant.rules.evidence import Phrase, Word
from assistant.rules.listening import Target


@dataclass(frozen=True)
class Cut:
    """A saying whose opening was said from `start` to `end`. If `stopped`, a break came after it."""

    heard: Beginning
    row: Expression
    start: float
    end: float
    stopped: bool

    def target(self, id_: str = "") -> Target:
        row = self.row
        return Target(id_, row.marked or row.ending, row.also, row.opening, row.forbidden)


def cuts(heard: Beginning, words: Sequence[Timed], language: Language, finished: bool = True) -> list[Cut]:
    """At the last break in the words. With none, the usual place comes first, and the sound must tell."""
    saying, run = heard.saying, words[heard.first : heard.end]
    said = [""]
    for word in run:
        said.append(said[-1] + word_sounds(word.text, language))

    def cut(count: int) -> Cut:
        sound = saying.beginnings[count - 1]
        nearest = min(range(1, len(said)), key=lambda taken: Levenshtein.distance(sound, said[taken]))
        taken = len(run) if count == heard.count else nearest
        last, after = run[taken - 1], words[heard.first + taken : heard.first + taken + 1]
        stopped = after[0].start - last.end >= READING["stop"] if after else finished
        return Cut(heard, saying.cut(count), run[0].start, last.end, stopped)

    counts = [count for count in range(heard.count, 0, -1) if saying.beginnings[count - 1] != saying.sound]
    every = [cut(count) for count in counts if len(saying.beginnings[count - 1]) >= MATCH["fewest_sounds"]]
    if stop := next((one for one in every if one.stopped), None):
        return [stop]
    usual = [cut(saying.usual)] if saying.usual <= heard.count else []
    others = [one for one in every if one.row is not saying.row]
    return usual + others[: int(READING["most_cuts"]) if heard.is_whole else 1]


def rivals(run: Sequence[Beginning]) -> list[Beginning]:
    """A whole saying that also begins a longer one may be that one's opening."""
    longer = [one for one in run if not one.is_whole and one.end >= run[0].end and one.slips <= run[0].slips]
    return list(longer if run[0].is_whole and longer else run)[: int(MATCH["most_rivals"])]


@dataclass(frozen=True)
class Shortlist:
    """A `Repertoire`. With it, an opening and an ending that come in one breath are both heard."""

    language: Language
    own: str

    def phrases(self, words: Sequence[Word], since: float) -> Iterator[Phrase]:
        known = known_sayings(self.language, self.own)
        yield from (opening_phrase(opening, self.language) for opening in known.miswritten_in(words, since))
        for run in known.begun_in(words, since - READING["recent"]):
            likely = [one for heard in rivals(run) for one in cuts(heard, words, self.language)]
            for one in likely:
                yield opening_phrase(one.row.opening, self.language)
                endings = RULINGS.phrases(one.target(), self.language)
                # With no rival it is expected at once, since a busy engine hears before the referee can ask.
                awaited = len(likely) == 1 and one.stopped
                yield from endings if awaited else (replace(each, role="watched") for each in endings)
