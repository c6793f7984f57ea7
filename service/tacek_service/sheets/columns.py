"""What each column is: a player's, the date, the row's number, a note, or nothing."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations

from msgspec import Struct

from tacek_domain.names import MAX_NAME, name_key, tidy_name
from tacek_service.sheets import dates
from tacek_service.sheets.amounts import CURRENCY, is_amount, is_unit, is_vacant, written
from tacek_service.sheets.cells import (
    Cell,
    Row,
    Unusable,
    column_place,
    letter,
    plain,
    quoted,
    text_of,
)
from tacek_service.sheets.findings import Findings, unreadable
from tacek_service.sheets.options import Options

_WORDS = {
    "date": "date,day,datum,den,dne,kdy,when,played on,played at,timestamp,datum hry",
    "number": "#,no,nr,number,num,id,row,hand,game,round,deal,index,hand no,game no,"
    "č,čís,cislo,cislo hry,č. hry,hra,kolo,partie,poradi,poř,poř. č,p. č,p.č,radek,rozdani",
    "note": "note,notes,comment,comments,remark,remarks,description,"
    "poznamka,poznamky,pozn,komentar,popis",
    "sum": "total,totals,sum,check,checksum,celkem,soucet,suma,kontrola,kontrolni soucet,σ,∑",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split(",")}
_UNIT = re.compile(rf" ?[(\[](?:v |in )?(?:{CURRENCY.pattern})[)\]]$", re.IGNORECASE)
_ORDINAL = re.compile(r"#?\d+\.?")
_SAMPLE = 200
_MOST_DOUBTFUL = 6


class Columns(Struct, frozen=True):
    """`players` gives each one's name as the club is to know it."""

    players: dict[int, str]
    date: int | None
    number: int | None
    notes: list[int]


def is_ordinal(cell: Cell) -> bool:
    return bool(_ORDINAL.fullmatch(text_of(cell)))


def sort_columns(header: Row, body: Sequence[Row], options: Options, remarks: Findings) -> Columns:
    filled: dict[int, list[Cell]] = {}
    for row in body:
        for at, cell in enumerate(row.cells):
            if cell != "" and cell != header.at(at) and not is_vacant(cell) and not is_unit(cell):
                filled.setdefault(at, []).append(cell)
    width = max(len(row.cells) for row in (header, *body))
    ignored = {at for name in options.ignore for at in _ignored(header, width, name)}
    renamed = dict(pair for entry in options.names for pair in _mapped(header, width, entry))
    roles = {
        at: "player" if at in renamed else _role(header.at(at), cells[:_SAMPLE])
        for at, cells in sorted(filled.items())
        if at not in ignored
    }
    for at in _players_in_disguise(header, body, roles, filled):
        roles[at] = "player"
        place, shown = column_place(at), quoted(header.at(at))
        remarks.add(
            place,
            f"Column {letter(at)} ({shown}) is read as a player's: the rows sum to zero with it",
            f"Sloupec {letter(at)} ({shown}) se čte jako hráč: řádky s ním dávají nulu",
        )

    def having(role: str) -> list[int]:
        return [at for at in roles if roles[at] == role]

    if len(days := having("date")) > 1:
        one, other = map(column_place, days[:2])
        raise unreadable(
            other,
            f"Two columns hold dates; give ignore={one} or ignore={other}",
            f"Data jsou ve dvou sloupcích; zadejte ignore={one}, nebo ignore={other}",
        )
    players = _names(header, having("player"), renamed, filled)
    columns = Columns(
        players, next(iter(days), None), next(iter(having("number")), None), having("note")
    )
    for at in range(width):
        if roles.get(at) not in ("player", "date", "note") and (
            at in filled or header.at(at) != ""
        ):
            reason = "ignored" if at in ignored else roles.get(at, "empty")
            english, czech = _REASONS[reason]
            remarks.add(
                column_place(at),
                f"Column {letter(at)} ({quoted(header.at(at))}) was passed over: {english}",
                f"Sloupec {letter(at)} ({quoted(header.at(at))}) byl vynechán: {czech}",
            )
    return columns


_REASONS = {
    "ignored": ("`ignore` names it", "je uveden v `ignore`"),
    "empty": ("it is empty", "je prázdný"),
    "number": ("it numbers the rows", "čísluje řádky"),
    "sum": ("it sums the rows", "sčítá řádky"),
    "unheaded": ("it has no header", "nemá záhlaví"),
}


def _role(heading: Cell, sample: list[Cell]) -> str:
    text = _UNIT.sub("", text_of(heading))
    word = name_key(text).rstrip(".: ")
    role = _ROLES.get(word) or _ROLES.get(plain(word))
    if role != "note" and _mostly_dates(sample):
        return "date"
    return role or ("unheaded" if heading == "" else "player")


def _mostly_dates(sample: list[Cell]) -> bool:
    figures = sum(map(is_amount, sample))
    days = sum(bool(dates.readings(cell)) and not is_amount(cell) for cell in sample)
    return days > figures and 2 * days >= len(sample)


def _players_in_disguise(
    header: Row, body: Sequence[Row], roles: dict[int, str], filled: dict[int, list[Cell]]
) -> tuple[int, ...]:
    """A player may be called Total, Date or Note. Only the money can tell."""
    sure = [at for at, role in roles.items() if role == "player"]
    doubtful = [
        at
        for at, role in roles.items()
        if role not in ("player", "unheaded")
        and header.at(at) != ""
        and all(map(is_amount, filled[at][:_SAMPLE]))
        and (role == "date" or any(map(_roughly, filled[at])))
    ][:_MOST_DOUBTFUL]
    if not doubtful:
        return ()
    telling = [row for row in body if any(row.at(at) != "" for at in doubtful)]
    sample = sorted({*body[:_SAMPLE], *telling[:_SAMPLE]}, key=lambda row: row.line)
    choices = (
        some for size in range(len(doubtful), -1, -1) for some in combinations(doubtful, size)
    )
    scores = {some: balanced_rows(sample, [*sure, *some]) for some in choices}
    best = max(scores, key=scores.__getitem__)
    # A column of sums never balances a row: it is zero, or doubles the difference.
    return best if scores[best] > scores[()] or scores[best] == len(sample) else ()


def balanced_rows(rows: Sequence[Row], columns: Sequence[int]) -> int:
    """How many sum to zero, as they stand or as running totals. A rough count, for guessing."""
    carried: dict[int, Decimal] = {}
    alone = running = 0
    for row in rows:
        values = {at: _roughly(row.at(at)) for at in columns if is_amount(row.at(at))}
        carried |= values
        alone += not sum(values.values())
        running += not sum(carried.values())
    return max(alone, running)


def _roughly(cell: Cell) -> Decimal:
    form = written(cell)
    return max(form.comma or Decimal(0), form.point or Decimal(0), key=abs) if form else Decimal(0)


def _named(header: Row, width: int, name: str) -> list[int]:
    """The columns with that header, or else the one with that letter; C:C is always a letter."""
    key = name_key(name)
    headed = [at for at in range(width) if key and name_key(text_of(header.at(at))) == key]
    return headed or [at for at in range(width) if key.upper() in (letter(at), column_place(at))]


def _ignored(header: Row, width: int, name: str) -> list[int]:
    if found := _named(header, width, name):
        return found
    raise unreadable(
        "ignore",
        f"There is no column {quoted(name)} to ignore; the header is row {header.line}",
        f"Sloupec {quoted(name)} z volby ignore tu není; záhlaví je řádek {header.line}",
    )


def _mapped(header: Row, width: int, entry: str) -> Iterator[tuple[int, str]]:
    # Either name may itself hold an equals sign.
    for sign in re.finditer("=", entry):
        if found := _named(header, width, entry[: sign.start()]):
            return ((at, entry[sign.end() :]) for at in found)
    raise unreadable(
        "map",
        f"{quoted(entry)} must be COLUMN=PLAYER, with a column of row {header.line}",
        f"{quoted(entry)} musí mít tvar SLOUPEC=HRÁČ, se sloupcem z řádku {header.line}",
    )


def _names(
    header: Row, players: list[int], renamed: dict[int, str], filled: dict[int, list[Cell]]
) -> dict[int, str]:
    faults = Findings()
    names = {
        at: tidy_name(renamed.get(at, _UNIT.sub("", text_of(header.at(at))))) for at in players
    }
    first: dict[str, int] = {}
    for at, name in names.items():
        cell, place = header.address(at), column_place(at)
        if not name_key(name) or len(name) > MAX_NAME:
            faults.add(
                cell,
                f"The name for {cell} must have 1 to {MAX_NAME} characters; give map={place}=NAME",
                f"Jméno pro {cell} musí mít 1 až {MAX_NAME} znaků; zadejte map={place}=JMÉNO",
            )
        elif not any(is_amount(one) or isinstance(one, Unusable) for one in filled[at]):
            faults.add(
                cell,
                f"The column under {cell} ({quoted(name)}) holds no amounts; give ignore={place}",
                f"Sloupec pod {cell} ({quoted(name)}) neobsahuje částky; zadejte ignore={place}",
            )
        elif at not in renamed and (twin := first.setdefault(name_key(name), at)) != at:
            faults.add(
                cell,
                f"{header.address(twin)} and {cell} both say {quoted(name)}; "
                f"give map={place}=NAME or ignore={place}, or header_row=ROW",
                f"V {header.address(twin)} i {cell} stojí {quoted(name)}; "
                f"zadejte map={place}=JMÉNO či ignore={place}, nebo header_row=ŘÁDEK",
            )
    faults.refuse()
    return names
