"""The layout of a file with no header. Mostly it is a basket a line, but not always."""

from collections import Counter
from itertools import groupby, pairwise

from basketlab.errors import BasketlabError
from basketlab.reading.cells import MISSING, counts_up, is_number
from basketlab.reading.columns import Column
from basketlab.reading.table import Table
from basketlab.reading.wording import quoted

Choice = tuple[str, list[Column], list[Column]]  # layout, item columns, basket columns

_AS_ITEMS = 'layout="lines" if every cell is an item'


def headless_layout(
    table: Table, free: list[Column], basket: list[Column], layout: str | None
) -> Choice:
    """The layout with its item and basket columns."""
    if layout in ("lines", "onehot", "attributes"):
        return layout, free, basket
    if layout == "list":
        return layout, free[-1:], basket
    if basket:
        return ("long" if len(free) == 1 else "lines"), free, basket
    if len(free) == 2 and (layout == "long" or are_order_lines(*free)):
        return "long", free[1:], free[:1]
    if layout == "long":
        raise BasketlabError("Pass basket= and item= with column numbers, counting from 1.")
    while len(free) > 1 and _is_label(free[0], free[1:]):
        free = free[1:]
    if len(free) == 1 and (free[0].bracketed or any(map(free[0].share_with, ",;|"))):
        return "list", free, []
    if len(free) == 1 and free[0].index and free[0].share_with(" ") > 0.5:
        return "list", free, []
    _refuse_tables(free, table.grid.separator)
    return "lines", free, []


def are_order_lines(first: Column, second: Column) -> bool:
    """Whether the first column is a number or code that repeats, and the second a name."""
    coded = all(cell[-1:].isdigit() for cell in first.cells)
    named = not any(value[-1].isdigit() for value in second.values) or (
        first.numeric and not second.numeric
    )
    return coded and named and not first.distinct and not first.values & second.values


def _is_label(first: Column, rest: list[Column]) -> bool:
    """Whether a leading column holds ids, dates or basket sizes rather than items."""
    others = set().union(*(column.values for column in rest))
    sizes = [str(sum(map(bool, row))) for row in zip(*(c.cells for c in rest), strict=True)]
    rows = len(first.cells)
    if first.dates and all(first.cells):
        return True
    if first.numeric and all(map(is_number, others)):
        # Among numbered items, only a long run rules out chance.
        if rows < 4 or not (counts_up(first.cells) or first.cells == sizes):
            return False
        if rows >= 20:
            return True
    elif first.values & others or rows < 2:
        return False
    elif counts_up(first.cells) or first.cells == sizes:
        return True
    elif first.numeric and not any(map(is_number, others)):
        if first.distinct:
            return True
    elif not (first.distinct and rows >= 4 and _recur(rest)):
        return False
    raise BasketlabError(
        f"Does column {first.title} ({quoted(first.cells, 3)}) name the basket? "
        f"Pass basket={first.title} if so, or {_AS_ITEMS}."
    )


def _recur(columns: list[Column]) -> bool:
    cells = [cell for column in columns for cell in column.cells if cell]
    return len(cells) >= 1.5 * len(set(cells))


def _refuse_tables(free: list[Column], separator: str) -> None:
    """Ask about a file whose rows are all full, if its columns behave like a table's."""
    rows = list(zip(*(column.cells for column in free), strict=True))
    if len(free) > 1 and all(column.flags and column.numeric for column in free) and len(rows) > 2:
        raise BasketlabError(
            'It holds only 0 and 1, with no header. Pass layout="onehot" to number the items by '
            f"their columns, or {_AS_ITEMS}."
        )
    if len(free) > 1 and len(rows) >= 4 and _are_full(rows) and _is_table(free, rows, separator):
        raise BasketlabError(
            f"Every row has {len(free)} cells, as in a table, but no header says what they are. "
            'Pass basket= and item= (column numbers count from 1), or layout="attributes" to '
            f"make every column=value an item, or {_AS_ITEMS}."
        )


def _are_full(rows: list[tuple[str, ...]]) -> bool:
    padded = any(row[-1].lower() in MISSING and row[-1] == row[-2] for row in rows)
    return sum(map(all, rows)) >= 0.95 * len(rows) and not padded


def _is_table(columns: list[Column], rows: list[tuple[str, ...]], separator: str) -> bool:
    if all(cell.isdecimal() for column in columns for cell in column.cells) and len(columns) > 2:
        rising = all(int(a) < int(b) for row in rows for a, b in pairwise(row))
        if rising or (separator == " " and len(columns) > 3):
            return False  # FIMI's dense sets, such as chess, are tables already turned into items
    first = columns[0]
    runs = len(list(groupby(first.cells)))
    if first.numeric and runs == len(first.values) < len(rows):
        return True  # sorted by a key
    if len(columns) > 3 and sum(len(set(row)) < len(row) for row in rows) > len(rows) / 2:
        return True  # codes such as y and n, which mean something else in each column
    homes = Counter(value for column in columns for value in column.values)
    apart = [column for column in columns if all(homes[value] == 1 for value in column.values)]
    return any(not column.distinct for column in apart) and (len(rows) >= 8 or runs < len(rows))
