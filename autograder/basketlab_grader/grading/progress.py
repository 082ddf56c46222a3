"""A self-learner's folder, marked by the real grader."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from basketlab.answers.finding import has_answers
from basketlab.checking.store import suites_of
from basketlab.errors import BasketlabError
from basketlab.judging.suite import Suite
from basketlab_grader.course.cache import cached_suites
from basketlab_grader.course.masters import BUNDLED
from basketlab_grader.course.settings import Settings
from basketlab_grader.course.syllabus import Syllabus
from basketlab_grader.grading.outcome import StudentResult, result_from
from basketlab_grader.grading.page import feedback_page
from basketlab_grader.grading.terminal import with_progress
from basketlab_grader.marking import Job, Marker, references_of
from basketlab_grader.writing import write_whole

SEED = "progress"  # not that of `check`, so the cases are new to the learner


def progress_in(folder: Path) -> list[StudentResult]:
    """A result for each lesson in the folder, with a feedback page beside each one begun."""
    syllabus = Syllabus(BUNDLED, Settings())
    lessons = [lesson for lesson in syllabus.lessons if (folder / lesson).is_dir()]
    if not lessons:
        raise BasketlabError(
            f"There are no lessons in {folder.resolve()}: name the folder that holds them, "
            "or start with `basketlab learn`."
        )
    # The code is the user's own, so it needs no confinement and runs on any system.
    with Marker(confined=False) as marker:
        jobs = [
            Job(lesson, folder / lesson, lesson, suites, references_of(syllabus.defined(lesson)))
            for lesson, suites in _suites(syllabus, lessons, folder)
        ]
        results = {
            marked.key: result_from(marked, "you", marked.key)
            for marked in with_progress(marker.mark(jobs), len(jobs), "Marking")
        }
    return [_with_page(results[lesson], folder / lesson) for lesson in lessons]


def is_begun(result: StudentResult) -> bool:
    return any(report.status != "not attempted" for report in result.reports.values())


def _suites(
    syllabus: Syllabus, lessons: list[str], folder: Path
) -> Iterator[tuple[str, list[Suite]]]:
    for lesson in with_progress(lessons, len(lessons), "Drawing cases"):
        suites = suites_of(lesson)  # those of `check` will do where there is nothing to run
        if has_answers(folder / lesson, lesson, [suite.name for suite in suites]):
            suites = cached_suites(syllabus.offered(lesson), lesson, SEED, folder / ".cases")
        yield lesson, suites


def _with_page(result: StudentResult, folder: Path) -> StudentResult:
    page = folder / "feedback.html"
    if not is_begun(result) and not page.exists():
        return result
    write_whole(page, feedback_page(result).encode())
    return replace(result, page=page)
