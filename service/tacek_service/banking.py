"""Bank accounts, and QR Platba: the Czech banks' payment code (SPAYD 1.0)."""

from contextlib import suppress
from decimal import Decimal

from stdnum import iban
from stdnum.cz import bankaccount
from stdnum.exceptions import ValidationError

from tacek_domain.club import Club
from tacek_domain.refusal import Refusal

# The format's amount has at most ten characters, two of them decimals.
_LARGEST = Decimal("9999999.99")


def iban_of(account: str) -> str:
    """Reads an IBAN or a Czech account number. Raises Refusal unless its check digits hold."""
    if account.isascii():
        with suppress(ValidationError):
            if "/" not in account:
                return iban.validate(account)
            digits, bank = bankaccount.validate(account.replace(" ", "")).split("/")
            national = bank + digits.replace("-", "")
            return f"CZ{iban.calc_check_digits(f'CZ00{national}')}{national}"
    raise Refusal(
        "invalid_account",
        "Not a valid IBAN or Czech account number (prefix-number/bank); check it for a typo",
        "Není to platný IBAN ani číslo účtu (předčíslí-číslo/banka); zkontrolujte překlep",
    )


def spellings(account: str) -> list[str]:
    """The ways in which a note might hold this IBAN, spaces aside."""
    written = [account]
    if account.startswith("CZ"):
        bank, prefix, number = account[4:8], int(account[8:14]), int(account[14:])
        written += [f"{prefix}-{number}/{bank}", f"{number}/{bank}", f"{prefix}-{number}"]
        # A shorter number that stands alone is more likely an amount or a year.
        written += [str(number)] if number >= 100_000 else []
    return written


def spayd(club: Club, account: str, amount: int) -> str | None:
    """None for an amount that the format cannot hold."""
    major = Decimal(amount).scaleb(-club.decimals)
    if major > _LARGEST or major != round(major, 2):
        return None
    return f"SPD*1.0*ACC:{account}*AM:{major:.2f}*CC:{club.currency}*MSG:TACEK"
