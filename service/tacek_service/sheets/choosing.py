"""Choosing among readings that all sum to zero. Where the sheet cannot tell, the sender must."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from itertools import groupby, pairwise

from msgspec.structs import replace

from tacek_service.sheets.findings import Findings, ambiguous
from tacek_service.sheets.lines import Line
from tacek_service.sheets.options import Options
from tacek_service.sheets.tally import Tally, Way

# Totals count as carried over only if that makes the days' first hands this much smaller, squared.
_CARRIED_OVER = 2


def choose(lines: list[Line], options: Options, faults: Findings, remarks: Findings) -> Tally:
    """The one reading that holds; or, if none does, the one with the fewest faults."""
    ways: list[Way] = []
    if options.totals == "per_hand" or (options.totals is None and options.restart is None):
        ways.append("per_hand")
    if options.totals != "per_hand":
        if options.restart != "daily":
            ways.append("running")
        if options.restart == "daily" or (options.restart is None and _has_evenings(lines)):
            ways.append("daily")
    tallies = [
        Tally(way, _with_totals_found(lines, way, options), options.decimals, deepcopy(faults))
        for way in ways
    ]
    sound = [one for one in tallies if not one.faults]
    if not sound:
        return min(tallies, key=lambda one: len(one.faults) + one.doubted)
    chosen, *others = sound
    rivals = [one for one in others if one.hands != chosen.hands]
    if chosen.way == "per_hand":
        if rivals:
            cell = _first_difference(lines, chosen, rivals[0])
            raise ambiguous(
                cell,
                f"Cell {cell} may be one hand's amount or a running total; "
                "give totals=per_hand or totals=running",
                f"Buňka {cell} může být částka za jednu hru i průběžný součet; "
                "zadejte totals=per_hand, nebo totals=running",
            )
    elif rivals:
        cell = _first_difference(lines, chosen, rivals[0])
        english = f"The running total in {cell} may go on from the day before, or start anew"
        czech = f"Průběžný součet v {cell} může navazovat na předchozí den, nebo začínat znovu"
        if _size_of_openers(rivals[0]) <= _CARRIED_OVER * _size_of_openers(chosen):
            raise ambiguous(
                cell,
                f"{english}; give restart=never or restart=daily",
                f"{czech}; zadejte restart=never, nebo restart=daily",
            )
        remarks.add(
            cell,
            f"{english}. It was read as going on; restart=daily says otherwise",
            f"{czech}. Čte se jako navazující; jinak zadejte restart=daily",
        )
    if options.last_row is None:
        _ask_about_last_rows(_with_totals_found(lines, chosen.way, options), chosen.way)
    return chosen


def _has_evenings(lines: Sequence[Line]) -> bool:
    """Several days, and not just a row for each."""
    hands = [line.day for line in lines if not line.labelled]
    return 1 < len(set(hands)) < len(hands)


def _size_of_openers(tally: Tally) -> int:
    return sum(
        amount**2
        for before, hand in pairwise(tally.hands)
        if before.day != hand.day
        for amount in hand.amounts.values()
    )


def _first_difference(lines: Sequence[Line], one: Tally, other: Tally) -> str:
    ours, theirs = ({hand.line: hand.amounts for hand in tally.hands} for tally in (one, other))
    return next(
        line.row.address(at)
        for line in lines
        for at in line.values
        if ours.get(line.row.line, {}).get(at) != theirs.get(line.row.line, {}).get(at)
    )


def _sums_up(line: Line, above: Sequence[Line], way: Way) -> bool:
    if way != "per_hand":
        return bool(above) and line.values.items() >= above[-1].values.items()
    sums: Counter[int] = Counter()
    for one in above:
        sums.update(one.values)
    return len(above) > 1 and any(sums.values()) and sums == Counter(line.values)


def _days(lines: Sequence[Line]) -> list[list[Line]]:
    hands = (line for line in lines if not line.labelled)
    return [list(day) for _, day in groupby(hands, lambda line: line.day)]


def _all_marked(lines: Sequence[Line]) -> bool:
    return len(lines) > 1 and all(line.marked for line in lines)


def _with_totals_found(lines: list[Line], way: Way, options: Options) -> list[Line]:
    """Label the unlabelled totals that give themselves away, or that `last_row` names."""
    days = _days(lines)
    hands = [line for day in days for line in day]
    if options.last_row == "hand" or not hands:
        return lines
    told = options.last_row == "totals"
    found = set()
    if told and _every_day_is_summed(days, way):
        found = {day[-1].row.line for day in days}
    elif told or (
        not hands[-1].marked and _all_marked(hands[:-1]) and _sums_up(hands[-1], hands[:-1], way)
    ):
        found = {hands[-1].row.line}
    for *above, last in days:
        if not last.marked and _all_marked(above) and _sums_up(last, above, way):
            found.add(last.row.line)
    return [replace(line, labelled=True) if line.row.line in found else line for line in lines]


def _every_day_is_summed(days: list[list[Line]], way: Way) -> bool:
    return len(days) > 1 and all(_sums_up(day[-1], day[:-1], way) for day in days)


def _ask_about_last_rows(lines: list[Line], way: Way) -> None:
    days = _days(lines)
    if not days:
        return
    *above, last = (line for day in days for line in day)
    if lines[-1].labelled:
        return
    stands_out = not last.marked and _all_marked(above)
    repeats = way == "per_hand" and (_sums_up(last, above, way) or _every_day_is_summed(days, way))
    if stands_out or repeats:
        number = last.row.line
        raise ambiguous(
            last.row.place,
            f"Row {number} may be a hand, or totals without a label; "
            "give last_row=hand or last_row=totals",
            f"Řádek {number} může být hra i součet bez popisku; "
            "zadejte last_row=hand, nebo last_row=totals",
        )
