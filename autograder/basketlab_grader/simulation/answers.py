"""The answer cells of a simulated student."""

from collections.abc import Mapping, Sequence
from random import Random

from basketlab_grader.activity.answers import answers_for
from basketlab_grader.exercises import Exercise
from basketlab_grader.simulation import other_ways
from basketlab_grader.simulation.cells import cell_for

_PREFIXES = ("", "", "my_", "the_", "a_", "cur_", "tmp_", "_")
_BROKEN_BODIES = {
    "crashing": "    found = {}\n    return found[len(found)]",
    "looping": "    done = 0\n    while done < 10:\n        done * 2",
}


def answer_cells(
    exercises: Sequence[Exercise], intended: Mapping[str, str], student: str, random: Random
) -> dict[str, str]:
    """The source of each cell that the student fills in, by grade id."""
    prefix = random.choice(_PREFIXES)
    cells = {
        exercise.name: _function(exercise, intended[exercise.name], prefix, random)
        for exercise in exercises
        if intended[exercise.name] != "blank" and not exercise.variables
    }
    cells |= _worked_by_hand([e for e in exercises if e.variables], intended, student)
    return {name: f"# {student}\n{source}" for name, source in cells.items()}


def _function(exercise: Exercise, intended: str, prefix: str, random: Random) -> str:
    if intended in _BROKEN_BODIES:
        return f"def {exercise.name}(*arguments):\n{_BROKEN_BODIES[intended]}"
    if intended != "right":
        variants = {mistake.name: mistake.variant for mistake in exercise.mistakes}
        return cell_for(exercise, variants[intended], prefix)
    ways = [exercise.reference]
    if exercise.reference.__module__.startswith("basketlab_reference"):
        ways.append(getattr(other_ways, exercise.name, exercise.reference))
    return cell_for(exercise, random.choice(ways), prefix)


def _worked_by_hand(
    exercises: Sequence[Exercise], intended: Mapping[str, str], student: str
) -> dict[str, str]:
    """A mistake in one part of a sheet is carried through the later parts."""
    if all(intended[exercise.name] == "blank" for exercise in exercises):
        return {}
    texts = answers_for(exercises, student)
    for exercise in exercises:
        for mistake in exercise.mistakes:
            if mistake.name == intended[exercise.name]:
                texts |= mistake.variant(*exercise.cases[0].fixed[0])
    cells = {name: f'{name} = r"""\n{text}\n"""' for name, text in texts.items()}
    for name, how in intended.items():
        if name in cells and how in _BROKEN_BODIES:
            cells[name] = f"def work():\n{_BROKEN_BODIES[how]}\n\n\n{name} = work()"
    return {name: cell for name, cell in cells.items() if intended.get(name) != "blank"}
