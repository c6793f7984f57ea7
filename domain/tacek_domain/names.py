"""How players' names are kept and compared."""

import re
import unicodedata
from collections.abc import Iterable

MAX_NAME = 100
_SHORT_NAME = 3


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form or spaces. Accents count."""
    # Pasted text brings invisible characters along.
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    folded = unicodedata.normalize("NFKC", visible).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def mentions(names: Iterable[str]) -> re.Pattern[str]:
    """Finds the names in NFC text, in any case and with any ending, as in "Anna's" or "Borisovi".

    A short name must stand alone, or Jan would take January with him.
    """
    forms = (
        r"\s+".join(map(re.escape, name.split()))
        + (r"(?![^\W_])" if len(name) <= _SHORT_NAME else r"[^\W_]*")
        for name in sorted(names, key=len, reverse=True)
    )
    return re.compile(rf"(?<![^\W\d_])(?:{'|'.join(forms)})", re.IGNORECASE)
