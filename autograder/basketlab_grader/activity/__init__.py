"""Activity 11 in a course: the instructor's own table, and the ids that students type."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nbformat import NotebookNode

    from basketlab_grader.exercises import Exercise

TABLE_FILE = "activity_11.txt"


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
