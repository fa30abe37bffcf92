"""Make the recordings that `arbitre demo` referees: python -m tools.make_demos"""

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.languages.language import Language
from assistant.runtime.demo import recording_of
from tools.synthetic import VOICES, save_opus, speak

# (start in seconds, voice, words). The lines go with the decks in each game's demo/, dealt in order,
# and leave room for the referee to speak.
SCRIPTS = {
    ("konito", "fr"): [
        (9.0, 0, "Arbitre, c'est parti !"),
        (11.5, 0, "Tous les chemins mènent…"),
        (13.6, 1, "À Rome !"),
        (15.2, 0, "La nuit porte…"),
        (17.0, 3, "Bonheur ?"),
        (18.4, 1, "Conseil !"),
        (20.2, 0, "Les murs ont…"),
        (22.0, 3, "Des oreilles !"),
        (27.0, 0, "L'argent ne fait pas le bonheur."),
        (29.4, 2, "Oh non, tu l'as dit !"),
        (32.0, 0, "Quand le chat n'est pas là…"),
        (34.2, 1, "Les souris dansent !"),
        (36.2, 0, "L'appétit vient…"),
        (38.0, 3, "En mangeant !"),
        (39.6, 0, "L'habit ne fait pas…"),
        (41.6, 1, "Je sais, c'est le moine !"),
        (47.0, 0, "Qui va à la chasse…"),
        (49.0, 3, "Aucune idée."),
        (51.0, 0, "Arbitre, passe !"),
    ],
    ("konito", "en"): [
        (9.0, 0, "Referee, let's go!"),
        (11.5, 0, "Better late than…"),
        (13.4, 1, "Never!"),
        (15.0, 0, "Actions speak louder than…"),
        (17.4, 3, "Trumpets?"),
        (18.8, 1, "Words!"),
        (20.2, 0, "Every cloud has…"),
        (22.1, 3, "A silver lining!"),
        (27.0, 0, "Don't put all your eggs in one basket."),
        (29.8, 2, "Oh no, you said it!"),
        (32.0, 0, "An apple a day keeps…"),
        (34.2, 1, "The doctor away!"),
        (36.2, 0, "It's raining cats and…"),
        (38.3, 3, "Dogs!"),
        (39.6, 0, "Laughter is the best…"),
        (41.6, 1, "I know, it's medicine!"),
        (47.0, 0, "Don't count your chickens before…"),
        (49.5, 3, "No idea."),
        (51.0, 0, "Referee, pass!"),
    ],
    ("watzit", "fr"): [
        (6.0, 2, "Arbitre, c'est parti !"),
        (11.0, 0, "Arbitre, Léa a fini !"),
        (18.0, 1, "Arbitre, tout le monde a fini !"),
        (23.0, 0, "Arbitre, c'est parti !"),
        (26.0, 2, "Un poisson qui joue de la guitare ?"),
        (30.5, 1, "Des poissons qui jouent de la guitare dans la cuisine !"),
        (36.0, 0, "C'est Hugo."),
        (47.0, 1, "Arbitre, c'est parti !"),
        (50.0, 2, "Un cheval qui dort sur la plage ?"),
        (54.5, 0, "Sur la plage, des girafes qui mangent du fromage !"),
        (60.0, 1, "C'est Léa qui a trouvé."),
        (71.0, 2, "Arbitre, c'est parti !"),
        (74.0, 1, "Un fantôme qui fait du ski ?"),
        (77.0, 0, "Arbitre, on s'arrête là."),
    ],
    ("watzit", "en"): [
        (6.0, 2, "Referee, let's go!"),
        (11.0, 0, "Referee, Lucy has finished!"),
        (18.0, 1, "Referee, everybody has finished!"),
        (23.0, 0, "Referee, let's go!"),
        (26.0, 2, "A penguin playing the guitar?"),
        (30.5, 1, "Penguins playing the guitar in the kitchen!"),
        (36.0, 0, "It was Oliver."),
        (47.0, 1, "Referee, let's go!"),
        (50.0, 2, "A horse sleeping on the beach?"),
        (54.5, 0, "On the beach, a giraffe eats cheese!"),
        (60.0, 1, "It was Lucy."),
        (71.0, 2, "Referee, let's go!"),
        (74.0, 1, "A ghost on skis?"),
        (77.0, 0, "Referee, we give up."),
    ],
}
SECONDS = {"konito": 57, "watzit": 80}
SMALL_TALK = {
    "fr": ["Quelqu'un veut encore du thé ou une part de tarte ?", "On a mis deux heures pour venir samedi."],
    "en": ["Does anybody want more tea or a slice of pie?", "It took us two hours to get here on Saturday."],
}
# The background's level under the players' voices.
BACKGROUND_DB = -24


def render(lines: list[tuple[float, int, str]], language: Language, seconds: float) -> Samples:
    random = np.random.default_rng(0)
    mix = np.zeros(round(seconds * RATE))
    for start, voice, words in lines:
        samples = _levelled(speak(words, language, VOICES[language][voice]))
        mix[round(start * RATE) :][: len(samples)] += samples * random.uniform(0.8, 1.1)
    mix = _in_a_room(mix, random) + _background(len(mix), language, random) * 10 ** (BACKGROUND_DB / 20)
    return (0.6 * mix / np.abs(mix).max()).astype(np.float32)


def _background(length: int, language: Language, random: np.random.Generator) -> np.ndarray:
    """A murmur from the next room, played backwards so that it holds no words, over a fan's hum."""
    talk = [
        speak(words, language, voice)[::-1]
        for words in SMALL_TALK[language]
        for voice in VOICES[language][4:]
    ]
    murmur = sum(np.resize(np.roll(one, random.integers(len(one))), length) for one in talk * 3)
    fan = np.convolve(random.normal(size=length), np.hanning(24), "same")
    return _levelled(_levelled(_in_a_room(murmur, random)) + _levelled(fan))


def _in_a_room(samples: np.ndarray, random: np.random.Generator) -> np.ndarray:
    tail = random.normal(size=RATE // 4) * np.logspace(0, -3, RATE // 4)
    response = np.concatenate([[1], np.zeros(100), 0.25 * tail / np.linalg.norm(tail)])
    return np.convolve(samples, response)[: len(samples)]


def _levelled(samples: np.ndarray) -> np.ndarray:
    return samples / samples.std()


if __name__ == "__main__":
    for (game, language), lines in SCRIPTS.items():
        save_opus(recording_of(game, language), render(lines, language, SECONDS[game]))
