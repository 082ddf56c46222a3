"""The model answers that may enter a child: those that an assignment's exercises build on."""

import ast
import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from basketlab.answers.needs import needs_of
from basketlab.answers.notebook import Cell
from basketlab.answers.program import Program
from basketlab_grader.marking.job import Reference

if TYPE_CHECKING:
    from basketlab_grader.exercises import Exercise

_PACKAGE = "basketlab_reference"


def references_of(
    exercises: Sequence["Exercise"], others: Sequence["Exercise"] = ()
) -> dict[str, Reference]:
    """Each prerequisite of `exercises`, which are all of one assignment's and no more.

    One from an earlier lesson is looked for in `others`, then in the reference package.
    """
    own = {exercise.name for exercise in exercises}
    known = {exercise.name: exercise for exercise in (*others, *exercises)}
    references = {}
    for name in sorted({name for exercise in exercises for name in exercise.builds_on}):
        exercise = known.get(name)
        if exercise and exercise.variables:
            continue
        function = exercise.reference if exercise else getattr(import_module(_PACKAGE), name)
        builds_on = list(known[name].builds_on) if name in own else []
        references[name] = Reference(_source(function), name not in own, builds_on)
    return references


def _source(function: Callable[..., Any]) -> str:
    return "\n".join(dict.fromkeys(_pieces(function)))


def _pieces(function: Callable[..., Any]) -> Iterator[str]:
    """The statements that a function needs, with other model answers put in for their imports."""
    for statement in needs_of(_module(inspect.getfile(function)), [function.__name__]).statements:
        node = statement.node
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith(_PACKAGE):
            yield from _pieces(getattr(import_module(str(node.module)), node.names[0].name))
        else:
            yield ast.unparse(node)


@cache
def _module(path: str) -> Program:
    return Program([Cell(1, Path(path).read_text(encoding="utf-8"))])
