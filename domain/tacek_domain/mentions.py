"""Finding a person in free text, so that he can be erased from it and nobody else with him."""

import re
import unicodedata
from collections.abc import Collection, Iterator

from tacek_domain.names import visible

_SHORT_NAME = 3
_CASE_ENDINGS = "(?:a|e|i|o|u|y|s|ou|em|ovi|ova|ovo|ovy|uv|in|ina)?"
# Monika gives Monice, and Olga gives Olze.
_SOFTENED = {"ka": "ce", "ga": "ze", "ha": "ze"}


def without(
    text: str,
    placeholder: str,
    *,
    names: Collection[str],
    numbers: Collection[str],
    others: Collection[str],
) -> str:
    """`text` with the placeholder for each of the `names` and account `numbers`.

    A name is found in any case, with or without accents, in either order of its words and in Czech
    declension; a number with any spaces in it. The `others` are names that must be left standing.
    """
    shown = unicodedata.normalize("NFC", visible(text))
    forms = [form for name in sorted(names, key=len, reverse=True) for form in _forms(name)]
    forms += [
        r"\s*".join(map(re.escape, number)) for number in sorted(numbers, key=len, reverse=True)
    ]
    found = list(re.finditer(_whole("|".join(forms)), _plain(shown), re.IGNORECASE))
    if not found:
        return text
    spared = [
        match.span()
        for name in others
        for match in re.finditer(_whole(_spaced(visible(name).split())), shown, re.IGNORECASE)
    ]
    for match in reversed(found):
        if not any(start <= match.start() and match.end() <= end for start, end in spared):
            shown = shown[: match.start()] + placeholder + shown[match.end() :]
    return shown


def _plain(text: str) -> str:
    """Without accents, and letter for letter as long as the text."""
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in text)


def _forms(name: str) -> Iterator[str]:
    words = _plain(unicodedata.normalize("NFC", visible(name))).split()
    for order in (words, words[::-1]):
        yield r"[\s,]+".join(map(_declined, order))


def _declined(word: str) -> str:
    if len(word) < _SHORT_NAME:
        return re.escape(word)
    if len(word) == _SHORT_NAME:
        # Few endings are safe on so short a name: Jana is not Jan, nor is Ivo Iva.
        if word[-1] in "aA":
            return f"{re.escape(word[:-1])}(?:a|e|u|y|ou|ovi)"
        return f"{re.escape(word)}(?:em|ovi|uv)?"
    # Pepa gives Pepovi, and Zdeněk gives Zdeňkovi.
    stems = {word, re.sub(r"a$|e(?=[kcl]$)", "", word, flags=re.IGNORECASE)}
    if softened := _SOFTENED.get(word[-2:].lower()):
        stems.add(word[:-2] + softened)
    return f"(?:{'|'.join(map(re.escape, sorted(stems)))}){_CASE_ENDINGS}"


def _spaced(words: list[str]) -> str:
    return r"\s+".join(map(re.escape, words))


def _whole(pattern: str) -> str:
    """Not within a longer word."""
    return rf"(?<![^\W\d_])(?:{pattern})(?![^\W\d_])"
