"""Noticing that the function which runs is not the one that the learner last wrote."""

import ast
import json
import os
import re
from pathlib import Path
from typing import Any

from basketlab.checking.showing import notebook_shell


def stale_note(name: str) -> str:
    """A sentence on why an older definition of `name` is live, or nothing if it is not."""
    shell = notebook_shell()
    if shell is None:
        return ""
    defines = re.compile(rf"^def {re.escape(name)}\(", re.MULTILINE).search
    history = shell.history_manager.input_hist_raw
    runs = [number for number, source in enumerate(history) if defines(source)]
    if not runs:
        return ""
    live = _definition(name, shell.transform_cell(history[runs[-1]]))
    if live is None:
        return f"Your last run of the cell with {name} had a syntax error, so an older one is live."

    cells = [cell for cell in _saved_cells() if defines("".join(cell["source"]))]
    # The run's number in the file shows that the file was saved after that run.
    if any(cell.get("execution_count") == runs[-1] for cell in cells):
        saved = _definition(name, shell.transform_cell("".join(cells[-1]["source"])))
        if saved != live:
            return (
                f"The last {name} in your saved notebook is not the one that ran. "
                "If you have edited its cell, run that cell and then check again."
            )
    return ""


def _definition(name: str, source: str) -> str | None:
    try:
        body = ast.parse(source).body
    except SyntaxError:
        return None
    return "".join(ast.dump(s) for s in body if isinstance(s, ast.FunctionDef) and s.name == name)


def _saved_cells() -> list[dict[str, Any]]:
    # The Jupyter server names the notebook in this variable; other editors do not.
    path = Path(Path(os.environ.get("JPY_SESSION_NAME", "")).name)
    try:
        return [c for c in json.loads(path.read_bytes())["cells"] if c["cell_type"] == "code"]
    except (OSError, ValueError, KeyError):
        return []
