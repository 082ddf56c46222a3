"""Rows of text cells: the one form that every kind of file is brought to."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

Row = Sequence[str]

# Guesses are made from this many rows. The rest are checked as they stream past.
SAMPLE_ROWS = 2_000
MOSTLY = 0.8  # the share of rows that makes a pattern, though the others break it


@dataclass
class Grid:
    """`rows()` starts from the top each time, and includes the empty rows."""

    rows: Callable[[], Iterable[Row]]
    form: str = ""  # completes "Read ... as order lines (...)"
    separator: str = ""
    header: bool | None = None  # where the format settles it
    layout: str | None = None  # likewise
    item_names: Mapping[str, str] = field(default_factory=dict)


def cell_text(value: object) -> str:
    """A typed cell as a person would see it: 12.0 is 12, and a missing value is nothing."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if value != value else str(int(value) if value.is_integer() else value)
    if isinstance(value, Iterable) and not isinstance(value, Mapping | bytes):
        return repr([cell_text(member) for member in value])
    return "" if value is None else str(value)


def grid_from(rows: Iterable[Iterable[object]], form: str, header: bool | None = None) -> Grid:
    """A grid of typed cells that are already in memory."""
    cells = [list(map(cell_text, row)) for row in rows]
    return Grid(lambda: cells, form, header=header)
