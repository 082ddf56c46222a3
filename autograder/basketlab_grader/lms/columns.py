"""Which column of a grade file is an assignment's, and what it is out of."""

import re

from basketlab.errors import BasketlabError
from basketlab_grader.lms.platform import Column
from basketlab_grader.lms.recognising import GradeFile
from basketlab_grader.lms.table import number, squashed
from basketlab_grader.lms.titles import title_pattern

MOST_LISTED = 12


def column_called(file: GradeFile, typed: str) -> Column:
    """The one with this title or whole heading, else the one whose heading has this in it."""
    headings = {i: squashed(text) for i, text in enumerate(file.table.row(file.header))}
    known = {column.index: column for column in file.layout.columns}
    wanted = squashed(typed)
    exact = [c for c in known.values() if wanted in (squashed(c.title), headings[c.index])]
    found = exact or [c for c in known.values() if wanted in headings[c.index]]
    if len(found) != 1:
        which = "more than one column" if found else "no column for marks"
        raise BasketlabError(f"--column {typed!r} fits {which}; {choices(file, found)}.")
    return found[0]


def columns_for(file: GradeFile, assignment: str) -> list[Column]:
    """Those whose title has the assignment's whole name, else its name without the number."""
    for name in (assignment, assignment.lstrip("0123456789")):
        if found := [column for column in file.layout.columns if is_named(column, name)]:
            exact = [column for column in found if squashed(column.title) == squashed(name)]
            return exact or found
    return []


def is_named(column: Column, name: str) -> bool:
    return bool(title_pattern(name).search(column.title))


def choices(file: GradeFile, columns: list[Column] | None = None) -> str:
    headings = [repr(file.table.cell(file.header, c.index)) for c in columns or file.layout.columns]
    if not headings:
        return "the file has no column for marks, so make the assignment in the LMS first"
    more = ", ..." if len(headings) > MOST_LISTED else ""
    return f"name one of {', '.join(headings[:MOST_LISTED])}{more} with --column"


def out_of(column: Column) -> float | None:
    """None if the file does not say."""
    if not column.out_of:
        return None
    points = number(column.out_of)
    if not points:
        raise BasketlabError(
            f"{column.title!r} is out of {column.out_of!r}, which marks cannot be scaled to; "
            "give its points with --out-of."
        )
    return points


def decimal_mark(file: GradeFile) -> str:
    """The file's own. Where it has no decimals, semicolons mean an Excel that wants commas."""
    rows = file.table.below(file.header)
    cells = (cell for row in rows for cell in file.table.row(row))
    marks = (found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell)))
    return next(marks, "," if file.table.separator == ";" else ".")
