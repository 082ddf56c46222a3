"""The master notebooks: where basketlab keeps its own, and what one holds."""

import json
from pathlib import Path
from typing import Any

from basketlab.errors import BasketlabError

MASTERS = "source_notebooks"

# A wheel carries these files inside the package. In a checkout they are at the top.
_PACKAGE = Path(__file__).parents[1]
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]


def notebook_in(folder: Path) -> Path:
    """An assignment's notebook is named after its folder."""
    return folder / f"{folder.name}.ipynb"


def assignments_in(parent: Path) -> list[str]:
    """The folders under `parent` that hold their notebook, in course order."""
    return sorted(folder.name for folder in parent.glob("*") if notebook_in(folder).is_file())


def graded_cells(master: Path) -> dict[str, dict[str, Any]]:
    """The nbgrader metadata of each cell that has any, by grade id."""
    try:
        cells = json.loads(master.read_bytes())["cells"]
        found = [cell["metadata"].get("nbgrader", {}) for cell in cells]
        return {meta["grade_id"]: meta for meta in found if "grade_id" in meta}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise BasketlabError(
            f"{master} is damaged: restore it, or move it away and run `basketlab init .` for a "
            "fresh copy."
        ) from error
