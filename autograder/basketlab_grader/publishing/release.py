"""Releasing lessons. All is made and proved in a scratch folder before `release/` changes."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from basketlab.checking.store import SOLUTIONS_FILE
from basketlab.errors import BasketlabError
from basketlab_grader.activity import require_released_table
from basketlab_grader.course import Course
from basketlab_grader.course.files import add_missing, files_in
from basketlab_grader.course.syllabus import ACTIVITY
from basketlab_grader.publishing.generating import generate
from basketlab_grader.publishing.solutions import solutions_file
from basketlab_grader.publishing.student_project import write_pack_and_wheel

EARLIER = "earlier_releases"


def release(course: Course, assignments: Sequence[str], *, prove: bool = True) -> list[Path]:
    """Release these lessons, and pack all that are released. Returns where old copies went."""
    if not assignments:
        raise BasketlabError("The course has no lesson to release.")
    course.syllabus.check_definitions()
    _guard_activity_table(course, assignments)
    with TemporaryDirectory(prefix=".release-", dir=course.root) as scratch:
        trial, final = Path(scratch, "trial"), Path(scratch, "final")
        if prove:
            _try_out(course, assignments, trial)
        for assignment in assignments:
            generate(course, assignment, final, record=True)
        kept = [_replace(course, assignment, final / assignment) for assignment in assignments]
    _update_solutions(course)
    write_pack_and_wheel(course)
    return list(filter(None, kept))


def _try_out(course: Course, assignments: Sequence[str], folder: Path) -> None:
    """Make copies that the gradebook does not learn of, and mark them."""
    from basketlab_grader.publishing.proof import prove

    # The other core draws the grading cases meanwhile. `prove` reports any that cannot be made.
    with ProcessPoolExecutor(1) as other_core:
        other_core.submit(_draw_cases, course.root, assignments)
        for assignment in assignments:
            generate(course, assignment, folder, record=False)
    prove(course, assignments, folder)


def _draw_cases(root: Path, assignments: Sequence[str]) -> None:
    course = Course(root)
    for assignment in assignments:
        course.suites(assignment)


def _guard_activity_table(course: Course, assignments: Sequence[str]) -> None:
    """The pack must not ship an old table, nor a new one change the marks of work on the old."""
    if ACTIVITY not in course.released:
        return
    if course.students(ACTIVITY):
        remedy = "move the work that was done on it out of submitted/"
        require_released_table(course.root, course.release(ACTIVITY), remedy)
    elif ACTIVITY not in assignments:
        require_released_table(course.root, course.release(ACTIVITY))


def _replace(course: Course, assignment: str, new: Path) -> Path | None:
    """A folder that differs is set aside, not deleted: someone may have worked in it."""
    folder, aside = course.release(assignment), None
    if folder.exists():
        if files_in(folder) == files_in(new):
            return None
        aside = course.root / EARLIER / f"{assignment}-{datetime.now():%Y%m%d-%H%M%S-%f}"
        aside.parent.mkdir(exist_ok=True)
        folder.rename(aside)
    folder.parent.mkdir(exist_ok=True)
    new.rename(folder)
    return aside


def _update_solutions(course: Course) -> None:
    """Every released folder follows `solutions`, whichever lessons were named this time."""
    for assignment in course.released:
        folder = course.release(assignment)
        wanted = solutions_file(course.syllabus, assignment, course.settings.solutions)
        (folder / SOLUTIONS_FILE).unlink(missing_ok=True)
        add_missing(folder, wanted)
