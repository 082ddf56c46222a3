"""Running `nbgrader generate_assignment` in this process, with one sentence for a failure."""

import logging
from pathlib import Path

from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config.loader import PyFileConfigLoader

from basketlab.errors import BasketlabError
from basketlab_grader.course import Course
from basketlab_grader.course.folder import CONFIG

SILENT = logging.Logger(__name__, logging.CRITICAL)


class _Generator(GenerateAssignment):  # type: ignore[misc]
    """Keeps the cause of a failure, which nbgrader only logs."""

    cause: BaseException | None = None

    def convert_single_notebook(self, notebook_filename: str) -> None:
        try:
            super().convert_single_notebook(notebook_filename)
        except Exception as error:
            self.cause = error
            raise


def generate(course: Course, assignment: str, into: Path, *, record: bool) -> None:
    """Write `into/<assignment>/`. With `record`, the gradebook learns of the notebook's cells."""
    try:
        config = PyFileConfigLoader(CONFIG, str(course.root)).load_config()
    except Exception as error:
        raise BasketlabError(f"{CONFIG} fails: {type(error).__name__}: {error}.") from error
    config.CourseDirectory.root = str(course.root)
    config.CourseDirectory.assignment_id = assignment
    config.CourseDirectory.release_directory = str(into.relative_to(course.root))
    config.GenerateAssignment.no_database = not record
    config.SaveCells.enabled = record
    generator = _Generator(CourseDirectory(config=config), config=config, log=SILENT)
    try:
        generator.start()
    except NbGraderException as error:
        raise _explained(generator.cause or error, assignment) from error


def _explained(error: BaseException, assignment: str) -> BasketlabError:
    if isinstance(error, BasketlabError):
        return error
    if "submissions associated" in str(error):
        return BasketlabError(
            f"{assignment} has graded work, so questions can no longer be added or removed: "
            "undo that change, and use `drop` in course.toml to leave one unmarked."
        )
    cause = str(error.__context__ or error).partition("\n")[0].rstrip(".")
    return BasketlabError(f"nbgrader cannot release the master of {assignment}: {cause}.")
