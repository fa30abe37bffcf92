"""French."""

from assistant.languages.fr import grammar, sounds
from assistant.languages.lexicon import Lexicon, listed

LEXICON = Lexicon(
    letters="abcdefghijklmnopqrstuvwxyzàâæçéèêëîïôœùûüÿ",
    lead_in="Je pense que c'est",
    espeak_voice="fr",
    stemmer="french",
    wake_word="Arbitre",
    # The first row is for borrowed words, which espeak-ng says in English.
    same_sounds={"eɪ": "e", "əʊ": "o", "aɪ": "aj", "ɔɪ": "oj", "ɒ": "o", "ɐ": "a", "ʌ": "ø", "ɜ": "ør"}
    | {"œ̃": "Ẽ", "ɛ̃": "Ẽ", "ɑ̃": "Ã", "ɔ̃": "Õ", "ɛ": "e", "ɔ": "o", "ɑ": "a", "œ": "ø", "ə": "ø"}
    | {"ɥ": "y", "ɲ": "nj", "ʁ": "r", "ɹ": "r", "ɪ": "i", "ʊ": "u", "h": "", "ŋ": "n"},
    elisions={"l'": "l", "d'": "d", "j'": "ʒ", "m'": "m", "n'": "n", "s'": "s", "t'": "t", "c'": "s"}
    | {"qu'": "k", "jusqu'": "ʒysk", "lorsqu'": "lorsk", "puisqu'": "pyisk"},
    misread=sounds.MISREAD,
    respellings=sounds.RESPELLINGS,
    symbols={"%": "pour cent", "€": "euros", "&": "et", "+": "plus"},
    abbreviations={r"(?<![\d'-])(?<!\d )m(?=\. \w)": "monsieur", "mr": "monsieur", "mme": "madame"}
    | {"mlle": "mademoiselle", "dr": "docteur", "st": "saint", "ste": "sainte", "ier": "premier"},
    optional_leads=listed("le la les l' un une des du de d' à au aux"),
    function_words=listed(
        """le la les l' un une des du de d' à au aux et ou ni mais donc or car que qu' qui quoi dont où
        ne n' pas plus en y dans sur sous par pour avec sans chez vers entre comme si quand avant après
        je j' tu il elle on nous vous ils elles me m' te t' se s' moi toi soi lui leur leurs eux
        mon ma mes ton ta tes son sa ses notre nos votre vos ce c' cet cette ces ça cela
        est es suis sont être était été a as ai ont avoir avait fait faire faut va peut
        tout tous toute toutes très trop bien même aussi jusqu' lorsqu' puisqu' oui non"""
    ),
    agreements=listed("oui ouais voilà bravo exact exactement gagné super parfait"),
    suffixes=tuple(
        listed(
            """ement ation ition erie age ette et eur euse eux ier ière iste isme able ible esse ité té
            ure ade elle el al aux if ive er ir re é ée ant e"""
        )
    ),
    numerals={r"(?<=\d) ?h(?![^\W\d])": " heures ", r"(?<!\d)1(?:ère|ere|re)\b": " première "},
    singular_counts=(0, 1),
    csv_separator=";",
    agreed_count=grammar.agreed_count,
    formats={"de": grammar.after_de, "que": grammar.after_que},
)
