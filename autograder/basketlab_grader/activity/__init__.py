"""Activity 11 in a course: the instructor's own table, and the ids that students type."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from basketlab.errors import BasketlabError

if TYPE_CHECKING:
    from nbformat import NotebookNode

    from basketlab_grader.exercises import Exercise

TABLE_FILE = "activity_11.txt"
BASKETS = "the_table"  # the grade id of the cell that holds the common table
RELEASE_AGAIN = "run `basketlab release 07` if nobody has handed it in"


def exercises_for(course_root: Path) -> "list[Exercise]":
    """Lesson 07's exercises, on the course's own table if it has one."""
    from basketlab_grader.activity.definitions import NINE, exercises_on
    from basketlab_grader.activity.table_file import table_in

    return list(exercises_on(table_in(course_root / TABLE_FILE) or NINE))


def rebuild(notebook: "NotebookNode", course_root: Path) -> None:
    """Put the course's own table, if it has one, and its model answers in the master."""
    from basketlab_grader.activity.master import put_table
    from basketlab_grader.activity.table_file import table_in

    if table := table_in(course_root / TABLE_FILE):
        put_table(notebook, table)


def doubt_about_table(cells: Mapping[str, str], released: Callable[[str], str]) -> str:
    """A note if a student's cells hold another table than the released one."""
    if cells.get(BASKETS, released(BASKETS)).split() == released(BASKETS).split():
        return ""
    return "Its common table is not the released one, by which it was marked: is it an older copy?"


def require_released_table(course_root: Path, release: Path, remedy: str = RELEASE_AGAIN) -> None:
    """Refuse to go on with a table other than the one in `release`, which students got."""
    from basketlab.checking.store import CHECKS_FILE
    from basketlab.judging.plain import pack
    from basketlab_grader.activity.definitions import NINE
    from basketlab_grader.activity.table_file import table_in

    table = table_in(course_root / TABLE_FILE) or NINE
    checks = release / CHECKS_FILE
    for suite in json.loads(checks.read_bytes()) if checks.exists() else []:
        common = suite["name"].startswith("activity_") and suite["variables"]
        if common and suite["cases"][0]["arguments"] != pack(table.arguments):
            raise BasketlabError(
                f"{TABLE_FILE} has been added, changed or removed since Activity 11 was "
                f"released. Put back the table that students were given, or {remedy}."
            )
