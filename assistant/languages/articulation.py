"""Compare by how sounds are made, so that p is nearer to b than to o."""

from functools import lru_cache

from rapidfuzz import fuzz

# Consonants: manner, place, voicing. Vowels: height, backness, rounding or nasality.
_TABLE = """
p=Sl- b=Sl+ t=Sd- d=Sd+ k=Sv- ɡ=Sv+ f=Fl- v=Fl+ s=Fd- z=Fd+ ʃ=Fp- ʒ=Fp+ θ=Fl- ð=Fd+
m=Nl+ n=Nd+ ŋ=Nv+ l=Ld+ r=Lv+ j=1f+ w=1bo
i=1fu y=1fo u=1bo ɪ=1fu ʊ=1bo e=2fu ɛ=2fu ø=2fo ə=2cu o=2bo a=3cu æ=3fu ɑ=3bu Ẽ=3c~ Ã=3b~ Õ=2b~
"""
_TRAITS = {entry[0]: entry[2:] for entry in _TABLE.split()}


@lru_cache(maxsize=16384)
def traits(sounds: str) -> str:
    """Three characters for each phoneme."""
    return "".join(_TRAITS.get(phoneme, phoneme * 3) for phoneme in sounds)


def resemblance(wanted: str, heard: str) -> tuple[float, int, int]:
    """How like `wanted` the best stretch of `heard` is, from 0 to 1, and its bounds in phonemes."""
    if len(heard) <= len(wanted):
        return fuzz.ratio(traits(wanted), traits(heard)) / 100, 0, len(heard)
    best = fuzz.partial_ratio_alignment(traits(wanted), traits(heard))
    if best is None:
        return 0.0, 0, 0
    return best.score / 100, round(best.dest_start / 3), round(best.dest_end / 3)
