"""Which file in a folder is the work on an assignment."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from basketlab.answers.notebook import Notebook, read_notebook
from basketlab.answers.program import Program
from basketlab.errors import BasketlabError

MOST_CANDIDATES = 30
_ENDINGS = (".ipynb", ".ipynb.json", ".ipynb.txt")  # browsers add the last two when saving


def find_notebook(folder: Path, assignment: str, names: Collection[str] = ()) -> Path | None:
    """The notebook for an assignment, whatever it is called, or None if there is none.

    Among several, it is the one that answers most of the exercises in `names`.
    """
    expected = folder / f"{assignment}.ipynb"
    paths = sorted(notebooks_in(folder), key=lambda path: (path != expected, path))
    if len(paths) < 2:
        return paths[0] if paths else None
    return max(paths[:MOST_CANDIDATES], key=lambda path: _fit(path, assignment, names))


def has_answers(folder: Path, assignment: str, names: Collection[str]) -> bool:
    """Whether a notebook in the folder answers one of these exercises."""
    return any(_fit(path, assignment, names)[0] for path in notebooks_in(folder))


def notebooks_in(folder: Path) -> list[Path]:
    return [
        path
        for path in folder.rglob("*")
        if path.name.lower().endswith(_ENDINGS)
        and not any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
        and path.is_file()
        # A link could lead to the master or to somebody else's work.
        and path.resolve().is_relative_to(folder.resolve())
    ]


def _fit(path: Path, assignment: str, names: Collection[str]) -> tuple[int, bool]:
    with suppress(BasketlabError):
        notebook = read_notebook(path)
        return _answered(notebook, names), notebook.assignment in (assignment, "")
    return 0, True  # so that a damaged file is reported, and not passed over for a blank one


def _answered(notebook: Notebook, names: Collection[str]) -> int:
    program = Program(notebook.cells, names)
    return sum(program.is_answered(name) for name in names)
