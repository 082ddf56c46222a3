"""An exercise's two cells in a master notebook, made from its definition."""

import ast
import inspect
import sys
from textwrap import dedent
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from basketlab_grader.exercises.definition import Exercise


def model_answer(exercise: Exercise) -> str:
    """The reference function with the imports that it needs, ready to paste."""
    head, body = _head_and_body(exercise)
    return "\n".join([*head, *body])


def answer_cell(exercise: Exercise) -> NotebookNode:
    head, body = _head_and_body(exercise)
    source = "\n".join([*head, "    # BEGIN SOLUTION", *body, "    # END SOLUTION"])
    return _cell(exercise.name, source, solution=True, grade=False, locked=False)


def check_cell(exercise: Exercise) -> NotebookNode:
    name = exercise.name
    kind = {"solution": False, "grade": True, "locked": True, "points": exercise.points}
    return _cell(f"check_{name}", f'check("{name}")', **kind)


def _cell(name: str, source: str, **kind: Any) -> NotebookNode:
    cell: NotebookNode = new_code_cell(source, id=name)
    cell.metadata["nbgrader"] = {"grade_id": name, "schema_version": 3, "task": False, **kind}
    return cell


def _head_and_body(exercise: Exercise) -> tuple[list[str], list[str]]:
    """The lines that a student is given, and the lines that are left to write."""
    source = dedent(inspect.getsource(exercise.reference))
    function = ast.parse(source).body[0]
    assert isinstance(function, ast.FunctionDef)
    first = function.body[0]
    given = first.end_lineno if ast.get_docstring(function) else first.lineno - 1
    lines = source.splitlines()
    imports = _imports(exercise, function)
    return [*imports, *["", ""] * bool(imports), *lines[:given]], lines[given:]


def _imports(exercise: Exercise, function: ast.FunctionDef) -> list[str]:
    """What the function takes from its module's imports, apart from basketlab's own names."""
    module = sys.modules.get(exercise.reference.__module__)
    used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    lines = []
    for statement in ast.parse(inspect.getsource(module) if module else "").body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            statement.names = [
                alias
                for alias in statement.names
                if (alias.asname or alias.name.partition(".")[0]) in used
            ]
            if statement.names and not getattr(statement, "module", "").startswith("basketlab"):
                lines.append(ast.unparse(statement))
    return lines
