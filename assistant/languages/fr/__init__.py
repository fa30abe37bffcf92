"""French."""

from assistant.languages.fr import grammar, sounds
from assistant.languages.lexicon import Lexicon, listed

LEXICON = Lexicon(
    letters="abcdefghijklmnopqrstuvwxyzàâæçéèêëîïôœùûüÿ",
    lead_in="Je pense que c'est",
    espeak_voice="fr",
    kokoro_voice="ff_siwis",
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
    symbols={"%": "pour cent", "€": "euros", "&": "et", "+": "plus", "n°": "numéro", "°": "degrés"},
    abbreviations={r"(?<![\d'-])(?<!\d )m(?=\. \w)": "monsieur", "mr": "monsieur", "mme": "madame"}
    | {"mlle": "mademoiselle", "dr": "docteur", "st": "saint", "ste": "sainte", "ier": "premier"}
    | {"mgr": "monseigneur", "pr": "professeur", "mt": "mont", "ière": "première"}
    | {
        r"(?-i:(?<![\d'-])(?<!\d )M(?= [A-ZÉ]))": "monsieur",
        "2n?de": "seconde",
        "2n?d": "second",
        "1/2": "demi",
        "km": "kilomètres",
    },
    optional_leads=listed("le la les l' un une des du de d' à au aux"),
    swaps=(
        ("le", "un", "son", "mon", "ton", "votre"),
        ("la", "une", "sa", "ma", "ta", "votre"),
        ("l'", "un", "son", "mon", "ton"),
        ("les", "des", "ses", "mes", "tes", "vos"),
        ("de", "du", "des"),
        ("à", "au"),
    ),
    other_light_words=listed("et d' aux notre nos leur leurs ce cet cette ces"),
    pronouns=listed("ne n' je j' tu il elle on nous vous ils elles me m' te t' se s' lui y c' ça"),
    links=listed("que qu' qui en dans par comme"),
    prepositions=listed("sans sous sur avec pour chez vers contre ni"),
    variants={r"(ne \w+|n'\w+) point": (r"\1 pas",), r"(p|bal|ess|effr)aie": (r"\1aye",)}
    | {"soixante dix": ("septante",), "quatre vingts": ("huitante", "octante")}
    | {"quatre vingt dix": ("nonante",), "cela": ("ça",)},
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
            ure ade elle el al aux if ive eron u er ir re é ée ant e"""
        )
    ),
    regular_endings={"ger": ("ge", "geant"), "er": ("e", "ant"), "s": ("",), "": ("s",)},
    or_words="ou bien|ou encore|ou|var\\.|variante ?:",
    ordinal_endings="ière|ère|ere|re|er|ième|ieme|ème|eme|e",
    and_word="et",
    regnal=grammar.regnal,
    numerals={r"(?<=\d) ?h(?![^\W\d])": " heures ", r"(?<!\d)1(?:ère|ere|re)\b": " première "},
    singular_counts=(0, 1),
    csv_separator=";",
    thousands_separator=" ",
    agreed_count=grammar.agreed_count,
    formats={"de": grammar.after_de, "que": grammar.after_que},
)
