"""Rows that have no known label, and yet may be no hands: subtotals, payments, averages."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from tacek_service.sheets import blocks
from tacek_service.sheets.cells import quoted
from tacek_service.sheets.findings import Findings, ambiguous
from tacek_service.sheets.lines import Line
from tacek_service.sheets.options import LastRow

_LISTED = 10


class _Span:
    """The hands since some point."""

    def __init__(self) -> None:
        self.sums: Counter[int] = Counter()
        self.count = 0
        self.numbered = self.marked = True

    def add(self, line: Line) -> None:
        for at, value in line.values.items():
            self.sums[at] += value
        self.count += 1
        self.numbered &= line.number is not None
        self.marked &= line.marked

    def summed_by(self, line: Line) -> bool:
        return any(line.values.values()) and self.sums == Counter(line.values)

    def cleared_by(self, line: Line) -> bool:
        paid = Counter({at: -value for at, value in line.values.items()})
        return any(paid.values()) and self.sums == paid

    def unlike(self, line: Line) -> bool:
        """It lacks the number, or the date, that all of these have."""
        if self.count and self.numbered:
            return line.number is None
        return self.count > 1 and self.marked and not line.marked


class Subtotals:
    """`lines` has the totals among them labelled; `last_row` decides the doubtful ones."""

    def __init__(self, lines: Sequence[Line], last_row: LastRow | None, *, running: bool) -> None:
        self._last_row, self._running = last_row, running
        self._certain: list[Line] = []
        self._doubtful: list[Line] = []
        self._worded: list[Line] = []
        self._sort(lines)
        if not running:
            self._find_unparted(lines)
        totals = self._certain
        if last_row == "totals":
            last = [line for line in lines if not line.labelled][-1:]
            totals = [*totals, *self._doubtful] or last
        elif last_row == "hand" and not self._doubtful and not self._worded:
            # Nothing was asked, so the answer can only be meant for these.
            totals = []
        found = {line.row.line for line in totals}
        self.lines = [
            replace(one, labelled=True) if one.row.line in found else one for one in lines
        ]

    def _sort(self, lines: Sequence[Line]) -> None:
        opening = blocks.openers(lines)
        # `bare` leaves out what may be subtotals, so that a grand total below them is known too.
        whole, bare, day, block = _Span(), _Span(), _Span(), _Span()
        faint: list[Line] = []
        previous: Line | None = None
        closed = summed = 0
        for line, below in zip(lines, [*lines[1:], None], strict=False):
            if line.labelled:
                continue
            # A labelled total below will check the row.
            closes = below is None or (below.row.line in opening and not below.labelled)
            if below is lines[-1] and below and not self._running:
                closes |= not below.labelled and bare.summed_by(below) and block.summed_by(line)
            worded, odd = line.word is not None, block.unlike(line) or whole.unlike(line)
            sums_up = (closes or worded or odd) and self._sums_up(
                line, previous, (whole, bare, day, block), least=1 if worded else 2
            )
            if sums_up and odd:
                self._certain.append(line)
                continue
            closed += closes and block.count > 1
            summed += sums_up
            suspect = sums_up and not self._running
            stands_out = closes and whole.unlike(line) and not line.broken
            if worded:
                self._worded.append(line)
            elif stands_out or (
                suspect and (below is None or (not line.marked and below.day == line.day))
            ):
                self._doubtful.append(line)
            elif suspect or (closes and line.row.line not in opening and block.summed_by(line)):
                faint.append(line)
            if previous and previous.day != line.day:
                day = _Span()
            if line.row.line in opening:
                block = _Span()
            for span in (whole, day, block) if suspect or worded else (whole, bare, day, block):
                span.add(line)
            previous = line
        # Among many evenings, one will end on its own sum by chance.
        if summed and 2 * summed >= closed and not self._running:
            self._doubtful = sorted([*self._doubtful, *faint], key=lambda line: line.row.line)

    def _find_unparted(self, lines: Sequence[Line]) -> None:
        """Sums and payments that no break sets apart: a word gives them away, or their chain."""
        known = {line.row.line for line in (*self._certain, *self._worded)}
        whole, since = _Span(), _Span()
        hinted: list[Line] = []
        chain: list[Line] = []
        for line in lines:
            spans = () if line.hint is None else (since, whole)
            if line.labelled or line.row.line in known:
                since = _Span()
            elif any(span.cleared_by(line) for span in spans):
                self._worded.append(replace(line, word=line.hint))
                since = _Span()
            elif any(span.summed_by(line) for span in spans):
                hinted.append(line)
                since = _Span()
            elif since.count > 1 and not line.marked and since.summed_by(line):
                chain.append(line)
                since = _Span()
            else:
                whole.add(line)
                since.add(line)
        # One such row may be chance, but hardly a chain of them that ends with the sheet.
        found = [*self._doubtful, *hinted, *(chain if len(chain) > 1 and not since.count else ())]
        by_row = {line.row.line: line for line in found}
        self._doubtful = [by_row[row] for row in sorted(by_row)]

    def _sums_up(
        self, line: Line, previous: Line | None, spans: Sequence[_Span], least: int
    ) -> bool:
        if self._running and previous and line.values.items() >= previous.values.items():
            return True
        return not self._running and any(s.count >= least and s.summed_by(line) for s in spans)

    def ask_about_words(self) -> None:
        if self._worded and self._last_row != "hand":
            row, at = self._worded[0].row, self._worded[0].word or 0
            cell, shown = row.address(at), quoted(row.at(at))
            raise ambiguous(
                cell,
                f"Cell {cell} says {shown}, so its row may be no hand; "
                f"give skip={row.line}, or last_row=hand if all such rows are hands",
                f"V buňce {cell} stojí {shown}, takže její řádek nemusí být hra; "
                f"zadejte skip={row.line}, nebo last_row=hand, jsou-li všechny takové řádky hry",
            )

    def ask_about_sums(self) -> None:
        if self._doubtful and self._last_row is None:
            *others, last = (line.row for line in self._doubtful)
            listed = ", ".join(str(row.line) for row in others[:_LISTED])
            listed += "…" * (len(others) > _LISTED)
            english, czech = (f" (like {listed})", f" (jako {listed})") if others else ("", "")
            raise ambiguous(
                last.place,
                f"Row {last.line}{english} may be a hand, or totals without a label; "
                "give last_row=hand or last_row=totals",
                f"Řádek {last.line}{czech} může být hra i součet bez popisku; "
                "zadejte last_row=hand, nebo last_row=totals",
            )

    def remark(self, remarks: Findings) -> None:
        """One answer covers them all, so say which rows it made hands."""
        for line in (*self._worded, *self._doubtful) if self._last_row == "hand" else ():
            remarks.add(
                line.row.place,
                f"Row {line.row.line} is read as a hand: `last_row` says so",
                f"Řádek {line.row.line} se čte jako hra: určuje to `last_row`",
            )
