"""Before anything goes out: each master earns full marks, and each blank copy none."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from basketlab.errors import BasketlabError
from basketlab_grader.course import Course
from basketlab_grader.course.masters import notebook_in
from basketlab_grader.marking import Job, Marked, Marker, Unconfined, references_of
from basketlab_grader.publishing.adapting import adapted_master


def prove(course: Course, assignments: Sequence[str], copies: Path) -> None:
    """Mark the masters, and the student copies under `copies`, as handed-in work is marked."""
    with TemporaryDirectory(prefix=".masters-", dir=course.root) as masters:
        jobs = [job for a in assignments for job in _jobs(course, a, Path(masters), copies)]
        marked = {result.key: result for result in _marked(jobs, course.settings.confined)}
    for assignment in assignments:
        master, blank = marked[f"master {assignment}"], marked[f"blank {assignment}"]
        if problem := master.problem or blank.problem:
            raise BasketlabError(f"The master of {assignment} cannot be marked: {problem}")
        for suite in course.suites(assignment):
            report = master.reports[suite.name]
            if report.points < suite.points - 1e-9:
                raise BasketlabError(
                    f"The master of {assignment} does not get full marks for {suite.name}, so "
                    f"nothing was released.\n\n{report.text}"
                )
            if blank.reports[suite.name].points > 0:
                raise BasketlabError(
                    f"A blank copy of {assignment} earns marks for {suite.name}, so nothing was "
                    "released: put all of the answer between BEGIN SOLUTION and END SOLUTION."
                )


def _jobs(course: Course, assignment: str, masters: Path, copies: Path) -> Iterator[Job]:
    (masters / assignment).mkdir()
    nbformat.write(adapted_master(course.syllabus, assignment), notebook_in(masters / assignment))
    suites = course.suites(assignment)
    references = references_of(
        course.syllabus.defined(assignment), course.with_prerequisites(assignment)
    )
    for kind, parent in (("master", masters), ("blank", copies)):
        yield Job(f"{kind} {assignment}", parent / assignment, assignment, suites, references)


def _marked(jobs: list[Job], confined: bool) -> list[Marked]:
    try:
        with Marker(confined=confined) as marker:
            return list(marker.mark(jobs))
    except Unconfined:
        # The code is the instructor's own, so a computer that cannot confine it may release.
        return _marked(jobs, confined=False)
