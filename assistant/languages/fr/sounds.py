"""French words that espeak-ng gets wrong, written with the merged phonemes of `sounds`."""


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


_NATIVE = _pairs(
    """y:i dos:do coud:ku assied:asje vécut:veky bruns:brẼ fils:fis cheville:ʃøvij sainteté:sẼtøte
    montgolfière:mÕɡolfjer nounours:nunurs porc:por amer:amer abbaye:abei chut:ʃyt
    aspect:aspe respect:respe suspect:syspe atlas:atlas cassis:kasis biceps:biseps ouïe:wi calife:kalif
    archisèche:arʃiseʃ papy:papi chantilly:ʃÃtiji danemark:danmark jupiter:ʒypiter séville:sevij"""
)
# It says these as in English, or by French rules that they do not follow.
_BORROWED = _pairs(
    """ketchup:ketʃøp puzzle:pøzl parking:parkin camping:kÃpin viking:vikin shampooing:ʃÃpwẼ chewing:ʃwin
    boomerang:bumrÃɡ bulldozer:byldozer burger:børɡør scooter:skutør roller:rolør poker:poker joker:ʒoker
    leader:lidør skate:sket skateboard:sketbord pull:pyl wifi:wifi kiwi:kiwi cow:ko brownie:broni
    muffin:møfin chamallow:ʃamalo frisbee:frizbi jacuzzi:ʒakuzi ninja:ninʒa maracas:marakas loch:lok
    halloween:alowin watson:watson gretel:ɡretel"""
)
MISREAD = _NATIVE | _BORROWED
RESPELLINGS = {"(?<!s)th(?!l)": "tt", "ip(?=[èi]de)": "ipp", "(ing|eur|oue|ow|oy)s$": r"\1"}
