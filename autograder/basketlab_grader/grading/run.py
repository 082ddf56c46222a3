"""Grading: run what has changed, and save each student's marks as soon as they are known."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache

from filelock import FileLock, Timeout

from basketlab_grader.activity import doubt_about_table, require_released_table
from basketlab_grader.course import Course
from basketlab_grader.course.syllabus import ACTIVITY
from basketlab_grader.grading.filing import Filer
from basketlab_grader.grading.ledger import Ledger, ledger_of
from basketlab_grader.grading.record import Record, digest_of_work
from basketlab_grader.grading.terminal import warn, with_progress
from basketlab_grader.marking import Marked, Marker


def grade(
    course: Course,
    assignments: Iterable[str],
    force: bool = False,
    students: Callable[[str], bool] = lambda student: True,
) -> dict[str, int]:
    """Fill the gradebook, `autograded/` and `feedback/`. Says how many submissions were run."""
    with turn_at(course), ExitStack() as stack:

        @cache
        def marker() -> Marker:
            return stack.enter_context(Marker(confined=course.settings.confined))

        ran = {}
        for assignment in assignments:
            if assignment == ACTIVITY:
                require_released_table(course.root, course.release(assignment))
            with ledger_of(course, assignment) as ledger:
                chosen = list(filter(students, course.students(assignment)))
                ran[assignment] = _grade_assignment(ledger, chosen, force, marker)
        return ran


@contextmanager
def turn_at(course: Course) -> Iterator[None]:
    """Wait until no other run is at work in the course. A killed run's lock dies with it."""
    course.cache.mkdir(mode=0o700, exist_ok=True)
    lock = FileLock(course.cache / "grading.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        warn("Another run is grading this course. Waiting for it to finish.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _grade_assignment(
    ledger: Ledger, students: list[str], force: bool, marker: Callable[[], Marker]
) -> int:
    scheme, filer = ledger.scheme, Filer(ledger.scheme)
    jobs, works = [], {}
    for student in students:
        record = ledger.record(student)
        work = digest_of_work(ledger.course.submitted(student, ledger.assignment))
        if force or record is None or not record.covers(work, scheme.stamps):
            works[student] = work
            # Work with a problem has no reports to keep, so none of it can be left out.
            known = Record() if force or record is None or record.problem else record
            jobs.append(scheme.job(student, known.stale(work, scheme.stamps)))
        else:
            filer.file(ledger.settle(student, record), record)
    if jobs:
        for marked in with_progress(marker().mark(jobs), len(jobs), f"Grading {ledger.assignment}"):
            _enter(ledger, filer, marked, works[marked.key])
    return len(jobs)


def _enter(ledger: Ledger, filer: Filer, marked: Marked, work: str) -> None:
    student, before = marked.key, ledger.record(marked.key) or Record()
    if marked.retry and before.work == work:
        warn(f"{student} keeps the earlier marks. {marked.problem}")
        return
    released = ledger.scheme.released
    doubt = doubt_about_table(marked.written, released.source)
    marked = replace(marked, written=released.answers_in(marked.written))
    record = replace(before.updated(marked, work, ledger.scheme.stamps), doubt=doubt)
    filer.file(ledger.enter(student, record), record)
