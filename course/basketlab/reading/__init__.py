"""Baskets from a file as people save it.

A file becomes a `Grid` of text cells (`sources`). Its first rows give a `Plan` (`heading`, then
`guess`). All rows then stream through that plan (`layouts`), and `review` looks over the result.
"""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING

from basketlab.errors import BasketlabError
from basketlab.reading.guess import plan_for
from basketlab.reading.heading import table_in
from basketlab.reading.layouts import baskets_of, layout_named
from basketlab.reading.options import Columns, Options, as_names
from basketlab.reading.quantities import bare_names
from basketlab.reading.review import reviewed
from basketlab.reading.sources import grid_of, name_of
from basketlab.structures import Itemset

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["Baskets", "read_baskets"]


class Baskets(list[Itemset]):
    """A list of frozensets. `how` says how they were read."""

    def __init__(self, baskets: Iterable[Itemset], how: str) -> None:
        super().__init__(baskets)
        self.how = how

    def __repr__(self) -> str:
        if len(self) <= 10:
            return super().__repr__()
        return f"[{self[0]!r}, {self[1]!r}, ... {len(self):,} baskets in all]"


def read_baskets(
    source: str | PathLike[str] | DataFrame,
    *,
    layout: str | None = None,
    basket: Columns = None,
    item: Columns = None,
    ignore: Columns = None,
    header: bool | None = None,
    separator: str | None = None,
    item_separator: str | None = None,
    sheet: str | None = None,
    quantities: bool | None = None,
    quiet: bool = False,
) -> Baskets:
    """Read a file or a data frame as a list of frozensets of text, and print how it was read.

    Where the layout is ambiguous, the error names the argument that settles it:

    layout          "long" (a row for each item bought), "lines" (a row for each basket), "list"
                    (a basket in one cell), "onehot" (a column for each item) or "attributes"
    basket          the column, or columns, that tell which rows are one basket
    item            the column, or columns, that hold the items
    ignore          columns to leave out
    header          whether the first row names the columns
    separator       the character between cells
    item_separator  the character between the items of one cell
    sheet           the sheet of a workbook
    quantities      whether the number in an item such as "2 x Latte" is a quantity, to take off

    A column is given by its name, or by its number counting from 1.
    """
    options = Options(
        layout_named(layout),
        as_names(basket),
        as_names(item),
        as_names(ignore),
        header,
        separator,
        item_separator,
        sheet,
    )
    name = name_of(source)
    try:
        table = table_in(grid_of(source, options), options)
        plan = plan_for(table, options)
        baskets = baskets_of(table, plan)
        items = set[str]().union(*baskets)
        if quantities is None and plan.layout in ("onehot", "attributes"):
            quantities = False  # these items are the names of columns
        if bare := bare_names(items, quantities, table.notes):
            baskets = [frozenset(map(bare.get, basket, basket)) for basket in baskets]
            items = set(map(bare.get, items, items))
        how = f"Read {name} as {reviewed(baskets, sorted(items), table, plan, options)}"
    except BasketlabError as error:
        raise BasketlabError(f"{name}: {error}") from None
    if not quiet:
        print(how)
    return Baskets(baskets, how)
