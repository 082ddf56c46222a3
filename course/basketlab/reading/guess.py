"""Which layout a table has, and which columns hold what. In doubt, it asks."""

from dataclasses import replace
from itertools import pairwise

from basketlab.errors import BasketlabError
from basketlab.reading.cells import MISSING
from basketlab.reading.columns import Column, with_role, without
from basketlab.reading.headless import headless_layout
from basketlab.reading.items import are_amounts, item_columns, titles
from basketlab.reading.lists import list_question, list_separator
from basketlab.reading.options import Options
from basketlab.reading.plan import Plan
from basketlab.reading.table import Table


def plan_for(table: Table, options: Options) -> Plan:
    """What the caller stated, with the rest filled in."""
    basket, item, ignore = (
        [table.column(name) for name in names]
        for names in (options.basket, options.item, options.ignore)
    )
    if set(basket) & set(item):
        raise BasketlabError("One column cannot be both the basket and the item.")
    free = without(table.columns, basket + ignore)
    if not free:
        raise BasketlabError("No column is left to hold the items.")
    layout = options.layout or table.grid.layout or ("list" if options.item_separator else None)
    if not table.names and not item:
        layout, item, basket = headless_layout(table, free, basket, layout)
    item = item or item_columns(free, layout)
    rest = without(free, item)
    plan = Plan(layout or _layout_of(item, basket, rest), item, basket)
    if plan.layout == "lines":
        # Past the sample, a longer row may reach columns that were not seen.
        unbroken = item == [column for column in table.columns if column.index >= item[0].index]
        return replace(plan, open_ended=unbroken and not options.item, padding=_padding(item))
    if plan.layout == "list":
        mark = options.item_separator or list_separator(item[0]) or ","
        guessed = not (layout or basket or item[0].bracketed)
        return replace(plan, item_separator=mark, ids=_ids(rest)[:1] if guessed else [])
    if plan.layout == "long" and not basket:
        key = _basket_column(rest, item)
        if stand_in := _stand_in(key, rest):
            return replace(plan, basket=[stand_in], witnesses=[key])
        return replace(plan, basket=[key], witnesses=_witnesses(key, without(rest, [key])))
    return plan


def _layout_of(item: list[Column], basket: list[Column], rest: list[Column]) -> str:
    if len(item) > 1:
        amounts = all(None not in column.amounts for column in item)
        slots = all(c.role == "slot" or not c.name or c.name.isdecimal() for c in item)
        return "onehot" if are_amounts(item) or (amounts and not slots) else "lines"
    (column,) = item
    if column.bracketed:
        return "list"
    keys = basket or _ids(rest)
    repeats = len(set(zip(*(key.cells for key in keys), strict=True))) < len(column.cells)
    separator = list_separator(column)
    if separator is None:
        return "long"
    if separator == " ":
        # Long names are made of recurring words too, so the header has to speak of several.
        several = column.name.lower().endswith(("s", "list")) or column.role == "basket"
        return "list" if several and not (repeats or basket) else "long"
    share = column.share_with(separator)
    if keys and repeats and share >= 0.5:
        raise BasketlabError(list_question(column))
    if (keys and repeats) or (share < 0.25 and (basket or not keys)):
        return "long"
    return "list"


def _ids(columns: list[Column]) -> list[Column]:
    return with_role(columns, "basket") or with_role(columns, "row")


def _basket_column(rest: list[Column], item: list[Column]) -> Column:
    keys = [key for key in with_role(rest, "basket") if key.values]
    keys = [key for key in keys if not key.distinct] or keys
    keys = keys or [column for column in with_role(rest, "row") if not column.distinct]
    keys = keys or (rest if len(rest) == 1 and not rest[0].dates else [])
    # Two columns that group the rows in the same way are as good as one.
    groups = len(set(zip(*(key.cells for key in keys), strict=True)))
    if keys and all(len(set(key.cells)) == groups for key in keys):
        return keys[0]
    if not rest:
        raise BasketlabError(
            f"It has only the column {item[0].title!r}, so nothing says which items go together. "
            "If each cell is a basket, pass item_separator=."
        )
    visit = [*with_role(rest, "person")[:1], *with_role(rest, "day")[:1]]
    example = f", or several: basket={[c.title for c in visit]}" if len(visit) == 2 else ""
    raise BasketlabError(
        f"Which rows make one basket? Pass basket= with one of {titles(keys or rest)}{example}."
    )


def _stand_in(key: Column, rest: list[Column]) -> Column | None:
    """For a key that is only on each basket's first row, a full column that groups rows alike."""
    starts = [row for row, cell in enumerate(key.cells) if cell]
    if len(key.values) == len(starts) < len(key.cells):
        for column in with_role(rest, "basket", "row", "person"):
            changes = [n for n, (a, b) in enumerate(pairwise(["", *column.cells])) if a != b]
            if all(column.cells) and changes == starts and len(column.values) == len(starts):
                return column
    return None


def _witnesses(key: Column, others: list[Column]) -> list[Column]:
    return with_role(others, "day", "person", "place") if key.role in ("basket", "row") else []


def _padding(item: list[Column]) -> str:
    """A word such as NaN, if it only ever runs to the end of a row, and somewhere repeats."""
    rows = list(zip(*(column.cells for column in item), strict=True))
    repeated = {row[-1] for row in rows if len(row) > 2 and row[-1] == row[-2]}
    for word in sorted(repeated - {""}):
        tails = (row[row.index(word) :] for row in rows if word in row)
        if word.lower() in MISSING and all(set(tail) == {word} for tail in tails):
            return str(word)
    return ""
