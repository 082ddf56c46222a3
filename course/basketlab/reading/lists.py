"""Whether a column's cells are lists, and what parts their items."""

from basketlab.errors import BasketlabError
from basketlab.reading.columns import Column

_MARKS = ",;|\n\t"


def list_separator(column: Column) -> str | None:
    """The character between the items of a cell, or None if each cell seems to be one item."""
    first, second, *_ = sorted(_MARKS, key=lambda mark: -column.share_with(mark))
    if not column.share_with(first):
        return " " if _parts_recur(column, " ") and column.share_with(" ") > 0.5 else None
    quoted = column.bracketed and column.share_with("'") + column.share_with('"') > 0.5
    if column.share_with(second) > column.share_with(first) / 2 and not quoted:
        raise BasketlabError(
            f"What parts the items in column {column.title!r}? Pass item_separator={first!r} or "
            f'item_separator={second!r}, or layout="long" if each cell is one item.'
        )
    return first


def list_question(column: Column) -> str:
    return (
        f"Is a cell of {column.title!r} one item or a list of items? "
        'Pass layout="long" for one item, or layout="list".'
    )


def holds_lists(column: Column) -> bool:
    """Whether the cells show themselves to be lists, with no help from the column's name."""
    return any(column.share_with(mark) > 0.3 and _parts_recur(column, mark) for mark in _MARKS)


def _parts_recur(column: Column, mark: str) -> bool:
    """In lists, a few parts make up many different cells. In names, most parts are rare."""
    parts = {part.strip() for value in column.values for part in value.strip("[]{}()").split(mark)}
    uses = sum(value.count(mark) + 1 for value in column.values)
    return uses >= 1.5 * len(parts) and (len(parts) <= len(column.values) or len(column.cells) < 20)
