"""The exercises. `lesson_01_measures/` defines those of the assignment `01_measures`, and so on.

A lesson is a module or a package with a list called `EXERCISES`, in the notebook's order.
"""

from importlib import import_module
from pkgutil import iter_modules

from basketlab_grader.exercises.definition import Cases, Exercise, Mistake

__all__ = ["Cases", "Exercise", "Mistake", "assignments", "exercises_of"]


def assignments() -> list[str]:
    """The assignments that come with basketlab, in course order."""
    names = (module.name for module in iter_modules(__path__))
    return sorted(name.removeprefix("lesson_") for name in names if name.startswith("lesson_"))


def exercises_of(assignment: str) -> list[Exercise]:
    """An assignment's exercises, before any change that an instructor makes."""
    return list(import_module(f"{__name__}.lesson_{assignment}").EXERCISES)
