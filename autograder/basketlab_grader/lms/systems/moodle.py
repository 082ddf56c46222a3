"""Moodle: `<name>_<participant>_assignsubmission_<kind>`, and the offline grading worksheet.

The number is the student's for this assignment alone. The download has no times.
"""

import re

from basketlab.errors import BasketlabError
from basketlab_grader.lms.platform import (
    Column,
    Download,
    Layout,
    Person,
    Platform,
    Upload,
    first_match,
)
from basketlab_grader.lms.table import Table

_NAME = re.compile(r"(?P<name>.*?)_(?P<key>\d+)_assignsubmission_[a-z]+(?P<flat>_.)?")
_IDENTIFIER = re.compile(r"(\D{2,}?)\s*(\d+)")


def _uploads(download: Download) -> dict[str, Upload]:
    uploads = {}
    for entry in download.entries:
        if found := first_match(_NAME, entry):
            prefix = found[0][:-1] if found["flat"] else found.string + "/"
            uploads[entry.name] = Upload(found["key"], found["name"], prefix)
    return uploads


def _layout(table: Table, header: int) -> Layout | None:
    key, grade = table.column(header, "Identifier"), table.column(header, "Grade")
    if key is None or grade is None:
        return None
    if table.column(header, "Scale") is not None:
        raise BasketlabError("This Moodle assignment is graded on a scale; set it to points.")
    people = _people(table, header, key, table.column(header, "Full name"))
    if not people:
        return None
    maximum = table.column(header, "Maximum grade")
    out_of = next(filter(None, (table.cell(person.row, maximum) for person in people)), "")
    return Layout(people, [Column(grade, table.cell(header, grade), out_of)], one_assignment=True)


def _translated_layout(table: Table, header: int) -> Layout | None:
    """A worksheet in another language, known by its shape: each row starts with the same word and
    a number, and the grade stands just before the one column that always holds the same number."""
    people = _people(table, header, 0, 1)
    words = {table.cell(row, 0).rstrip("0123456789") for row in table.below(header)}
    if not people or len(words) > 1 or not all(table.row(header)[:4]):
        return None
    columns = []
    for index in range(3, len(table.row(header))):
        values = {table.cell(person.row, index) for person in people}
        if len(values) == 1 and re.fullmatch(r"[1-9]\d*([.,]\d+)?", out_of := values.pop()):
            columns.append(Column(index - 1, table.cell(header, index - 1), out_of))
    return Layout(people, columns, one_assignment=len(columns) == 1) if columns else None


def _people(table: Table, header: int, key: int, name: int | None) -> list[Person]:
    ids = table.columns(header, "Username", "ID number", "Email address")
    return [
        Person(row, table.cell(row, name), found[2], table.cells(row, ids))
        for row in table.below(header)
        if (found := _IDENTIFIER.fullmatch(table.cell(row, key)))
    ]


PLATFORM = Platform(
    "Moodle",
    _uploads,
    _layout,
    'Upload it with "Upload multiple feedback files in a zip".',
    translated_layout=_translated_layout,
)
