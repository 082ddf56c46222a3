"""What each LMS's module provides: who sent a file, and how its grade file is laid out."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from basketlab_grader.lms.archive import Entry
from basketlab_grader.lms.clock import Clock
from basketlab_grader.lms.table import Table


@dataclass(frozen=True)
class Upload:
    """Whose a file of the download is."""

    key: str  # what the LMS calls the student
    name: str = ""
    prefix: str = ""  # how a feedback file's name must start, for the LMS to place it
    time: datetime | None = None
    serial: int = 0  # higher for a later upload, where there is no time
    late: bool = False  # the LMS's own mark
    paperwork: bool = False  # written by the LMS, and not by the student


@dataclass(frozen=True)
class Download:
    """All that an LMS's module has to go on."""

    name: str
    entries: list[Entry]
    lessons: list[str]
    clock: Clock


@dataclass(frozen=True)
class Column:
    """A column that takes marks. `out_of` is as the file spells it."""

    index: int
    title: str
    out_of: str = ""


@dataclass(frozen=True)
class Person:
    """A student's row of a grade file."""

    row: int
    name: str
    key: str = ""  # as in the download's file names, if the file has it
    ids: tuple[str, ...] = ()  # logins, student numbers and addresses

    def __str__(self) -> str:
        known_as = next(filter(None, [self.key, *self.ids]), "")
        return f"{self.name} ({known_as})" if self.name and known_as else self.name or known_as


@dataclass(frozen=True)
class Layout:
    """A grade file, as its LMS understands it."""

    people: list[Person]
    columns: list[Column]
    one_assignment: bool = False  # the file was made for it, so its column needs no name


@dataclass(frozen=True)
class Platform:
    """An LMS, as one module of `systems/` describes it.

    `uploads` leaves out the files that it cannot place. `layout` is given each row that might be
    the header, and returns None if it is not.
    """

    name: str
    uploads: Callable[[Download], dict[str, Upload]] = field(repr=False)
    layout: Callable[[Table, int], Layout | None] = field(repr=False)
    feedback_advice: str
    keys_are_logins: bool = False  # so they also mean something in another system's grade file
    loose_names: bool = False  # another LMS's files may fit its way of naming too
    # Knows a grade file by its shape alone, so is tried only if the work came from this LMS.
    translated_layout: Callable[[Table, int], Layout | None] | None = field(
        default=None, repr=False
    )


def first_match(pattern: re.Pattern[str], entry: Entry) -> re.Match[str] | None:
    """The outermost part of the path that fits: a download may have been put in a folder."""
    return next(filter(None, map(pattern.match, entry.parts)), None)
