"""Every row, through the plan, to baskets. This is the only part whose speed matters."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import compress
from operator import itemgetter
from typing import NamedTuple

from basketlab.errors import BasketlabError
from basketlab.garbage import collector_paused
from basketlab.reading.cells import MISSING, Memo, amount_in, cleaned, day_of, members
from basketlab.reading.columns import Column, with_role, without
from basketlab.reading.grid import Row
from basketlab.reading.lists import list_question
from basketlab.reading.plan import Plan
from basketlab.reading.quantities import is_return, quantity_note
from basketlab.reading.table import Table
from basketlab.reading.wording import quoted
from basketlab.structures import Itemset

ItemsOf = Callable[[Row], Iterable[str]]  # it may give "", which is no item


class Layout(NamedTuple):
    """One way to arrange baskets in rows. `LAYOUTS` lists them all."""

    described: str  # completes "Read the file as ..."
    other_names: list[str]
    reader: Callable[[Plan, Memo[str]], ItemsOf]  # the memo turns a cell into an item


class BadCell(Exception):
    """The message completes "Row 7 ..."."""


@collector_paused()
def baskets_of(table: Table, plan: Plan) -> list[Itemset]:
    """The baskets, in the order of their first rows."""
    names = table.grid.item_names
    item = Memo(
        lambda cell: "" if cleaned(cell) == plan.padding else cleaned(names.get(cell, cell))
    )
    items_of = LAYOUTS[plan.layout].reader(plan, item)
    rows = _CheckedRows(table, plan)
    if plan.ids:
        items_of = _once_each(items_of, plan)
    try:
        found = _grouped(rows, plan, items_of) if plan.basket else map(items_of, rows)
        return [basket - {""} if "" in basket else basket for basket in map(frozenset, found)]
    except BadCell as problem:
        raise BasketlabError(f"Row {rows.number:,} {problem}") from None


class _CheckedRows:
    """The data rows, each as wide as the plan needs. `number` is that of the latest."""

    def __init__(self, table: Table, plan: Plan) -> None:
        self.table, self.plan, self.number = table, plan, 0
        unused = without(with_role(table.columns, "quantity"), plan.item + plan.basket)
        self.quantity = unused[0] if unused else None

    def __iter__(self) -> Iterator[Row]:
        if self.plan.open_ended and not (self.plan.basket or self.quantity):
            return map(itemgetter(1), self.table.body())  # no row can be wrong, or be a return
        return self._checked()

    def _checked(self) -> Iterator[Row]:
        plan, table = self.plan, self.table
        needed = 1 + max(
            column.index for column in [*plan.item, *plan.basket, *plan.witnesses, *plan.ids]
        )
        real = [c for c in table.columns if c.name or all(c.cells) or not table.names]
        width = max([needed, *(column.index + 1 for column in real)])
        quantity, returned, returns = self.quantity, Memo(is_return), 0
        at = quantity.index if quantity else 0
        for self.number, cells in table.body(margins=plan.layout == "onehot"):
            row = cells if len(cells) == width else self._fitted(cells, needed, width)
            if quantity and returned[row[at]]:
                returns += 1
            yield row
        if quantity:
            table.notes.append(quantity_note(quantity.title, returns))

    def _fitted(self, row: Row, needed: int, width: int) -> Row:
        extra = [cell.strip() for cell in row[width:] if cell.strip()]
        if extra and not self.plan.open_ended:
            raise BadCell(
                f"has more cells than there are columns ({quoted(extra, 3)}). "
                "A name that holds the separator needs quotation marks."
            )
        if len(row) < needed and self.plan.layout not in ("lines", "list"):
            raise BadCell(f"stops short, after {quoted(row[-1:])}.")
        return [*row, *[""] * (width - len(row))]


def _cells(columns: list[Column]) -> Callable[[Row], Row]:
    """A quick way to take these columns from a row."""
    first, last = columns[0].index, columns[-1].index
    if [column.index for column in columns] == list(range(first, last + 1)):
        return itemgetter(slice(first, last + 1))
    return itemgetter(*(column.index for column in columns))


def _plain(plan: Plan, item: Memo[str]) -> ItemsOf:
    first, name = plan.item[0].index, item.__getitem__
    if plan.open_ended and first == 0:
        return partial(map, name)
    if len(plan.item) == 1 and not plan.open_ended:
        return lambda row: (item[row[first]],)
    cells = itemgetter(slice(first, None)) if plan.open_ended else _cells(plan.item)
    return lambda row: map(name, cells(row))


def _lists(plan: Plan, item: Memo[str]) -> ItemsOf:
    cells = _cells(plan.item)

    def items_of(row: Row) -> list[str]:
        try:
            return [
                item[part] for cell in cells(row) for part in members(cell, plan.item_separator)
            ]
        except ValueError as cell:
            raise BadCell(
                f"has {quoted([str(cell)])}, which is not a plain list of items."
            ) from None

    return items_of


def _onehot(plan: Plan, item: Memo[str]) -> ItemsOf:
    def bought(cell: str) -> bool:
        if (amount := amount_in(cell)) is None:
            raise BadCell(f"has {quoted([cell])} where a yes, a no or a count should be.")
        return amount > 0

    cells, present = _cells(plan.item), Memo(bought).__getitem__
    names = [column.title for column in plan.item]
    return lambda row: compress(names, map(present, cells(row)))


def _attributes(plan: Plan, item: Memo[str]) -> ItemsOf:
    def namer(column: Column) -> Memo[str]:
        def name(cell: str) -> str:
            if column.flags and (amount := amount_in(cell)) in (0, 1):
                return column.title if amount else ""
            return "" if item[cell] in ("", "?") else f"{column.title}={item[cell]}"

        return Memo(name)

    cells, namers = _cells(plan.item), list(map(namer, plan.item))
    return lambda row: map(Memo.__getitem__, namers, cells(row))


LAYOUTS = {
    "long": Layout("order lines", ["orderlines", "single"], _plain),
    "lines": Layout(
        "a basket a line", ["ragged", "padded", "wide", "basket", "fimi", "spmf"], _plain
    ),
    "list": Layout("a list in a cell", ["listincell", "braces", "pythonlist"], _lists),
    "onehot": Layout("a column for each item", ["counts", "countmatrix", "matrix"], _onehot),
    "attributes": Layout("attributes and their values", ["arff"], _attributes),
}


def layout_named(name: str | None) -> str | None:
    """The layout's own name, however it was spelt."""
    if name is None:
        return None
    letters = "".join(filter(str.isalpha, str(name).lower()))
    for own_name, layout in LAYOUTS.items():
        if letters in (own_name, *layout.other_names):
            return own_name
    raise BasketlabError(f"There is no layout {name!r}. Choose from {', '.join(LAYOUTS)}.")


def _once_each(items_of: ItemsOf, plan: Plan) -> ItemsOf:
    """Order lines sorted by item may not repeat an order until well past the sample."""
    key, seen = plan.ids[0], set[str]()

    def checked(row: Row) -> Iterable[str]:
        if (cell := row[key.index]) in seen and cell:
            raise BadCell(f"repeats {key.title} {quoted([cell])}. {list_question(plan.item[0])}")
        seen.add(cell)
        return items_of(row)

    return checked


def _grouped(rows: Iterable[Row], plan: Plan, items_of: ItemsOf) -> Iterable[list[str]]:
    """The items of each basket. A key is cleaned and checked only the first time it is seen."""
    key_cells = _cells(plan.basket)
    # With its witnesses, so that a key that comes back with another date is seen afresh.
    as_written = itemgetter(*(column.index for column in [*plan.basket, *plan.witnesses]))
    seen: dict[object, list[str]] = {}
    baskets: dict[tuple[str, ...], list[str]] = {}
    first_rows: dict[tuple[str, ...], Row] = {}
    for row in rows:
        if (items := seen.get(as_written(row))) is None:
            key = tuple(map(_key_part, key_cells(row), plan.basket))
            items = seen[as_written(row)] = baskets.setdefault(key, [])
            if plan.witnesses and (first := first_rows.setdefault(key, row)) is not row:
                _check_same_basket(first, row, plan)
        items += items_of(row)
    return baskets.values()


def _key_part(cell: str, column: Column) -> str:
    part = cell.strip() if cell.isascii() else unicodedata.normalize("NFKC", cleaned(cell))
    if part.lower() in MISSING or (part[0] == "#" and part[-1] in "!?"):
        raise BadCell(
            f"has {quoted([part]) if part else 'nothing'} in column {column.title!r}, so it "
            "belongs to no basket. Pass basket= with a column that every row has, or fill that "
            "cell in. If only each basket's first row has it, as with merged cells, fill it down."
        )
    return part.removesuffix(".0")


def _check_same_basket(first: Row, row: Row, plan: Plan) -> None:
    """Many tills start their receipt numbers again each day, or in each shop."""
    key = plan.basket[0]
    for column in plan.witnesses:
        before, now = (day_of(cells[column.index]).strip() for cells in (first, row))
        if before and now and before != now:
            raise BadCell(
                f"uses {key.title} {quoted([row[key.index]])} again with another {column.title!r}. "
                f"Pass basket={[key.title, column.title]} if that is a new basket, or "
                f"basket={key.title!r} if it is the same one."
            )
