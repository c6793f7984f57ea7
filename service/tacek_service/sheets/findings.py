"""What the reader has to say: faults, which stop an import, and remarks, which do not."""

from msgspec import Struct

from tacek_domain.refusal import Refusal

MAX_FINDINGS = 1_000


class Finding(Struct, frozen=True):
    """`place` is a cell (C7), a row (7:7), a column (C:C), an option's name, or empty."""

    place: str
    english: str
    czech: str


class SheetRefusal(Refusal):
    def __init__(self, refusal: Refusal, faults: list[Finding]) -> None:
        super().__init__(refusal.code, refusal.english, refusal.czech)
        self.faults = faults


class Findings:
    """Keeps the first ones and counts the rest."""

    def __init__(self) -> None:
        self._kept: list[Finding] = []
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def add(self, place: str, english: str, czech: str) -> None:
        self._count += 1
        if self._count <= MAX_FINDINGS:
            self._kept.append(Finding(place, english, czech))

    def listed(self) -> list[Finding]:
        if (more := self._count - len(self._kept)) > 0:
            return [*self._kept, Finding("", f"And {more} more", f"A další: {more}")]
        return list(self._kept)

    def refuse(self, *, unbalanced: bool = False, hint: tuple[str, str] | None = None) -> None:
        """Raises SheetRefusal if there is any. `unbalanced` says that all are rows off zero."""
        if not self._count:
            return
        english, czech = self._kept[0].english, self._kept[0].czech
        if self._count > 1:
            english += f" (the first of {self._count} faults)"
            czech += f" (první z chyb, celkem {self._count})"
        if hint:
            english, czech = f"{english}. {hint[0]}", f"{czech}. {hint[1]}"
        if unbalanced:
            raise SheetRefusal(Refusal("amounts_not_zero", english, czech), self.listed())
        raise SheetRefusal(Refusal("sheet_unreadable", english, czech), self.listed())


def unreadable(place: str, english: str, czech: str) -> SheetRefusal:
    """A fault after which nothing more can be read."""
    refusal = Refusal("sheet_unreadable", english, czech)
    return SheetRefusal(refusal, [Finding(place, english, czech)])


def ambiguous(place: str, english: str, czech: str) -> SheetRefusal:
    """The sentences name the option that settles it."""
    refusal = Refusal("sheet_ambiguous", english, czech)
    return SheetRefusal(refusal, [Finding(place, english, czech)])


def too_large(limit: int, english: str, czech: str) -> Refusal:
    return Refusal(
        "too_large",
        f"The sheet has more than {limit} {english}; split it",
        f"Tabulka má víc než {limit} {czech}; rozdělte ji",
    )
