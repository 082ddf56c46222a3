"""A learner's own folder of lessons, with the model answers on request."""

from pathlib import Path

from basketlab.errors import BasketlabError
from basketlab_grader.course.files import Files, add_missing, files_in
from basketlab_grader.course.folder import is_course
from basketlab_grader.course.masters import BUNDLED, MASTERS, assignments_in, notebook_in
from basketlab_grader.course.settings import Settings
from basketlab_grader.course.syllabus import Syllabus


def write_lessons(folder: Path) -> list[str]:
    """Write the lessons that the folder lacks, and return their names. Nothing is overwritten."""
    place = folder.resolve()
    if any(p.name in (MASTERS, "release") and is_course(p.parent) for p in (place, *place.parents)):
        raise BasketlabError(f"{place} is part of an instructor's course: choose another folder.")
    lessons = assignments_in(BUNDLED / MASTERS)
    missing = [lesson for lesson in lessons if not notebook_in(folder / lesson).exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in missing:
        add_missing(folder / lesson, _files_of(lesson, lessons))
    return missing


def _files_of(lesson: str, lessons: list[str]) -> Files:
    import nbformat

    from basketlab_grader.publishing.adapting import adapted_master
    from basketlab_grader.publishing.clearing import cleared
    from basketlab_grader.publishing.solutions import solutions_file

    syllabus = Syllabus(BUNDLED, Settings())
    notebook = cleared(adapted_master(syllabus, lesson))
    return {
        **solutions_file(syllabus, lesson, lessons),
        **files_in(BUNDLED / MASTERS / lesson),
        f"{lesson}.ipynb": nbformat.writes(notebook).encode(),
    }
