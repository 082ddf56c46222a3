"""Works out which LMS a download or a grade file is from."""

from collections.abc import Container
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from basketlab.errors import BasketlabError
from basketlab_grader.lms import plain, systems
from basketlab_grader.lms.platform import Download, Layout, Platform, Upload
from basketlab_grader.lms.table import Table, readings

PLAIN = plain.PLATFORM
_MODULES = (import_module(f"{systems.__name__}.{m.name}") for m in iter_modules(systems.__path__))
SYSTEMS: list[Platform] = [module.PLATFORM for module in _MODULES]
LAST_HEADER_ROW = 20


@dataclass(frozen=True)
class GradeFile:
    platform: Platform
    table: Table
    header: int
    layout: Layout


def platform_named(name: str) -> Platform:
    known = {platform.name.lower(): platform for platform in [*SYSTEMS, PLAIN]}
    if name.lower() not in known:
        raise BasketlabError(f"There is no LMS called {name!r}; give one of {', '.join(known)}.")
    return known[name.lower()]


def recognise(download: Download, name: str | None = None) -> tuple[Platform, dict[str, Upload]]:
    """The LMS that is named, else the one whose way of naming fits half of the work or more."""
    if name:
        named = platform_named(name)
        return named, named.uploads(download)
    work = [entry for entry in download.entries if entry.is_notebook or entry.is_zip]
    names = {entry.name for entry in work or download.entries}
    found = [(platform, platform.uploads(download)) for platform in SYSTEMS]
    found.sort(key=lambda pair: pair[0].loose_names)  # so that those lose a tie
    platform, uploads = max(found, key=lambda pair: len(names & pair[1].keys()))
    if 2 * len(names & uploads.keys()) >= len(names):
        return platform, uploads
    return PLAIN, PLAIN.uploads(download)


def grade_file(path: Path, sources: Container[str]) -> GradeFile:
    """The first row, under any separator, that an LMS knows as its header.

    `sources` names the systems that the work came from.
    """
    tables = list(readings(path))
    readers = [(platform, platform.layout) for platform in SYSTEMS]
    for platform in SYSTEMS:
        if platform.translated_layout and platform.name in sources:
            readers.append((platform, platform.translated_layout))
    for platform, reader in [*readers, (PLAIN, PLAIN.layout)]:
        for header in range(LAST_HEADER_ROW):
            for table in tables:
                if header < len(table) and (layout := reader(table, header)):
                    return GradeFile(platform, table, header, layout)
    raise BasketlabError(
        f"{path} is not a grade file: no row is a header with a column such as Student, "
        "Identifier, Username or ID."
    )
