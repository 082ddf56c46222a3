"""Running `nbgrader generate_assignment` in this process, with one sentence for a failure."""

import logging
import sys
from pathlib import Path

from basketlab.errors import BasketlabError
from basketlab_grader.course import Course
from basketlab_grader.course.configuration import checked_config


class _FirstFailure(logging.Logger):
    """A silent log that keeps the exception behind a failure, which nbgrader only logs."""

    cause: BaseException | None = None

    def handle(self, record: logging.LogRecord) -> None:
        self.cause = self.cause or sys.exception()


def generate(course: Course, assignment: str, into: Path, *, record: bool) -> None:
    """Write `into/<assignment>/`. With `record`, the gradebook learns of the notebook's cells."""
    # These take a second to import, which `release` spends on other work too.
    from nbgrader.converters import GenerateAssignment, NbGraderException
    from nbgrader.coursedir import CourseDirectory

    config = checked_config(course.root)
    config.CourseDirectory.root = str(course.root)
    config.CourseDirectory.assignment_id = assignment
    config.CourseDirectory.release_directory = str(into.relative_to(course.root))
    config.GenerateAssignment.no_database = not record
    config.SaveCells.enabled = record
    log = _FirstFailure(__name__, logging.ERROR)
    try:
        GenerateAssignment(CourseDirectory(config=config), config=config, log=log).start()
    except NbGraderException as error:
        raise _explained(log.cause or error, assignment) from error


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
