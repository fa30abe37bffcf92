"""Agreement, elision and the numbers of rulers."""

from num2words import num2words

_VOWELS = tuple("aàâäæeéèêëiîïoôöœuùûü")


def agreed_count(count: object, singular: str) -> object:
    """A synthesiser would read "21 cartes" as "vingt et un cartes"."""
    if not isinstance(count, int) or "une" not in singular.lower().split():
        return count
    spelt = num2words(count, lang="fr")
    return f"{spelt}e" if spelt.endswith("un") else count


def regnal(number: int) -> str:
    return "premier" if number == 1 else str(num2words(number, lang="fr"))


def after_de(name: str) -> str:
    """As in "de Léa" and "d'Anne"."""
    return f"d'{name}" if name.lower().startswith(_VOWELS) else f"de {name}"


def after_que(name: str) -> str:
    return f"qu'{name}" if name.lower().startswith(_VOWELS) else f"que {name}"
