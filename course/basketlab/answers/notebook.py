"""Reading a saved notebook. It asks for no more of the format than it needs."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from basketlab.errors import BasketlabError

LARGEST_FILE = 100_000_000  # bytes, saved outputs included
MOST_CELLS = 2_000
MOST_CODE = 1_000_000  # characters, in the cells that are read
LONGEST_CELL = 200_000  # characters; a longer cell is skipped


@dataclass(frozen=True)
class Cell:
    """A cell without its outputs. `number` counts from 1, as people do."""

    number: int
    source: str
    is_code: bool = True
    grade_id: str = ""
    id: str = ""
    is_solution: bool = False

    @property
    def name(self) -> str:
        return self.grade_id or self.id


@dataclass(frozen=True)
class Notebook:
    """The cells of a file, and the assignment that its metadata names, if that survived."""

    path: Path
    cells: list[Cell]
    assignment: str


def read_notebook(path: Path) -> Notebook:
    """Raises BasketlabError, with the cause, if the file is not a notebook within the limits."""
    data = _json_in(path)
    raw_cells = _field(data, "cells")
    if not isinstance(raw_cells, list):
        raise BasketlabError(
            f"{path.name} has no list of cells, so it is not a Jupyter 4 notebook."
        )
    if len(raw_cells) > MOST_CELLS:
        raise BasketlabError(f"{path.name} has more than {MOST_CELLS:,} cells.")
    cells = [_cell(number, raw) for number, raw in enumerate(raw_cells, 1)]
    sizes = (len(cell.source) for cell in cells if cell.is_code)
    if sum(size for size in sizes if size <= LONGEST_CELL) > MOST_CODE:
        raise BasketlabError(f"{path.name} has more than {MOST_CODE:,} characters of code.")
    return Notebook(path, cells, _text(_field(data, "metadata", "basketlab", "assignment")))


def _json_in(path: Path) -> Any:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise BasketlabError(
                f"{path.name} is larger than {LARGEST_FILE // 10**6} MB. "
                "Clear its outputs and save it again."
            )
        content = path.read_bytes()
    except OSError as error:
        raise BasketlabError(f"{path.name} cannot be opened: {error.strerror}.") from error
    if not content.strip():
        raise BasketlabError(f"{path.name} is empty.")
    try:
        return json.loads(content, strict=False)
    except (ValueError, RecursionError) as error:
        raise BasketlabError(
            f"{path.name} is cut short, damaged or not a notebook: it is not valid JSON ({error})."
        ) from error


def _cell(number: int, raw: Any) -> Cell:
    return Cell(
        number,
        _text(_field(raw, "source")).replace("\r\n", "\n").replace("\r", "\n"),
        is_code=_field(raw, "cell_type") == "code",
        grade_id=_text(_field(raw, "metadata", "nbgrader", "grade_id")),
        id=_text(_field(raw, "id") or _field(raw, "metadata", "id")),  # the second is Colab's
        is_solution=_field(raw, "metadata", "nbgrader", "solution") is True,
    )


def _field(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _text(value: Any) -> str:
    """A string or a list of lines, less any half of a surrogate pair, which no file can store."""
    lines = value if isinstance(value, list) else [value]
    text = "".join(line for line in lines if isinstance(line, str))
    return text.encode(errors="replace").decode()
