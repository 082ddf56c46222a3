"""Any of our functions as the cell that a student might have written, helpers and all."""

import ast
import copy
import inspect
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from basketlab_grader.exercises import Exercise
from basketlab_grader.simulation.folding import ConstantFolder

Definition = ast.FunctionDef | ast.Lambda

_OURS = ("basketlab", "course_exercises")  # packages whose code is written out, not imported
_ANSWERS = ("basketlab_reference", "basketlab_grader.simulation")
# Where a student would import from, for what is defined elsewhere.
_PUBLIC = {
    "basketlab.structures": "basketlab",
    "_functools": "functools",
    "_operator": "operator",
    "_heapq": "heapq",
}


def cell_for(exercise: Exercise, function: Callable[..., Any], prefix: str = "") -> str:
    """Code that defines the exercise as `function`. Local names get the prefix."""
    cell = _Cell(exercise, prefix)
    cell.define(function, exercise.name)
    return "\n\n\n".join(filter(None, ["\n".join(sorted(cell.imports)), *cell.definitions]))


class _Cell:
    def __init__(self, exercise: Exercise, prefix: str) -> None:
        self.exercise, self.prefix = exercise, prefix
        self.imports: set[str] = set()
        self.definitions: list[str] = []
        self.names: dict[object, str] = {}

    def define(self, function: Callable[..., Any], name: str) -> None:
        self.names[function] = name
        if not isinstance(function, FunctionType):
            self.definitions.append(f"{name} = {self.code_for(function)}")
            return
        node = _as_def(_node_of(function.__code__), name)
        cells = (cell.cell_contents for cell in function.__closure__ or ())
        scope = function.__globals__ | dict(zip(function.__code__.co_freevars, cells, strict=True))
        written_out = _Rewriter(self, node, scope).visit(node)
        self.definitions.append(ast.unparse(ConstantFolder().visit(written_out)))

    def code_for(self, value: Any) -> str:
        """An expression for a value from outside the function."""
        if isinstance(value, ModuleType):
            self.imports.add(f"import {value.__name__}")
            return value.__name__
        if isinstance(value, partial):
            parts = [*map(self.code_for, (value.func, *value.args))]
            parts += [f"{key}={self.code_for(given)}" for key, given in value.keywords.items()]
            return f"{self.code_for(partial)}({', '.join(parts)})"
        if isinstance(value, FunctionType) and value.__module__.startswith(_OURS):
            return self.helper(value)
        if not callable(value):
            return repr(value)
        name: str = value.__qualname__
        module = getattr(value, "__module__", "builtins")
        if module != "builtins":
            self.imports.add(f"from {_PUBLIC.get(module, module)} import {name.split('.')[0]}")
        return name

    def helper(self, function: FunctionType) -> str:
        """An earlier exercise is the student's own. Anything else is written out in this cell."""
        is_answer = function.__module__.startswith(_ANSWERS)
        if is_answer and function.__name__ in self.exercise.builds_on:
            return function.__name__
        if function not in self.names:
            self.define(function, f"{self.exercise.name}_step{len(self.names)}")
        return self.names[function]


class _Rewriter(ast.NodeTransformer):
    """Drops annotations, renames local variables, and spells out what comes from outside."""

    def __init__(self, cell: _Cell, function: ast.FunctionDef, scope: dict[str, Any]) -> None:
        nodes = list(ast.walk(function))[1:]
        fixed = {node.arg for node in nodes if isinstance(node, ast.arg)}
        fixed |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        fixed |= {name for node in nodes if isinstance(node, ast.Nonlocal) for name in node.names}
        stored = {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is not ast.Load}
        self.cell, self.own = cell, stored - fixed
        self.outer = {name: scope[name] for name in scope.keys() - stored - fixed}

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in self.outer:
            return self.spelt_out(self.outer[node.id])
        return ast.Name(self.cell.prefix + node.id) if node.id in self.own else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = self.outer.get(node.value.id) if isinstance(node.value, ast.Name) else None
        if isinstance(owner, ModuleType) and owner.__name__.startswith(_OURS):
            return self.spelt_out(getattr(owner, node.attr))
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        if ast.get_docstring(node):
            del node.body[0]
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        if node.value is None:
            return None
        return self.generic_visit(ast.Assign([node.target], node.value, lineno=node.lineno))

    def spelt_out(self, value: object) -> ast.expr:
        return ast.parse(self.cell.code_for(value), mode="eval").body


def _as_def(node: Definition, name: str) -> ast.FunctionDef:
    node = copy.deepcopy(node)
    function = ast.parse(f"def {name}(): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    function.args = node.args
    function.body = [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body
    return function


@cache
def _node_of(code: CodeType) -> Definition:
    """Several lambdas may start on one line: ours is the innermost that holds all of its code."""
    spans = [
        ((line, column), (end_line, end_column))
        for line, end_line, column, end_column in code.co_positions()
        if line and end_line and end_column and column is not None
    ]
    nodes = [n for n in _definitions_in(inspect.getfile(code)) if n.lineno == code.co_firstlineno]
    return [
        node
        for node in nodes
        if len(nodes) == 1
        or all(
            (node.lineno, node.col_offset) <= start
            and end <= (node.end_lineno or 0, node.end_col_offset or 0)
            for start, end in spans
        )
    ][-1]


@cache
def _definitions_in(path: str) -> list[Definition]:
    """Outermost first."""
    nodes = ast.walk(ast.parse(Path(path).read_bytes()))
    return [node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda)]
