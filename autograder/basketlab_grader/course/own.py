"""Exercises that an instructor defines, in `exercises/<assignment>.py`."""

import linecache
import sys
import traceback
from hashlib import sha256
from pathlib import Path
from types import ModuleType

from basketlab.errors import BasketlabError
from basketlab_grader.exercises import Exercise


def own_exercises(path: Path) -> list[Exercise]:
    """The file's `EXERCISES`."""
    exercises = getattr(_module_of(path), "EXERCISES", None)
    if not isinstance(exercises, list) or not all(isinstance(e, Exercise) for e in exercises):
        raise BasketlabError(f"{path} must define EXERCISES, a list of Exercise.")
    for exercise in exercises:
        if not exercise.comparison.__module__.startswith("basketlab."):
            raise BasketlabError(
                f"{exercise.name} in {path.name} must use a comparison from basketlab.judging, "
                "since students have no other."
            )
    return exercises


def _module_of(path: Path) -> ModuleType:
    # Compiled afresh: a .pyc would hide an edit of the same length made within a second.
    module = ModuleType(f"course_exercises_{sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    linecache.cache.pop(str(path), None)
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        where = f" at line {lines[-1]}" if lines else ""
        raise BasketlabError(f"{path} fails{where}: {type(error).__name__}: {error}.") from error
    return module
