"""Who does what in a simulated class, and the notebooks that they hand in."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from basketlab.byhand.identity import ID_VARIABLE
from basketlab_grader.course import Course
from basketlab_grader.course.masters import notebook_in
from basketlab_grader.exercises import Exercise
from basketlab_grader.grading.released import Released
from basketlab_grader.simulation.answers import answer_cells

Kind = Literal["right", "partly right", "blank", "crashing", "looping"]

# Of every hundred students. A class of five or more starts with one of each kind.
SHARES: dict[Kind, int] = {"right": 40, "partly right": 50, "blank": 3, "crashing": 5, "looping": 2}
_HUNDRED = [kind for kind, share in SHARES.items() for _ in range(share)]
_STRIDE = 61  # visits all hundred, and so evenly that a small class has about the same shares


@dataclass(frozen=True)
class Simulated:
    """`intended` gives each exercise "right", "blank", "crashing", "looping" or a mistake."""

    student: str
    kind: Kind
    notebook: str
    intended: dict[str, str]


def simulated_class(course: Course, assignment: str, n: int, seed: int = 0) -> list[Simulated]:
    """Students s001 and on, each with a different notebook. The same seed gives the same class."""
    released = Released(notebook_in(course.release(assignment)), assignment)
    exercises = course.exercises(assignment)
    students = []
    for number in range(n):
        student, random = f"s{number + 1:03}", Random(f"{seed}/{assignment}/{number}")
        drawn = _HUNDRED[(seed + number * _STRIDE) % len(_HUNDRED)]
        kind = list(SHARES)[number] if number < len(SHARES) else drawn
        intended = _intentions(kind, exercises, random)
        answers = answer_cells(exercises, intended, student, random)
        if kind != "blank":
            essays = filter(released.is_prose, released.cells)
            answers |= dict.fromkeys(essays, f"The written answer of simulated student {student}.")
        notebook = notebook_with(released.text, answers, f"Simulated student {student}")
        students.append(Simulated(student, kind, notebook, intended))
    return students


def hand_in(course: Course, assignment: str, students: Iterable[Simulated]) -> None:
    """File the notebooks under `submitted/`."""
    for simulated in students:
        folder = course.submitted(simulated.student, assignment)
        folder.mkdir(parents=True, exist_ok=True)
        notebook_in(folder).write_text(simulated.notebook, encoding="utf-8")


def notebook_with(released: str, answers: Mapping[str, str], author: str = "") -> str:
    """The released notebook's text, with the answer cells of these grade ids filled in."""
    notebook = json.loads(released)
    for cell in notebook["cells"]:
        grade_id = cell["metadata"].get("nbgrader", {}).get("grade_id")
        if grade_id in answers:
            cell["source"] = answers[grade_id].splitlines(keepends=True)
    if author:
        notebook["metadata"]["authors"] = [{"name": author}]
    return json.dumps(notebook, indent=1)


def _intentions(kind: Kind, exercises: Sequence[Exercise], random: Random) -> dict[str, str]:
    intended = {exercise.name: "blank" if kind == "blank" else "right" for exercise in exercises}
    if kind in ("right", "blank") or not exercises:
        return intended
    if kind == "partly right":
        for exercise in _slipping(exercises, random):
            # The mistakes that are listed first are made most, as some are in a real class.
            names = [mistake.name for mistake in exercise.mistakes] or ["blank"]
            weights = [1 / rank**2 for rank in range(1, len(names) + 1)]
            intended[exercise.name] = random.choices(names, weights)[0]
    else:
        intended[random.choice(exercises).name] = kind
    return intended


def _slipping(exercises: Sequence[Exercise], random: Random) -> list[Exercise]:
    """Up to three functions, or one part of a sheet whose mistakes are the same for any id."""
    if shared := [e for e in exercises if e.variables and ID_VARIABLE not in e.variables]:
        return [random.choice(shared)]
    return random.sample(exercises, min(len(exercises), random.randint(1, 3)))
