import pytest

from assistant.hearing.transcript import Transcript


@pytest.mark.parametrize(
    ("language", "pieces", "said"),
    [
        ("en", [" I", " don", "'", "t", " know", "."], [("i", 0, 1), ("don't", 1, 4), ("know", 4, 5)]),
        (
            "fr",
            [" L", "'", "eau", " aujourd", "'", "hui"],
            [("l'", 0, 2), ("eau", 2, 3), ("aujourd'hui", 3, 6)],
        ),
        ("fr", [" dis", "-", "moi"], [("dis", 0, 1), ("moi", 2, 3)]),
    ],
)
def test_tokens_make_the_same_words_as_typed_text(language, pieces, said):
    tokens = tuple(range(len(pieces)))
    transcript = Transcript(
        tokens, [(n, n + 1) for n in tokens], lambda some: "".join(pieces[n] for n in some), language
    )
    assert [(word.text, word.start, word.end) for word in transcript.words] == said
