"""Works out which LMS a download or a grade file is from."""

from dataclasses import dataclass
from pathlib import Path

from basketlab.errors import BasketlabError
from basketlab_grader.lms import blackboard, brightspace, canvas, moodle, plain
from basketlab_grader.lms.platform import Download, Layout, Platform, Upload
from basketlab_grader.lms.table import Table, readings

# Canvas's names are the least distinctive, so it comes last and loses a tie.
SYSTEMS = [moodle.PLATFORM, blackboard.PLATFORM, brightspace.PLATFORM, canvas.PLATFORM]
PLAIN = plain.PLATFORM
BY_NAME = {platform.name.lower(): platform for platform in [*SYSTEMS, PLAIN]}
LAST_HEADER_ROW = 20


@dataclass(frozen=True)
class GradeFile:
    platform: Platform
    table: Table
    header: int
    layout: Layout


def recognise(download: Download, name: str | None = None) -> tuple[Platform, dict[str, Upload]]:
    """The LMS that is named, else the one whose way of naming fits half of the work or more."""
    if name:
        return BY_NAME[name], BY_NAME[name].uploads(download)
    work = [entry for entry in download.entries if entry.is_notebook or entry.is_zip]
    names = {entry.name for entry in work or download.entries}
    found = [(platform, platform.uploads(download)) for platform in SYSTEMS]
    platform, uploads = max(found, key=lambda pair: len(names & pair[1].keys()))
    if 2 * len(names & uploads.keys()) >= len(names):
        return platform, uploads
    return PLAIN, PLAIN.uploads(download)


def grade_file(path: Path, from_moodle: bool) -> GradeFile:
    """The first row, under any separator, that an LMS knows as its header."""
    tables = list(readings(path))
    readers = [(platform, platform.layout) for platform in SYSTEMS]
    if from_moodle:
        readers.append((moodle.PLATFORM, moodle.translated_layout))
    for platform, reader in [*readers, (PLAIN, PLAIN.layout)]:
        for header in range(LAST_HEADER_ROW):
            for table in tables:
                if header < len(table) and (layout := reader(table, header)):
                    return GradeFile(platform, table, header, layout)
    raise BasketlabError(
        f"{path} is not a grade file: no row is a header with a column such as Student, "
        "Identifier, Username or ID."
    )
