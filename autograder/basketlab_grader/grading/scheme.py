"""How one assignment is marked: its exercises, its hand-marked questions, and their points."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from basketlab.errors import BasketlabError
from basketlab_grader.course import Course
from basketlab_grader.course.masters import notebook_in
from basketlab_grader.grading.gradebook import Gradebook
from basketlab_grader.grading.record import Record, digest
from basketlab_grader.grading.released import Released, check_cell_of
from basketlab_grader.marking import Job, references_of

# The packages whose next version may mark the same work differently.
_MARKING = (
    "basketlab.answers",
    "basketlab.judging",
    "basketlab_grader.marking",
    "basketlab_grader.sandbox",
)


class Question(NamedTuple):
    """A cell of the gradebook that carries points."""

    cell: str
    name: str  # of the exercise, or the cell's own
    points: float
    dropped: bool


class Scheme:
    """Follows the course as it is now, so a dropped or reweighted exercise needs no new release."""

    def __init__(self, course: Course, assignment: str, gradebook: Gradebook) -> None:
        self.course, self.assignment = course, assignment
        self.released = Released(notebook_in(course.release(assignment)), assignment)
        defined = course.syllabus.defined(assignment)
        self.suites = {suite.name: suite for suite in course.suites(assignment)}
        self.references = references_of(defined, course.with_prerequisites(assignment))
        self.stamps = {name: self._stamp(name) for name in self.suites}
        self._exercise_of = {check_cell_of(exercise.name): exercise.name for exercise in defined}
        for name in self.suites:
            if check_cell_of(name) not in gradebook.max_scores:
                raise BasketlabError(
                    f"{name} is newer than the release: run `basketlab release {assignment}`."
                )
        cells = dict.fromkeys([*self.released.cells, *sorted(gradebook.max_scores)])
        self.questions = [
            self._question(cell, gradebook.max_scores[cell])
            for cell in cells
            if cell in gradebook.max_scores
        ]

    def job(self, student: str, names: list[str]) -> Job:
        """The running of these exercises in one submission."""
        folder = self.course.submitted(student, self.assignment)
        suites = [self.suites[name] for name in names]
        return Job(student, folder, self.assignment, suites, self.references)

    def auto_score(self, question: Question, record: Record) -> float | None:
        """None where a person must give the mark."""
        if question.dropped:
            return 0.0
        if question.name in self.suites and (report := record.reports.get(question.name)):
            # The points differ if they changed and this student's turn has not yet come.
            scale = question.points / report.max_points if report.max_points else 0
            return float(min(report.points * scale, question.points))
        answer = record.answers.get(question.cell)
        untouched = ("", self.released.source(question.cell).strip())
        if answer is not None and answer.strip() in untouched:
            return 0.0
        return None

    def _question(self, cell: str, released_points: float) -> Question:
        name = self._exercise_of.get(cell, cell)
        if name in self.suites:
            return Question(cell, name, self.suites[name].points, dropped=False)
        given = self.released.cells.get(cell)
        if cell in self._exercise_of or given is None or name in self.course.settings.drop:
            return Question(cell, name, 0, dropped=True)
        points = given["metadata"]["nbgrader"].get("points", released_points)
        return Question(cell, name, self.course.syllabus.points(name, points), dropped=False)

    def _stamp(self, name: str) -> str:
        """Changes when anything does that could change the exercise's marks or feedback."""
        suite = self.suites[name]
        helpers = [self.references.get(earlier) for earlier in suite.builds_on]
        code = [digest_of_code(each) for each in (*_MARKING, suite.comparison.partition(":")[0])]
        return digest(suite, helpers, code, self.course.settings.confined)


@cache
def digest_of_code(module: str) -> str:
    """Of the package that holds the module, with its subpackages."""
    spec = find_spec(module)
    assert spec and spec.origin
    return digest([file.read_bytes() for file in sorted(Path(spec.origin).parent.rglob("*.py"))])
