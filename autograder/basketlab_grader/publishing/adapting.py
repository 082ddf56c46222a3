"""A master as this course sets it. The instructor's file is never changed."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

import basketlab
from basketlab.errors import BasketlabError
from basketlab_grader.course.masters import MASTERS, graded_cells, notebook_in
from basketlab_grader.course.syllabus import ACTIVITY, Syllabus
from basketlab_grader.exercises import Exercise
from basketlab_grader.exercises.cells import answer_cell, check_cell

UNMARKED = "*This one is for practice: it is not marked.*"


def grade_id(cell: NotebookNode) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def adapted_master(syllabus: Syllabus, assignment: str) -> NotebookNode:
    """The master with the course's own exercises, points and Activity 11 table."""
    notebook = _read(notebook_in(syllabus.root / MASTERS / assignment))
    notebook.metadata.setdefault("basketlab", {})["assignment"] = assignment
    notebook.metadata.pop("widgets", None)  # saved widgets hold what the model answers gave
    # The kernel that the instructor last used need not exist on a student's computer.
    notebook.metadata.kernelspec = nbformat.from_dict(
        {"display_name": "Python 3", "language": "python", "name": "python3"}
    )
    if assignment == ACTIVITY:
        from basketlab_grader.activity import rebuild

        rebuild(notebook, syllabus.root)
    exercises = syllabus.offered(assignment)
    for exercise in exercises:
        _add_if_absent(notebook, exercise)
    notebook.cells = list(_with_points(notebook.cells, exercises, syllabus))
    return notebook


def _read(path: Path) -> NotebookNode:
    graded_cells(path)  # says so in one sentence if the file is damaged
    notebook: NotebookNode = nbformat.read(path, 4)
    if notebook.nbformat_minor < 5:  # some editors, Colab among them, drop the cells' ids
        notebook.nbformat_minor = 5
        for number, cell in enumerate(notebook.cells):
            cell.id = re.sub(r"[^\w-]", "-", grade_id(cell), flags=re.ASCII) or f"cell-{number}"
    return notebook


def _add_if_absent(notebook: NotebookNode, exercise: Exercise) -> None:
    needed = [exercise.name, f"check_{exercise.name}"]
    absent = [name for name in needed if name not in map(grade_id, notebook.cells)]
    if absent == needed:
        place = _before_the_recap(notebook.cells)
        notebook.cells[place:place] = _cells_for(exercise, notebook)
    elif absent:
        raise BasketlabError(
            f"The master of {notebook.metadata.basketlab['assignment']} has lost its cell "
            f"{absent[0]}: put it back, or delete the exercise's other cell too."
        )


def _before_the_recap(cells: list[NotebookNode]) -> int:
    last = max((n for n, cell in enumerate(cells) if grade_id(cell)), default=len(cells))
    endings = ("## Recap", "summary(")
    places = (n for n in range(last, len(cells)) if cells[n].source.startswith(endings))
    return next(places, len(cells))


def _cells_for(exercise: Exercise, notebook: NotebookNode) -> list[NotebookNode]:
    """The statement, which is the docstring; the names that the answer needs; its two cells."""
    name, answer = exercise.name, answer_cell(exercise)
    statement = f"### Exercise: `{name}`\n\n{inspect.getdoc(exercise.reference) or ''}"
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    earlier = [n for n in exercise.builds_on if not re.search(rf"^(def )?{n}\b", code, re.M)]
    types = [n for n in basketlab.__all__ if n.istitle() and re.search(rf"\b{n}\b", answer.source)]
    imported = ", ".join([*types, *["carry_over"] * bool(earlier), "check", "hint"])
    setup = [f"from basketlab import {imported}", *(f'{n} = carry_over("{n}")' for n in earlier)]
    return [
        new_markdown_cell(statement.strip(), id=f"about_{name}"[:64]),
        new_code_cell("\n".join(setup), id=f"before_{name}"[:64]),
        answer,
        check_cell(exercise),
    ]


def _with_points(
    cells: list[NotebookNode], exercises: list[Exercise], syllabus: Syllabus
) -> Iterator[NotebookNode]:
    checks = {f"check_{exercise.name}": exercise.points for exercise in exercises}
    for number, cell in enumerate(cells):
        name, meta = grade_id(cell), cell.metadata.get("nbgrader", {})
        if "points" in meta:
            meta["points"] = checks.get(name, syllabus.points(name, meta["points"]))
        if meta.get("solution") and checks.get(f"check_{name}", meta.get("points")) == 0:
            yield new_markdown_cell(UNMARKED, id=f"unmarked-{number}")
        yield cell
