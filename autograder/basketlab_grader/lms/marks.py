"""Marks as a CSV file of our own. Work that has no mark yet gets an empty cell, and never a 0."""

import csv
import io
from collections.abc import Iterable, Iterator

from basketlab_grader.lms.standing import Classes

Row = list[str | float]
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def totals(classes: Classes) -> Iterator[Row]:
    yield ["student", "assignment", "points", "max_points", "late_penalty", "name", "note"]
    for assignment, standings in classes.items():
        for each in standings:
            result = each.result
            numbers: Row = ["", "", ""]
            if result:
                numbers = [result.points if each.marked else "", result.max_points, result.penalty]
            note = each.held or ("marked LATE in Canvas" if each.late_without_a_time else "")
            yield [each.student, assignment, *numbers, each.name, note]


def per_exercise(classes: Classes) -> Iterator[Row]:
    """A late penalty has a row of its own, so that a student's rows add up to their mark."""
    yield ["student", "assignment", "exercise", "points", "max_points"]
    for assignment, standings in classes.items():
        for each in standings:
            if (result := each.result) is None:
                continue
            for mark in result.marks:
                points = mark.points if each.marked and not mark.waiting else ""
                yield [each.student, assignment, mark.name, points, mark.max_points]
            if lost := result.raw_points - result.points:
                yield [each.student, assignment, "late penalty", -lost, 0]


def as_csv(rows: Iterable[Row]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([_cell(value) for value in row] for row in rows)
    # Excel needs the byte order mark to show accents, and other programs are better without it.
    text = out.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")


def _cell(value: str | float) -> str:
    if not isinstance(value, str):
        return f"{round(value, 6):.12g}"
    # An Excel that expects semicolons starts a new cell at each, even inside our quotes.
    text = " ".join(value.replace(";", ",").split())
    return "'" + text if text.startswith(_FORMULA_SIGNS) else text
