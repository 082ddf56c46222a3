"""The file from which `solution` and `carry_over` read model answers."""

import json
from collections.abc import Container

from basketlab.checking.store import SOLUTIONS_FILE
from basketlab_grader.course.files import Files
from basketlab_grader.course.masters import MASTERS, assignments_in
from basketlab_grader.course.syllabus import Syllabus
from basketlab_grader.publishing.adapting import adapted_master, grade_id


def solutions_file(syllabus: Syllabus, assignment: str, released: Container[str]) -> Files:
    """A lesson's answers and those that it builds on, so far as their lessons are `released`."""
    wanted = {name for e in syllabus.defined(assignment) for name in (e.name, *e.builds_on)}
    solutions: dict[str, dict[str, str]] = {}
    for lesson in assignments_in(syllabus.root / MASTERS):
        if lesson in released and wanted & {e.name for e in syllabus.defined(lesson)}:
            answers = model_answers(syllabus, lesson)
            solutions |= {name: answer for name, answer in answers.items() if name in wanted}
    return {SOLUTIONS_FILE: json.dumps(solutions, indent=1).encode()} if solutions else {}


def model_answers(syllabus: Syllabus, assignment: str) -> dict[str, dict[str, str]]:
    """Taken from the master, so that they follow an instructor's edits."""
    sources = {grade_id(cell): cell.source for cell in adapted_master(syllabus, assignment).cells}
    return {
        exercise.name: {
            "source": _unmarked(sources[exercise.name]),
            "reasoning": exercise.reasoning,
        }
        for exercise in syllabus.offered(assignment)
    }


def _unmarked(source: str) -> str:
    lines = source.splitlines()
    return "\n".join(x for x in lines if "BEGIN SOLUTION" not in x and "END SOLUTION" not in x)
