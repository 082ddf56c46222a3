"""The exporter that `nbgrader_config.py` names, so that every route makes the same copies."""

from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.preprocessors import ClearSolutions

from basketlab.checking.store import CHECKS_FILE, RECORDED
from basketlab.errors import BasketlabError
from basketlab_grader.course import Course
from basketlab_grader.course.cache import cached_suites
from basketlab_grader.course.files import files_in
from basketlab_grader.exercises import assignments, exercises_of
from basketlab_grader.exercises.recording import CHECK_SEED, checks_text
from basketlab_grader.publishing.adapting import adapted_master
from basketlab_grader.publishing.clearing import ClearAnswers
from basketlab_grader.publishing.first_cell import first_cell
from basketlab_grader.publishing.leaks import answers_in, refuse_leaks
from basketlab_grader.publishing.new_gradebook import create_if_absent
from basketlab_grader.publishing.solutions import solutions_file


class StudentCopy(NotebookExporter):
    """Adapts the master, lets nbgrader's own steps clear it, and adds the files beside it."""

    def __init__(self, **options: Any) -> None:
        # The notebook is validated once at the end, not after each of a dozen steps.
        super().__init__(optimistic_validation=True, **options)  # type: ignore[no-untyped-call]
        converter: Any = self.parent
        if not converter.no_database:
            create_if_absent(converter.coursedir.db_url)

    def register_preprocessor(self, preprocessor: Any, enabled: bool = False) -> Any:
        step = ClearAnswers if preprocessor is ClearSolutions else preprocessor
        return super().register_preprocessor(step, enabled)  # type: ignore[no-untyped-call]

    def from_filename(self, filename: str, resources: Any = None, **kw: Any) -> tuple[Any, Any]:
        converter: Any = self.parent
        course = Course(converter.coursedir.root)
        name, assignment = resources["nbgrader"]["notebook"], resources["nbgrader"]["assignment"]
        course.assignment(assignment)
        if name != assignment:
            raise BasketlabError(
                f"A lesson is one notebook, so move {name}.ipynb out of "
                f"{course.master(assignment).parent}."
            )
        master = adapted_master(course.syllabus, assignment)
        answers = answers_in(master.cells)
        master.cells.insert(0, first_cell(course.settings.wheel_address))
        text, resources = self.from_notebook_node(master, resources, **kw)  # type: ignore[no-untyped-call]

        copied = files_in(course.root / converter.coursedir.release_directory / assignment)
        going = copied | {f"{name}.ipynb": text.encode()}
        refuse_leaks({f"{assignment}/{n}": going[n] for n in going}, answers, course.seed)
        resources["outputs"] = {
            CHECKS_FILE: _checks(course, assignment),
            **solutions_file(course.syllabus, assignment, course.settings.solutions),
        }
        return text, resources


def _checks(course: Course, assignment: str) -> bytes:
    """The cases for `check`. Those of a lesson that is as it came need not be drawn again."""
    exercises, inputs = course.syllabus.offered(assignment), course.syllabus.inputs
    if assignment in assignments() and exercises == exercises_of(assignment):
        return (RECORDED / f"{assignment}.json").read_bytes()
    suites = cached_suites(exercises, assignment, CHECK_SEED, course.cache, inputs)
    return checks_text(suites).encode()
