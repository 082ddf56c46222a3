"""Which columns of a table hold the items."""

from basketlab.errors import BasketlabError
from basketlab.reading.cells import amount_in, counts_up
from basketlab.reading.columns import Column, with_role
from basketlab.reading.headless import are_order_lines
from basketlab.reading.lists import holds_lists
from basketlab.reading.table import MARGIN, total_word
from basketlab.reading.wording import quoted

_KEYS = ("basket", "row", "person")
_NOT_ITEMS = (*_KEYS, "day", "place", "detail")


def item_columns(free: list[Column], layout: str | None) -> list[Column]:
    if layout == "attributes":
        return [column for column in free if not _labels_rows(column)] or free
    if layout == "onehot":
        return _possible_items(free) or free
    if all(column.values <= {column.name} for column in free) and len(free) > 1:
        return free
    slots = [column for column in free if column.role == "slot" or column.name.isdecimal()]
    if slots and not are_amounts(slots) and not (slots[0].flags and _has_flags(free)):
        return slots + _overflow(slots[-1], free)
    if named := _named_item(free, layout):
        # In order lines, a cell past the header's end is a stray separator and not an item.
        repeats = any(not key.distinct for key in with_role(free, "basket") if key is not named)
        return [named] if repeats and layout != "lines" else [named, *_overflow(named, free)]
    unexplained = _possible_items(free)
    if layout == "lines" or (layout is None and are_amounts(unexplained)):
        return unexplained or free
    raise _which_items(free, unexplained)


def _named_item(free: list[Column], layout: str | None) -> Column | None:
    """The one column whose name, or whose lists, mark it as holding the items."""
    filled = [column for column in free if not (column.flags and column.numeric) or len(free) < 3]
    text = [c for c in filled if c.values and not c.numeric and not c.dates and not c.flags]
    unexplained = [column for column in text if column.name and _may_be_an_item(column)]
    keyed = with_role(free, "basket") and len(unexplained) == 1 and not _has_flags(free)
    for found in (
        [column for column in with_role(filled, "item") if not column.numeric],
        [column for column in text if column.bracketed],
        with_role(text, "label") if with_role(free, "basket") else [],
        [column for column in with_role(filled, "item", "code") if not column.distinct],
        [column for column in text if column.name and holds_lists(column)],
        with_role(filled, "item", "code"),
        unexplained if keyed or layout in ("long", "list") else [],
        [column for column in free if column.name][-1:] if _has_one_home(free) else [],
    ):
        if len(found) > 1:
            raise _which_items(free, found)
        if found:
            return found[0]
    return None


def _has_one_home(free: list[Column]) -> bool:
    """Whether the header names a single column, perhaps after a key."""
    named = [column for column in free if column.name]
    if len(named) == 2 and (named[0].role in _KEYS or are_order_lines(*named)):
        return not (named[1].flags or named[1].dates)
    return len(named) == 1


def _has_flags(columns: list[Column]) -> bool:
    return sum(column.flags and bool(column.values) for column in columns) > 1


def _overflow(last: Column, free: list[Column]) -> list[Column]:
    """The unnamed columns that follow, if this is the last one with a name."""
    after = [column for column in free if column.index > last.index]
    if last.bracketed or any(column.name or counts_up(column.cells) for column in after):
        return []
    return after


def _labels_rows(column: Column) -> bool:
    return column.distinct and (column.role in _KEYS or not column.name) and len(column.cells) > 1


def _possible_items(free: list[Column]) -> list[Column]:
    """Without a pivot table's totals. Unlike an item called All, they are in every full basket."""
    columns = [column for column in free if _may_be_an_item(column)]
    if len(columns) > 2 and (columns[-1].name == MARGIN or total_word([columns[-1].name])):
        rows = zip(*(column.cells for column in columns), strict=True)
        if all(bool(amount_in(total)) == any(map(amount_in, rest)) for *rest, total in rows):
            return columns[:-1]
    return columns


def _may_be_an_item(column: Column) -> bool:
    """Whether the column could stand for an item. A shop may well sell a Ticket or a Date."""
    if _labels_rows(column):
        return False
    if column.flags:
        return True
    labels = column.index == 0 and column.distinct and len(column.cells) > 3
    return not (column.role in _NOT_ITEMS or column.dates or labels)


def are_amounts(columns: list[Column]) -> bool:
    """Whether these are flags or counts. No item is in every basket with a count that varies."""
    if len(columns) < 2 or any(None in column.amounts for column in columns):
        return False
    if all(column.flags for column in columns):
        return True
    if not all(0 in column.amounts or column.flags for column in columns):
        return False
    # Padded item numbers have empty cells too, but never in the first column, and few zeros.
    zeros = sum(cell in ("0", "0.0") for column in columns for cell in column.cells)
    return not all(columns[0].cells) or zeros >= len(columns) * len(columns[0].cells) / 5


def _which_items(free: list[Column], likely: list[Column]) -> BasketlabError:
    amounts = [column for column in likely if 0 in column.amounts and None not in column.amounts]
    if len(amounts) > 1:
        odd = [column.title for column in likely if column not in amounts]
        doubt = f" ({quoted(odd, 4)} cannot be counts of an item)" if odd else ""
        return BasketlabError(
            f"Which columns stand for items{doubt}? Pass item=[...] with their names, or "
            f"ignore=[...] with the others. The columns are {titles(free, 30)}."
        )
    return BasketlabError(
        f"Which column holds the items? Pass item= with one of {titles(likely or free)}, "
        'or layout="attributes" to make every column=value an item.'
    )


def titles(columns: list[Column], most: int = 12) -> str:
    return quoted([column.title for column in columns], most)
