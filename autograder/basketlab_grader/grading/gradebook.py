"""The one writer to nbgrader's gradebook.

It speaks SQL to nbgrader's tables, as importing nbgrader takes longer than marking a small class.
The tests read all that it writes through nbgrader's own API. A table of our own holds the record
of each marking, so that marks and their reasons are saved in one transaction.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from basketlab.errors import BasketlabError

SECONDS_TO_WAIT = 60  # for formgrader or another nbgrader command to finish writing
_EPOCH = datetime(1970, 1, 1)  # in SQLite, SQLAlchemy keeps an interval as the date this far on

_OUR_TABLE = """CREATE TABLE IF NOT EXISTS basketlab_record
    (notebook_id VARCHAR(32) PRIMARY KEY, own_penalty FLOAT, own_extension DATETIME, record TEXT)"""
_CELLS = """SELECT base_cell.id, name, type, coalesce(g.max_score, t.max_score) FROM base_cell
    LEFT JOIN grade_cells g USING (id) LEFT JOIN task_cells t USING (id) WHERE notebook_id = ?"""
_SUBMISSION = """SELECT a.id, n.id, first_name, last_name, timestamp, extension,
        own_extension, late_submission_penalty, own_penalty, record
    FROM submitted_assignment a JOIN student s ON s.id = a.student_id
    JOIN submitted_notebook n ON n.assignment_id = a.id AND n.notebook_id = :notebook
    LEFT JOIN basketlab_record r ON r.notebook_id = n.id
    WHERE a.assignment_id = :assignment AND a.student_id = :student"""


class Grade(NamedTuple):
    """A row of nbgrader's `grade` table."""

    auto_score: float | None
    manual_score: float | None
    extra_credit: float | None
    needs_manual_grade: bool


@dataclass(frozen=True)
class Submission:
    """What the gradebook says of one student's notebook, apart from its cells.

    An `own_` value is the one that we last wrote. If nbgrader's differs, somebody set it by hand.
    """

    id: str
    notebook_id: str
    name: str
    timestamp: datetime | None
    extension: timedelta | None
    own_extension: timedelta | None
    penalty: float | None
    own_penalty: float | None
    record: str | None


@contextmanager
def opened(path: Path, assignment: str) -> Iterator["Gradebook"]:
    """The part of the gradebook at `path` that concerns one assignment."""
    if not path.is_file():
        raise not_released(assignment)
    with _connected(path) as database:
        yield Gradebook(database, assignment)


def add_names(path: Path, names: Mapping[str, str]) -> None:
    """Give these students their names, where the gradebook has none for them."""
    # Formgrader puts a name in its pages as it is, so none may hold markup.
    harmless = str.maketrans("<>\"'&`\\", "‹›”’＆’＼")
    with _connected(path) as database, database:
        database.execute("BEGIN IMMEDIATE")
        database.executemany(
            "INSERT INTO student (id, last_name) VALUES (?, ?) ON CONFLICT (id) DO UPDATE"
            " SET last_name = excluded.last_name WHERE coalesce(first_name, last_name) IS NULL",
            [(student, name.translate(harmless)) for student, name in names.items() if name],
        )


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        database = sqlite3.connect(path, timeout=SECONDS_TO_WAIT, isolation_level=None)
        with closing(database):
            yield database
    except sqlite3.DatabaseError as error:
        raise BasketlabError(f"The gradebook {path} cannot be used: {error}.") from error


def not_released(assignment: str) -> BasketlabError:
    return BasketlabError(
        f"{assignment} has not been released: run `basketlab release {assignment}` first."
    )


class Gradebook:
    """One assignment's rows. Manual marks, comments and extra credit are read and never written."""

    def __init__(self, database: sqlite3.Connection, assignment: str) -> None:
        self._database, self._sql = database, database.execute
        found = self._sql(
            "SELECT a.id, n.id, duedate FROM assignment a JOIN notebook n"
            " ON n.assignment_id = a.id AND n.name = a.name WHERE a.name = ?",
            [assignment],
        ).fetchone()
        if found is None:
            raise not_released(assignment)
        self._keys = {"assignment": found[0], "notebook": found[1]}
        self.due = _moment(found[2])
        self._sql(_OUR_TABLE)
        cells = self._sql(_CELLS, [found[1]]).fetchall()
        self._graded = {name: key for key, name, kind, _ in cells if kind != "SolutionCell"}
        self._commented = {name: key for key, name, kind, _ in cells if kind != "GradeCell"}
        self.max_scores: dict[str, float] = {
            name: points for _, name, kind, points in cells if kind != "SolutionCell"
        }

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is written inside is saved, or none of it, even if the process is killed."""
        self._sql("BEGIN IMMEDIATE")
        with self._database:
            yield

    def set_max_score(self, cell: str, points: float) -> None:
        for table in ("grade_cells", "task_cells"):
            self._sql(
                f"UPDATE {table} SET max_score = ? WHERE id = ?", [points, self._graded[cell]]
            )
        self.max_scores[cell] = points

    def set_due(self, due: datetime) -> None:
        row = [_text(due), self._keys["assignment"]]
        self._sql("UPDATE assignment SET duedate = ? WHERE id = ?", row)
        self.due = due

    def students(self) -> list[str]:
        """Those who have a submission."""
        query = "SELECT student_id FROM submitted_assignment WHERE assignment_id = :assignment"
        return sorted(student for (student,) in self._sql(query, self._keys))

    def roster(self) -> dict[str, list[str]]:
        """Each student of the course, with the other ids that the gradebook has for them."""
        rows = self._sql("SELECT id, lms_user_id, email FROM student")
        return {student: list(filter(None, others)) for student, *others in rows}

    def submission(self, student: str) -> Submission | None:
        row = self._sql(_SUBMISSION, self._keys | {"student": student}).fetchone()
        if row is None:
            return None
        key, notebook, first, last, timestamp, extension, own, *rest = row
        name = " ".join(filter(None, [first, last]))
        times = _moment(timestamp), _interval(extension), _interval(own)
        return Submission(key, notebook, name, *times, *rest)

    def save_record(self, student: str, record: str) -> None:
        """Also makes the student's rows, where there are none yet."""
        keys = self._keys | {"student": student, "new": uuid4().hex, "record": record}
        mine = "submitted_assignment WHERE assignment_id = :assignment AND student_id = :student"
        for statement in (
            "INSERT OR IGNORE INTO student (id) VALUES (:student)",
            "INSERT OR IGNORE INTO submitted_assignment (id, assignment_id, student_id)"
            " VALUES (:new, :assignment, :student)",
            "INSERT OR IGNORE INTO submitted_notebook (id, assignment_id, notebook_id, flagged)"
            f" SELECT :new, id, :notebook, 0 FROM {mine}",
            "INSERT INTO basketlab_record (notebook_id, record)"
            " SELECT id, :record FROM submitted_notebook WHERE notebook_id = :notebook"
            f" AND assignment_id = (SELECT id FROM {mine})"
            " ON CONFLICT (notebook_id) DO UPDATE SET record = :record",
        ):
            self._sql(statement, keys)

    def grade(self, submission: Submission, cell: str) -> Grade:
        row = self._sql(
            f"SELECT {', '.join(Grade._fields)} FROM grade WHERE cell_id = ? AND notebook_id = ?",
            [self._graded[cell], submission.notebook_id],
        ).fetchone()
        return Grade(*row) if row else Grade(None, None, None, True)

    def set_score(self, submission: Submission, cell: str, score: float | None, flag: bool) -> None:
        self._sql(
            "INSERT INTO grade (id, cell_id, notebook_id, auto_score, needs_manual_grade)"
            " VALUES (?, ?, ?, ?, ?) ON CONFLICT (cell_id, notebook_id) DO UPDATE SET"
            " auto_score = excluded.auto_score, needs_manual_grade = excluded.needs_manual_grade",
            [uuid4().hex, self._graded[cell], submission.notebook_id, score, flag],
        )

    def comments(self, submission: Submission) -> dict[str, str]:
        """What was written by hand, by cell. Makes the empty rows that formgrader writes into."""
        written = {}
        for name, cell in self._commented.items():
            keys = [cell, submission.notebook_id]
            query = "SELECT manual_comment FROM comment WHERE cell_id = ? AND notebook_id = ?"
            row = self._sql(query, keys).fetchone()
            if row is None:
                statement = "INSERT INTO comment (id, cell_id, notebook_id) VALUES (?, ?, ?)"
                self._sql(statement, [uuid4().hex, *keys])
            elif row[0]:
                written[name] = row[0]
        return written

    def set_times(
        self,
        submission: Submission,
        timestamp: datetime | None,
        extension: timedelta | None,
        own_extension: timedelta | None,
    ) -> None:
        row = [_text(timestamp), _text(extension), submission.id]
        self._sql("UPDATE submitted_assignment SET timestamp = ?, extension = ? WHERE id = ?", row)
        row = [_text(own_extension), submission.notebook_id]
        self._sql("UPDATE basketlab_record SET own_extension = ? WHERE notebook_id = ?", row)

    def set_penalty(self, submission: Submission, penalty: float | None) -> None:
        row = [penalty, submission.notebook_id]
        self._sql("UPDATE submitted_notebook SET late_submission_penalty = ? WHERE id = ?", row)
        self._sql("UPDATE basketlab_record SET own_penalty = ? WHERE notebook_id = ?", row)


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def _interval(text: str | None) -> timedelta | None:
    return datetime.fromisoformat(text) - _EPOCH if text else None


def _text(time: datetime | timedelta | None) -> str | None:
    moment = _EPOCH + time if isinstance(time, timedelta) else time
    return moment.isoformat(" ", "microseconds") if moment else None
