"""Blackboard: `<title>_<username>_attempt_<time>_<file name>`, and the Grade Center's download.

Each attempt has a receipt, `<title>_<username>_attempt_<time>.txt`. Its labels are translated on
some sites, so only its values are read.
"""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from os.path import commonprefix

from basketlab.text import decoded
from basketlab_grader.lms.archive import MB, Entry, Unusable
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

_ATTEMPT = re.compile(r"(?P<who>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})")
_SENDER = re.compile(r"(?P<name>.*?)\s*\((?P<key>[^()]+)\)")
_SENT = re.compile(r"\d:\d\d.* (?!AM|PM)(?P<zone>[A-Z]{3,5})$")
_COLUMN = re.compile(r"(?P<title>.*?)\s*(?:\[(?P<points>[^\[\]]*)\])?\s*\|\s*\d+")


@dataclass(frozen=True)
class _Receipt:
    key: str = ""
    name: str = ""
    sent: str = ""
    values: tuple[str, ...] = ()


def _uploads(download: Download) -> dict[str, Upload]:
    found = {e.name: match for e in download.entries if (match := first_match(_ATTEMPT, e))}
    papers = {name for name, match in found.items() if match.string == f"{match[0]}.txt"}
    receipts = {
        found[entry.name][0]: _receipt(entry, found[entry.name]["who"])
        for entry in download.entries
        if entry.name in papers
    }
    # Titles and usernames may both hold underscores, and the title is what all files share.
    titles = [
        match["who"].removesuffix(receipts.get(match[0], _Receipt()).key)
        for match in found.values()
    ]
    title = commonprefix(titles).rpartition("_")[0] + "_"  # noqa: RUF071 (not paths)
    uploads, claims = {}, defaultdict(set)
    for name, match in found.items():
        receipt = receipts.get(match[0], _Receipt())
        key = receipt.key or match["who"].removeprefix(title)
        time = _time(match["time"], receipt.sent, download.clock)
        uploads[name] = Upload(key, receipt.name, time=time, paperwork=name in papers)
        for value in receipt.values:
            claims[value].add(replace(uploads[name], paperwork=False))
    for entry in download.entries:  # some names are so mangled that only a receipt places them
        if entry.name not in uploads and len(owners := claims[entry.parts[-1]]) == 1:
            (uploads[entry.name],) = owners
    return uploads


def _receipt(entry: Entry, who: str) -> _Receipt:
    try:
        lines = decoded(entry.read(MB)).splitlines()
    except Unusable:
        return _Receipt()
    values = tuple(line.partition(":")[2].strip() for line in lines if line.strip())
    sender = _SENDER.fullmatch(values[0]) if values else None
    if not sender or not who.endswith("_" + sender["key"]):
        return _Receipt()
    return _Receipt(sender["key"], sender["name"], "".join(values[2:3]), values)


def _time(stamp: str, sent: str, clock: Clock) -> datetime | None:
    """The receipt's time where it names a zone, and otherwise the time in the file's name."""
    from dateutil.parser import ParserError, parse

    try:
        wall = datetime.strptime(stamp, "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
    if zoned := _SENT.search(sent):
        with suppress(ParserError, OverflowError):
            stated = parse(sent[: zoned.start("zone")].replace("o'clock", ""), ignoretz=True)
            if abs(stated - wall).days < 1:
                return clock.utc(stated, zoned["zone"])
    return clock.utc(wall)


def _layout(table: Table, header: int) -> Layout | None:
    key = table.column(header, "Username")
    titles = {index: _COLUMN.fullmatch(title) for index, title in enumerate(table.row(header))}
    if key is None or not any(titles.values()):
        return None
    names = table.columns(header, "First Name", "Last Name")
    ids = table.columns(header, "Student ID")
    people = [
        Person(row, " ".join(table.cells(row, names)), login, (login, *table.cells(row, ids)))
        for row in table.below(header)
        if (login := table.cell(row, key))
    ]
    columns = []
    for index, found in titles.items():
        # A calculated column, such as the total, is worth "up to" so many points.
        if found and "up to" not in (points := (found["points"] or "").lower()):
            number = re.search(r"\d[\d.,]*", points)
            columns.append(Column(index, found["title"], number[0] if number else ""))
    return Layout(people, columns)


PLATFORM = Platform(
    "Blackboard",
    _uploads,
    _layout,
    "Blackboard takes no feedback in bulk: attach each student's page to their attempt.",
    keys_are_logins=True,
)
