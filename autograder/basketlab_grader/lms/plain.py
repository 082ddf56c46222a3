"""No LMS: notebooks or folders named after their students, and a class list of one's own."""

import re
from dataclasses import replace
from datetime import datetime

from basketlab_grader.lms.archive import MB, Entry, Unusable
from basketlab_grader.lms.clock import stamp_time
from basketlab_grader.lms.platform import Column, Download, Layout, Person, Platform, Upload
from basketlab_grader.lms.table import Table
from basketlab_grader.lms.titles import title_pattern

_ENDING = re.compile(r"(\.ipynb.*|\.\w{1,4})$", re.IGNORECASE)
_COPY = re.compile(r"^copy of |\s*\(\d+\)|\s*-\s*copy\s*\d*$|-checkpoint$", re.IGNORECASE)
_WORDS = (
    "activity|answers?|assignments?|attempt|checked|copy|done|downloads?|draft|final|fixed|"
    "homework|hw|lab|late|latest|lesson|my|notebooks?|old|solutions?|solved|submissions?|"
    "submitted|untitled|updated|v|version|work"
)
_NOBODY = re.compile(rf"(?:(?:{_WORDS})[\W_]*+\d{{0,2}}+[\W_]*+)*|\d", re.IGNORECASE)
_NOT_WORK = (".csv", ".tsv", ".xls", ".xlsx", ".md", ".toml", ".yml")  # a class list, a README
_IDS = (
    *("Username", "Login", "User", "NetID", "Student ID", "Student number", "ID number", "ID"),
    *("Email", "Email address", "Student"),
)


def _uploads(download: Download) -> dict[str, Upload]:
    paths = {entry.name: entry.parts for entry in download.entries}
    while _in_wrapper(paths, download):
        paths = {name: parts[1:] for name, parts in paths.items()}
    times = {
        entry.parts[:-1]: _time(entry)
        for entry in download.entries
        if entry.parts[-1] == "timestamp.txt"
    }
    uploads = {}
    for entry in download.entries:
        if owner := _owner(paths[entry.name], download.lessons):
            upload = Upload(owner, time=times.get(entry.parts[:-1]))
            uploads[entry.name] = replace(upload, paperwork=entry.parts[-1] == "timestamp.txt")
    return uploads


def _in_wrapper(paths: dict[str, tuple[str, ...]], download: Download) -> bool:
    """Whether all the files are in one folder that is the class's, and not one student's."""
    if len({parts[0] for parts in paths.values()}) != 1 or min(map(len, paths.values())) < 2:
        return False
    first = next(iter(paths.values()))
    work = (paths[entry.name] for entry in download.entries if entry.is_notebook or entry.is_zip)
    owners = {_owner(parts[1:], download.lessons) for parts in work} - {""}
    nameless = first[0] == download.name or not _owner(first, download.lessons)
    return len(owners) > 1 or (nameless and bool(owners))


def _owner(parts: tuple[str, ...], lessons: list[str]) -> str:
    """What is left of the outermost name without a lesson's; nothing if that names nobody."""
    if len(parts) == 1 and parts[0].lower().endswith(_NOT_WORK):
        return ""
    name = _COPY.sub("", parts[0] if len(parts) > 1 else _ENDING.sub("", parts[0]))
    for lesson in lessons:
        for title in (lesson, lesson.lstrip("0123456789")):
            name = title_pattern(title).sub("", name)
    name = name.strip(" _-.")
    return "" if _NOBODY.fullmatch(name) else name


def _time(stamp: Entry) -> datetime | None:
    try:
        return stamp_time(stamp.read(MB))
    except Unusable:
        return None


def _layout(table: Table, header: int) -> Layout | None:
    ids = table.columns(header, *_IDS)
    names = table.columns(header, "Full name", "Name", "Student name", "Student")[:1]
    names = table.columns(header, "First name", "Last name", "Surname") or names
    titles = {index: title for index, title in enumerate(table.row(header)) if title}
    if not (ids or names) or len(titles) < 2:
        return None
    people = [
        Person(row, " ".join(table.cells(row, names)), ids=table.cells(row, ids))
        for row in table.below(header)
        if table.cells(row, [*ids, *names])
    ]
    others = [Column(index, title) for index, title in titles.items() if index not in ids + names]
    return Layout(people, others)


PLATFORM = Platform(
    "plain",
    _uploads,
    _layout,
    "It holds every student's page: send each their own.",
    keys_are_logins=True,
)
