"""An instructor's desk: a course with one lesson handed in, read back through nbgrader's API."""

import json
import subprocess
import sys
from contextlib import contextmanager

import nbformat
from course_editing import edited, write
from nbgrader.api import Gradebook
from nbgrader.apps import NbGraderAPI
from nbgrader.coursedir import CourseDirectory
from traitlets.config.loader import PyFileConfigLoader

from basketlab_grader.course import Course
from basketlab_grader.course.masters import BUNDLED
from basketlab_grader.exercises.cells import model_answer
from basketlab_grader.publishing.release import release
from basketlab_grader.simulation import notebook_with

A = "01_measures"
WRONG_LIFT = "def lift(x, y, baskets):\n    return confidence(x, y, baskets)"
# `python -m nbgrader`, less an optional parser that jsonschema spends over a second on.
NBGRADER = """
import sys
sys.modules['rfc3987_syntax'] = None
from nbgrader.apps.nbgraderapp import main
main()
"""


def nbgrader(folder, *arguments, exit_code=0):
    """The log of one of nbgrader's own commands."""
    line = [sys.executable, "-c", NBGRADER, *arguments]
    done = subprocess.run(line, cwd=folder, capture_output=True, text=True)
    assert done.returncode == exit_code, done.stderr
    return done.stderr


def with_essay(course):
    """Add a question worth 4 points that is marked by hand."""
    kind = {"grade": True, "solution": True, "locked": False, "task": False, "points": 4}
    cell = nbformat.v4.new_markdown_cell("The model essay.", id="essay")
    cell.metadata["nbgrader"] = {"grade_id": "essay", "schema_version": 3, **kind}
    with edited(course.master(A)) as master:
        master.cells.append(cell)
    course = Course(course.root)
    release(course, [A], prove=False)
    return course


class Desk:
    def __init__(self, course, basketlab):
        self.course, self.root, self.basketlab = course, course.root, basketlab
        self.worth = {exercise.name: exercise.points for exercise in course.exercises(A)}
        self.right = {exercise.name: model_answer(exercise) for exercise in course.exercises(A)}
        self.full = sum(self.worth.values())

    def notebook(self, **answers):
        """Every answer right, apart from these."""
        released = (self.course.release(A) / f"{A}.ipynb").read_text("utf-8")
        return json.loads(notebook_with(released, self.right | answers))

    def put(self, student, name, text):
        write(self.course, f"submitted/{student}/{A}/{name}", text)

    def hand_in(self, student, at=None, **answers):
        self.put(student, f"{A}.ipynb", json.dumps(self.notebook(**answers)))
        if at:
            self.put(student, "timestamp.txt", at)

    def set(self, settings):
        self.course = write(self.course, "course.toml", 'time_zone = "UTC"\n' + settings)

    def configure(self, lines):
        """Make these the instructor's only additions to nbgrader_config.py."""
        given = (BUNDLED / "nbgrader_config.py").read_text("utf-8")
        write(self.course, "nbgrader_config.py", f"{given}{lines}\n")

    def formgrader(self, options=None):
        """What formgrader's buttons call."""
        config = PyFileConfigLoader("nbgrader_config.py", str(self.root)).load_config()
        config.merge(options or {})
        return NbGraderAPI(CourseDirectory(root=str(self.root), config=config), config=config)

    def grade(self, *options):
        done = self.basketlab("grade", *options, cwd=self.root)
        assert done.exit_code == 0, done.output
        return done.output

    @contextmanager
    def gradebook(self):
        with Gradebook(self.course.db_url, "basketlab") as gradebook:
            yield gradebook
            gradebook.db.commit()

    def mark(self, student, cell, **fields):
        with self.gradebook() as gradebook:
            grade = gradebook.find_grade(cell, A, A, student)
            for name, value in fields.items():
                setattr(grade, name, value)

    def flagged(self, student):
        with self.gradebook() as gradebook:
            grades = gradebook.find_submission_notebook(A, A, student).grades
            return {grade.name for grade in grades if grade.needs_manual_grade}

    def totals(self):
        """After any late penalty."""
        with self.gradebook() as gradebook:
            return {
                each.student_id: round(each.score - each.late_submission_penalty, 6)
                for each in gradebook.assignment_submissions(A)
            }

    def page(self, student):
        return (self.course.feedback(student, A) / f"{A}.html").read_text("utf-8")
