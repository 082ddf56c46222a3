"""A grid whose header has been found."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import islice, zip_longest

from basketlab.errors import BasketlabError
from basketlab.notation import counted
from basketlab.reading.cells import cleaned, is_number
from basketlab.reading.columns import Column
from basketlab.reading.grid import Grid, Row
from basketlab.reading.wording import quoted

MARGIN = "All"  # what pandas calls the totals of a pivot table
_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt):?", re.I)


@dataclass
class Table:
    """`names` is empty where there is no header. `notes` collects what the user should know."""

    grid: Grid
    names: list[str]
    start: int  # how many rows of the grid stand above the data
    sample: list[list[str]]
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        # Files joined end to end repeat their header. But some headers could be a basket too.
        others = [row for row in self.sample if row != self.names]
        self.header_is_no_basket = bool(others and set(self.names).difference([""], *others))
        if self.header_is_no_basket:
            self.sample = others
        if self.names and len(self.sample) > 1 and self._margin_word(self.sample[-1]):
            self.sample = self.sample[:-1]

    def _margin_word(self, row: Row) -> str:
        """A pivot table calls its row of totals All, or whatever it calls its last column."""
        word = _lone_word(row)
        return word if word in (MARGIN, *self.names[-1:]) else ""

    @cached_property
    def columns(self) -> list[Column]:
        """The columns that have a name or a value."""
        stacks = enumerate(zip_longest(self.names, *self.sample, fillvalue=""))
        return [Column(n, stack[0], list(stack[1:])) for n, stack in stacks if any(stack)]

    def column(self, wanted: str) -> Column:
        """The column with that name, in any letter case, or else with that number."""
        name = cleaned(wanted)
        found = (
            [column for column in self.columns if column.name == name]
            or [column for column in self.columns if column.name.casefold() == name.casefold()]
            or [column for column in self.columns if str(column.index + 1) == name]
        )
        if len(found) > 1:
            raise BasketlabError(f"Several columns are called {name!r}. Give its number instead.")
        if not found:
            titles = [column.title for column in self.columns]
            close = "".join(f" Did you mean {t!r}?" for t in get_close_matches(name, titles, 1))
            raise BasketlabError(f"It has no column {name!r}, only {quoted(titles, 12)}.{close}")
        return found[0]

    def body(self, margins: bool = False) -> Iterator[tuple[int, Row]]:
        """Each data row with its number, without empty rows, repeated headers or a final total.

        With `margins`, the table may be a pivot table, whose total has more names.
        """
        above = islice(self.grid.rows(), self.start if self.header_is_no_basket else 0)
        top = next((row for row in above if list(map(cleaned, row)) == self.names), None)
        held, kept = None, 0  # a row is held back until it is known not to be the last
        for numbered in islice(enumerate(self.grid.rows(), 1), self.start, None):
            row = numbered[1]
            if ((row and row[0].strip()) or "".join(row).strip()) and row != top:
                if held:
                    yield held
                held, kept = numbered, kept + 1
        if held is None:
            return
        if skipped := held[0] - self.start - kept:
            self.notes.append(f"Skipped {counted(skipped, 'row')} with no data.")
        word = total_word(held[1]) or (margins and self._margin_word(held[1]))
        if word and not any(word in row for row in self.sample):  # a shop may sell Total
            self.notes.append(f"Skipped row {held[0]:,}, which holds totals.")
        else:
            yield held


def total_word(row: Row) -> str:
    """A word such as Total, if the row holds only that and numbers."""
    word = _lone_word(row)
    return word if _TOTAL.fullmatch(word) else ""


def _lone_word(row: Row) -> str:
    words = [cell for cell in map(cleaned, row) if cell and not is_number(cell)]
    return words[0] if len(words) == 1 else ""
