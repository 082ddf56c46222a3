"""Bring the masters and the recorded cases in line with the definitions.

In a checkout: python -m basketlab_grader.exercises.sync [ASSIGNMENT...]
"""

import sys
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from basketlab.checking.store import RECORDED
from basketlab_grader.exercises import Exercise, assignments, exercises_of
from basketlab_grader.exercises.cells import answer_cell, check_cell
from basketlab_grader.exercises.recording import CHECK_SEED, checks_text, suite_of

MASTERS = Path(__file__).parents[3] / "source_notebooks"


def synced(master: NotebookNode, assignment: str, exercises: Sequence[Exercise]) -> NotebookNode:
    """The master as it is to be committed: cells from the definitions, and no outputs."""
    notebook = deepcopy(master)
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook.metadata = {
        "basketlab": {**notebook.metadata.get("basketlab", {}), "assignment": assignment},
        "kernelspec": kernel,
        "language_info": {"name": "python"},
    }
    made = {cell.id: cell for e in exercises for cell in (check_cell(e), answer_cell(e))}
    by_hand = {exercise.name for exercise in exercises if exercise.variables}
    for cell in notebook.cells:
        cell.id = cell.metadata.pop("id", cell.id)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        if cell.id in made:
            cell.metadata["nbgrader"] = made[cell.id].metadata["nbgrader"]
            cell.source = cell.source if cell.id in by_hand else made[cell.id].source
    return notebook


def sync(assignment: str) -> None:
    exercises = exercises_of(assignment)
    suites = [suite_of(exercise, assignment, CHECK_SEED) for exercise in exercises]
    (RECORDED / f"{assignment}.json").write_bytes(checks_text(suites).encode())
    for path in MASTERS.glob(f"{assignment}/{assignment}.ipynb"):
        nbformat.write(synced(nbformat.read(path, 4), assignment, exercises), path)


if __name__ == "__main__":
    for name in sys.argv[1:] or assignments():
        sync(name)
