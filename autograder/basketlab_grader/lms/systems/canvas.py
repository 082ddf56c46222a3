"""Canvas: `<name>[_LATE]_<user id>_<attachment id>_<file name>`, and the gradebook export."""

import re
from statistics import median

from basketlab_grader.lms.archive import Entry
from basketlab_grader.lms.platform import Column, Download, Layout, Person, Platform, Upload
from basketlab_grader.lms.table import Table

# It only looks ahead, so that it finds every place where the two ids could be.
_IDS = re.compile(
    r"(?:^|_)(?=(?P<late>LATE_)?(?P<key>[1-9]\d*|anon_[^\W_]+)_"
    r"(?:(?P<serial>[1-9]\d*)_|(?:text|link)\.html$))"
)
_ASSIGNMENT = re.compile(r"(.*?)\s*\(\d+\)")
_LOGINS = ("SIS Login ID", "SIS User ID", "Integration ID")


def _uploads(download: Download) -> dict[str, Upload]:
    found = {entry.name: ways for entry in download.entries if (ways := _readings(entry))}
    sure = [ways[0].serial for ways in found.values() if len(ways) == 1 and ways[0].serial]
    usual = median(sure or [0])
    return {name: _likeliest(ways, usual) for name, ways in found.items()}


def _likeliest(ways: list[Upload], usual_serial: float) -> Upload:
    """The first two numbers, as in Canvas, unless the name ends in one, as `team_2` does.

    Attachment ids run in sequence, so the other files tell whether the second number is one. Ids
    that a student has put in their file's name are thus never taken.
    """
    plausible = (way for way in ways[:2] if usual_serial / 2 < way.serial < usual_serial * 2)
    best = next(plausible, ways[0])
    return best if best.key == str(ways[0].serial) else ways[0]


def _readings(entry: Entry) -> list[Upload]:
    """Each way in which the name could be split into a student's name and the two ids."""
    for part in entry.parts:
        ways = [
            Upload(
                ids["key"],
                name=part[: ids.start()],
                prefix=part[: ids.end("serial") + 1] if ids["serial"] else "",
                serial=int(ids["serial"] or 0),
                late=bool(ids["late"]),
            )
            for ids in _IDS.finditer(part)
            if re.fullmatch(r"\w*", part[: ids.start()])
            and (ids.end() or ids["key"].startswith("anon"))
        ]
        if ways:
            return ways[:1] if ways[0].late else ways
    return []


def _layout(table: Table, header: int) -> Layout | None:
    names = table.columns(header, "Student", "FirstName", "LastName")
    key, section = table.column(header, "ID"), table.column(header, "Section")
    if not names or key is None or section is None:
        return None
    rows, logins = table.below(header), table.columns(header, *_LOGINS)
    # "Points Possible" may be translated. It is the first row that has numbers and no student.
    unowned = [row for row in rows if not table.cells(row, [key, *logins])]
    points = next(
        (row for row in unowned if any(cell[:1].isdigit() for cell in table.row(row))), None
    )
    people = [
        Person(
            row, " ".join(table.cells(row, names)), table.cell(row, key), table.cells(row, logins)
        )
        for row in rows
        if table.cells(row, [key, *logins])
    ]
    columns = []
    for index, title in enumerate(table.row(header)):
        out_of = "" if points is None else table.cell(points, index)
        stated = out_of[:1].isdigit()
        # A list that was typed under Canvas's headings has no row of points, and no totals.
        typed = not unowned and index > max(section, key, *names, *logins)
        if (found := _ASSIGNMENT.fullmatch(title)) or (title and (stated or typed)):
            columns.append(Column(index, found[1] if found else title, out_of if stated else ""))
    return Layout(people, columns)


PLATFORM = Platform(
    "Canvas",
    _uploads,
    _layout,
    'Upload it on the assignment\'s page, with "Re-Upload Submissions".',
    loose_names=True,
)
