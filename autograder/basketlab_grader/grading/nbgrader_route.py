"""What `nbgrader_config.py` names, so that nbgrader's commands and formgrader grade as we do.

nbgrader still finds the submissions and writes its files. It never opens a student's notebook.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter
from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin

from basketlab.errors import BasketlabError
from basketlab_grader.course import Course
from basketlab_grader.course.configuration import (
    USUAL_LAYOUT,
    checked_config,
    require_usual_layout,
)
from basketlab_grader.course.masters import notebook_in
from basketlab_grader.grading.outcome import StudentResult
from basketlab_grader.grading.record import EXCHANGE_FILES
from basketlab_grader.grading.results import results_of
from basketlab_grader.grading.run import grade
from basketlab_grader.grading.terminal import printable
from basketlab_grader.lms.marks import as_csv
from basketlab_grader.lms.standing import standings


def expect_one_notebook(notebooks: list[str], **_: object) -> None:
    """Stop nbgrader from rejecting a renamed file. Marking finds it, whatever it is called.

    nbgrader skips a config file that fails, and would then run students' code unconfined. This hook
    is named in `nbgrader_config.json` too, so that it is called even then, and stops the run.
    """
    try:
        checked_config(Path.cwd())  # nbgrader has gone into the course folder
    except BasketlabError as error:  # nbgrader would swallow anything less than SystemExit
        raise SystemExit(f"Nothing was graded. {error}") from error
    notebooks[:] = [str(notebook_in(Path(notebooks[0]).parent))]


class _Route(Exporter):
    """nbgrader makes one exporter for each command, and asks it for one notebook at a time."""

    extension = ""
    _course: Course | None = None

    def from_filename(
        self, filename: str, resources: dict[str, Any] | None = None, **_: Any
    ) -> tuple[Any, dict[str, Any]]:
        assert resources is not None
        student, assignment = (resources["nbgrader"][key] for key in ("student", "assignment"))
        with _stopping_on_bad_input(self.log):
            self._course = self._course or _course_of(self.converter.coursedir)
            path = self.file_for(self._course, student, assignment)
        return path.read_text(encoding="utf-8"), resources | {"output_extension": self.extension}

    @property
    def converter(self) -> Any:
        return self.parent

    def file_for(self, course: Course, student: str, assignment: str) -> Path:
        raise NotImplementedError

    def result_for(self, course: Course, student: str, assignment: str) -> StudentResult:
        for result in results_of(course, assignment, only=student):
            return result
        raise BasketlabError(f"{student} has not been graded: run `basketlab grade {assignment}`.")


class Marking(_Route):
    """For `nbgrader autograde`. The first notebook sets off the whole batch, on all cores."""

    extension = ".ipynb"

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call,unused-ignore]
        self._graded: set[str] = set()

    def file_for(self, course: Course, student: str, assignment: str) -> Path:
        folder = course.autograded(student, assignment)
        if self.converter._input_directory == self.converter._output_directory:
            return notebook_in(folder)  # nbgrader's second pass, over what the first one wrote
        _remove_copies(folder, course.submitted(student, assignment))
        if assignment not in self._graded:
            self._grade(course, student, assignment)
        self.result_for(course, student, assignment)  # writes the files that nbgrader has cleared
        return notebook_in(folder)

    def _grade(self, course: Course, student: str, assignment: str) -> None:
        asked_to_force = bool(self.config.BaseConverter.get("force"))
        wanted = self._wanted(course, assignment)
        try:
            grade(course, [assignment], asked_to_force, wanted.__contains__)
        except BasketlabError:
            # nbgrader has cleared this student's folder: put back what an earlier run found.
            shutil.rmtree(course.autograded(student, assignment), ignore_errors=True)
            with suppress(BasketlabError):
                results_of(course, assignment, only=student)
            raise
        self._graded.add(assignment)
        for result in results_of(course, assignment):
            if result.student in wanted:
                for note in [*result.attention, *result.repairs]:
                    self.log.warning("%s: %s", result.student, printable(note))

    def _wanted(self, course: Course, assignment: str) -> set[str]:
        """The students that the command is for, even those whose folder has no notebook on top."""
        options = self.converter.coursedir
        students = {s for s in course.students(assignment) if fnmatchcase(s, options.student_id)}
        if not self.converter.create_student:
            with Gradebook(options.db_url, options.course_id) as gradebook:
                students &= {student.id for student in gradebook.students}
        return students - set(options.student_id_exclude.split(","))


class Feedback(_Route):
    """For `nbgrader generate_feedback`."""

    extension = ".html"

    def file_for(self, course: Course, student: str, assignment: str) -> Path:
        page = self.result_for(course, student, assignment).page
        assert page is not None
        return page


class Export(ExportPlugin):  # type: ignore[misc,unused-ignore]
    """For `nbgrader export`: the stock columns, quoted, with no score for unmarked work."""

    COLUMNS = (
        *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
        *("raw_score", "late_submission_penalty", "score", "max_score"),
    )

    def export(self, gradebook: Gradebook) -> None:
        with _stopping_on_bad_input(self.log):
            rows = list(self._rows(_course_of(self.parent.coursedir), gradebook))
        table = [[_cell(value) for value in row] for row in [self.COLUMNS, *rows]]
        Path(self.to or "grades.csv").write_bytes(as_csv(table))

    def _rows(self, course: Course, gradebook: Gradebook) -> Iterator[list[object]]:
        students = [s for s in gradebook.students if _among(s.id, self.student)]
        for assignment in gradebook.assignments:
            if assignment.name in course.released and _among(assignment.name, self.assignment):
                scores = self._scores(course, assignment.name)
                gradebook.db.refresh(assignment)  # for new points and dates in course.toml
                for student in students:
                    timestamp, *score = scores.get(student.id, [None, 0.0, 0.0, 0.0])
                    who = [student.id, student.last_name, student.first_name, student.email]
                    when = [assignment.name, assignment.duedate, timestamp]
                    yield [*when, *who, *score, assignment.max_score]

    def _scores(self, course: Course, assignment: str) -> dict[str, list[object]]:
        """The time and the three scores of each student who has handed something in."""
        scores: dict[str, list[object]] = {}
        for each in standings(course, assignment):
            if each.held:
                self.log.warning("%s of %s: %s", assignment, each.student, printable(each.held))
            if marked := each.marked:
                scores[each.student] = [
                    marked.timestamp,
                    marked.raw_points,
                    marked.penalty,
                    marked.points,
                ]
            else:
                scores[each.student] = [None] * 4
        return scores


def _cell(value: object) -> str | float:
    return value if isinstance(value, float | int) else str(value or "")


def _among(name: str, chosen: list[object]) -> bool:
    return not chosen or name in map(str, chosen)


def _course_of(options: Any) -> Course:
    """`options` has all that is in force, from the command line and Jupyter's folders too."""
    course = Course(options.root)
    require_usual_layout(course.root, {name: getattr(options, name) for name in USUAL_LAYOUT})
    return course


@contextmanager
def _stopping_on_bad_input(log: Any) -> Iterator[None]:
    """nbgrader answers any Exception with a traceback, and goes on to the next student."""
    try:
        yield
    except BasketlabError as error:
        log.error("%s", error)
        raise SystemExit(1) from error


def _remove_copies(folder: Path, submitted: Path) -> None:
    """Remove the student's other files, which nbgrader has copied to a folder that it serves.

    A page of the student's would run there with the instructor's rights.
    """
    for original in submitted.iterdir():
        copy = folder / original.name
        if copy.is_dir():
            shutil.rmtree(copy)
        elif copy.name not in EXCHANGE_FILES:
            copy.unlink(missing_ok=True)
