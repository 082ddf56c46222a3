"""Where the data starts: below any title, and below the header if there is one.

The test throughout is that a basket's items turn up again in other rows, and a header's do not.
"""

import re
from collections import Counter
from itertools import islice, zip_longest

from basketlab.errors import BasketlabError
from basketlab.notation import counted
from basketlab.reading.cells import (
    MISSING,
    Memo,
    amount_in,
    cleaned,
    is_bracketed,
    is_date,
    is_number,
)
from basketlab.reading.columns import role_of
from basketlab.reading.grid import MOSTLY, SAMPLE_ROWS, Grid
from basketlab.reading.options import Options
from basketlab.reading.table import Table, total_word
from basketlab.reading.wording import quoted

MOST_TITLE_ROWS = 12
SAMPLE_CELLS = 300_000  # a wide table gets a shorter sample
LEAST_SAMPLE_ROWS = 50
NEAR_ROWS = 100  # a possible header is compared with this many rows below it

Cells = list[str]


def table_in(grid: Grid, options: Options) -> Table:
    """The grid, parted into header and data."""
    numbered = _sample(grid)
    if not numbered:
        raise BasketlabError("The file is empty.")
    numbers, rows = list(numbered), list(numbered.values())
    header = grid.header if options.header is None else options.header
    if header is False:
        top = None
    elif header:  # there is one, but unless the format says so it may stand below a title
        top = 0 if grid.header else _header_at(rows, options) or 0
    else:
        top = _header_at(rows, options)
    if top is None:
        names, first = [], 0 if header is False else _title_rows(numbered, options)
    else:
        names, first = rows[top], top + 1 + _has_units(rows[top + 1 :])
    if first == len(rows):
        raise BasketlabError("It has a header but no baskets below it.")
    table = Table(grid, names, numbers[first] - 1, rows[first:])
    if skipped := [" ".join(filter(None, row)) for row in rows[:first] if row is not names]:
        table.notes.append(
            f"Skipped {counted(len(skipped), 'row')} at the top: {quoted(skipped, 3)}."
        )
    return table


def _sample(grid: Grid) -> dict[int, Cells]:
    """The first rows that hold anything, cleaned, by their numbers."""
    clean, rows, size = Memo(cleaned), {}, 0
    filled = ((n, row) for n, row in enumerate(grid.rows(), 1) if "".join(row).strip())
    for number, row in islice(filled, SAMPLE_ROWS):
        rows[number] = list(map(clean.__getitem__, row))
        size += len(row)
        if size > SAMPLE_CELLS and len(rows) > LEAST_SAMPLE_ROWS:
            break
    if len(rows) > 1 and total_word(rows[max(rows)]):
        rows.popitem()
    return rows


def _header_at(rows: list[Cells], options: Options) -> int | None:
    """The index of the header, if one of the first rows is one."""
    wanted = {cleaned(name).casefold() for name in options.columns if not name.isdigit()}
    seen = Counter(cell for row in set(map(tuple, rows)) for cell in set(row))
    best, best_score = None, 0.0
    only_titles_above = True
    for index, row in enumerate(rows[:MOST_TITLE_ROWS]):
        names, below = set(filter(None, row)), rows[index + 1 :]
        if wanted and wanted <= {name.casefold() for name in names}:
            return index
        if only_titles_above and (_numbers_columns(row, below, options) or _is_echoed(row, below)):
            return index
        words = [name for name in names if not is_number(name)]
        fresh = bool(words) and sum(seen[name] > 1 for name in words) <= len(words) / 3
        if fresh and (score := _header_score(row, below[:NEAR_ROWS])) > best_score:
            best, best_score = index, score
        elif not fresh and (best is not None or len(names) > 2):
            break
        only_titles_above &= fresh and len(names) <= 2
    return 0 if best is None and wanted else best


def _header_score(row: Cells, below: list[Cells]) -> float:
    """How many cells look like column names: known words, or words above numbers and the like."""
    names = {index: name for index, name in enumerate(row) if name}
    if any(map(is_date, names.values())) or is_number(row[0]):
        return 0
    roles = {index: role for index, name in names.items() if (role := role_of(name))}
    typed = {n for n, name in names.items() if not _is_value(name) and _holds_values(below, n)}
    telling = set(roles.values()) - {"day", "place", "quantity", "detail"}
    if telling:
        convincing = typed or len(roles) >= min(2, len(names) / 2)
    else:
        widths = [len(other) for other in below]
        spans = (
            len(row) > 1 and len(names) >= len(row) / 2 and max(names) + 2 >= _usual_width(below)
        )
        convincing = typed and spans and widths.count(len(row)) >= MOSTLY * len(widths)
    return len(typed | set(roles)) + len(roles) / 100 if convincing else 0


def _is_value(cell: str) -> bool:
    flag = len(cell) > 1 and amount_in(cell) is not None  # one letter may well be a name
    return flag or is_number(cell) or is_date(cell) or is_bracketed(cell)


def _holds_values(rows: list[Cells], index: int) -> bool:
    """Whether a column holds numbers, dates, flags or lists, apart from a slip or two."""
    reach = [row[index] for row in rows if index < len(row)]
    cells = [cell for cell in reach if cell.lower() not in MISSING]
    if len(reach) < MOSTLY * len(rows) or not cells:
        return False
    values = sum(_is_value(cell) or amount_in(cell) is not None for cell in cells)
    ticks = len(cells) > 1 and all(amount_in(cell) == 1 for cell in cells)
    return ticks or (len(cells) >= len(reach) / 2 and values >= MOSTLY * len(cells))


def _usual_width(rows: list[Cells]) -> int:
    widths = sorted(sum(map(bool, row)) for row in rows)
    return widths[len(widths) // 2] if widths else 0


def _numbers_columns(row: Cells, below: list[Cells], options: Options) -> bool:
    """Whether the row is the 0, 1, 2, ... that pandas writes, or numbered items above flags."""
    names = [cell for cell in row if cell]
    if len(names) < 2 or not below or not all(map(str.isdecimal, names[1:])):
        return False
    cells = {cell for other in below for cell in other[1:] if cell}
    if len(set(names)) == len(names) > 2 and {amount_in(cell) for cell in cells} == {0, 1}:
        return all(len(other) == len(row) for other in below)
    if names not in ([str(n + start) for n in range(len(names))] for start in (0, 1)):
        return False
    if sum(map(is_number, cells)) < len(cells) / 2:
        return True
    padded = all(len(other) == len(row) for other in below) and not all(map(all, below))
    if padded and names[0] == "0" and row[-1] and options.header is None:
        raise _header_question(row)
    return False


def _is_echoed(row: Cells, below: list[Cells]) -> bool:
    """Whether each column holds only its own name, with gaps where that item was not bought."""
    echoes = (cell in ("", name) for other in below for name, cell in zip_longest(row, other))
    return all(row) and all(echoes) and sum(not other[0] for other in below) > 1


def _has_units(below: list[Cells]) -> bool:
    """Whether the row under the header holds only dashes, or units above numbers."""
    if len(below) < 2:
        return False
    first, rest, near = below[0], below[1:], below[1 : NEAR_ROWS + 1]
    return not set(first).intersection(cell for row in rest for cell in row if cell) and all(
        re.fullmatch(r"[-:=]*|\([^\d,]*\)", cell)
        or (not _is_value(cell) and amount_in(cell) is None and _holds_values(near, index))
        for index, cell in enumerate(first)
    )


def _title_rows(numbered: dict[int, Cells], options: Options) -> int:
    """How many rows of a file with no header are a title. Asks if the first might be a header."""
    numbers, rows = list(numbered), list(numbered.values())
    seen = Counter(cell for row in rows for cell in set(row) if cell)
    strange = [all(seen[cell] <= 1 for cell in row) for row in rows]
    if not strange[0] or all(strange) or all(map(is_number, filter(None, rows[0]))):
        return 0
    leading = strange.index(False)
    gaps = [n for n in range(1, len(rows)) if numbers[n] > numbers[n - 1] + 1]
    if gaps and gaps[-1] <= min(leading, MOST_TITLE_ROWS):
        return gaps[-1]
    if all(row[0].startswith(("#", "%", "//")) for row in rows[:leading]):
        return leading
    # How likely is it that a basket holds nothing but items that no other basket has?
    cells = [cell for row in rows[leading:] for cell in row if cell]
    lone = (1 + sum(seen[cell] == 1 for cell in cells)) / (2 + len(cells))
    if len(rows) > 3 and lone ** sum(map(bool, rows[0])) < 0.1 and not options.layout:
        raise _header_question(rows[0])
    return 0


def _header_question(row: Cells) -> BasketlabError:
    return BasketlabError(
        f"Is the first row ({quoted(filter(None, row), 4)}) a header or a basket? "
        "Pass header=True or header=False."
    )
