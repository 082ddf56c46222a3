"""Whether a column's cells are lists, and what parts their items."""

from basketlab.errors import BasketlabError
from basketlab.reading.columns import Column

_MARKS = ",;|\n\t"


def list_separator(column: Column) -> str | None:
    """The character between the items of a cell, or None if each cell seems to be one item."""
    first, second, *_ = sorted(_MARKS, key=lambda mark: -column.share_with(mark))
    if not column.share_with(first):
        return " " if _words_recur(column) else None
    quoted = column.bracketed and column.share_with("'") + column.share_with('"') > 0.5
    if column.share_with(second) > column.share_with(first) / 2 and not quoted:
        raise BasketlabError(
            f"What parts the items in column {column.title!r}? Pass item_separator={first!r} or "
            f'item_separator={second!r}, or layout="long" if each cell is one item.'
        )
    return first


def _words_recur(column: Column) -> bool:
    """In lists, a few words make up many different cells. In names, most words are rare."""
    words = [word for value in column.values for word in value.strip("[]{}()").split()]
    return column.share_with(" ") > 0.5 and len(words) >= 1.5 * len(set(words))
