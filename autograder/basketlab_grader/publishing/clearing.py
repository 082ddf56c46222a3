"""Taking the solutions out of a master, with nbgrader's own steps."""

import re
from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import ClearOutput, ClearSolutions, ComputeChecksums, LockCells


class ClearAnswers(ClearSolutions):  # type: ignore[misc]
    """An answer that is written as text gets an empty line between its quotes, not a code stub."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> tuple[Any, Any]:
        cell, resources = super().preprocess_cell(cell, resources, index)
        stub = re.escape(self.code_stub[resources["language"]])
        cell.source = re.sub(rf'(= r?"""\n){stub}(?=\n""")', r"\1", cell.source)
        return cell, resources


def cleared(master: NotebookNode) -> NotebookNode:
    """A blank copy where there is no course, and so no gradebook or `nbgrader_config.py`."""
    for step in (LockCells, ClearAnswers, ClearOutput, ComputeChecksums):
        master, _ = step().preprocess(master, {})
    return master
