"""Brightspace: `<user id>-<assignment id> - <name> - <time>/`, and the grades export.

The export does not have that user id, so the two are joined by name.
"""

import re
from datetime import datetime

from basketlab_grader.lms.clock import Clock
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

_NAME = re.compile(
    r"(?P<key>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>(?:(?! - ).)*\d{4}(?:(?! - ).)*)(?P<flat> - )?"
)
_CLOCK = re.compile(
    r"(?P<day>.*\d{4}.*?)\s+(?P<hour>\d\d?)[:_]?(?P<minute>\d\d)\s*(?P<half>[AP]M)?"
)
_COLUMN = re.compile(r"(?P<title>.*?)\s+Points Grade\s*(?:<(?P<notes>.*)>)?", re.IGNORECASE)


def _uploads(download: Download) -> dict[str, Upload]:
    uploads = {}
    for entry in download.entries:
        if found := first_match(_NAME, entry):
            prefix = found[0] if found["flat"] else found[0] + "/"
            time = _time(found["time"], download.clock)
            uploads[entry.name] = Upload(found["key"], found["name"], prefix, time)
        elif entry.parts[-1] == "index.html":
            uploads[entry.name] = Upload("", paperwork=True)
    return uploads


def _time(text: str, clock: Clock) -> datetime | None:
    """From such as `Jan 3, 2026 234 PM`. A date with no month by name could be read two ways."""
    from dateutil.parser import ParserError, parse

    found = _CLOCK.fullmatch(text)
    if not found or not re.search(r"[A-Za-z]{3}|^\d{4}-", found["day"]):
        return None
    try:
        wall = parse(f"{found['day']} {found['hour']}:{found['minute']} {found['half'] or ''}")
    except (ParserError, OverflowError):
        return None
    return clock.utc(wall)


def _layout(table: Table, header: int) -> Layout | None:
    ids = table.columns(header, "Username", "OrgDefinedId", "Email")
    titles = {index: _COLUMN.fullmatch(title) for index, title in enumerate(table.row(header))}
    if not ids or not any(titles.values()):
        return None
    names = table.columns(header, "First Name", "Last Name")
    people = [
        Person(row, " ".join(table.cells(row, names)), ids=tuple(x.lstrip("#") for x in known))
        for row in table.below(header)
        if (known := table.cells(row, ids))
    ]
    columns = []
    for index, found in titles.items():
        if found:
            points = re.search(r"Max\s*Points:?\s*([\d.,]+)", found["notes"] or "", re.IGNORECASE)
            columns.append(Column(index, found["title"], points[1] if points else ""))
    return Layout(people, columns)


PLATFORM = Platform("Brightspace", _uploads, _layout, 'Upload it with "Add Feedback Files".')
