"""The cell that lets a notebook work alone, on a computer that has never seen basketlab."""

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from basketlab_grader.publishing.student_project import wheel_name

UPLOAD = """\
# On Colab, or anywhere without basketlab: upload your instructor's .whl file, then run this cell.
import importlib.util
import os

if not importlib.util.find_spec("basketlab"):
    wheel = "{wheel}"
    if not os.path.exists(wheel):
        raise FileNotFoundError(f"Upload {{wheel}} beside this notebook and run this cell again.")
    %pip install --quiet --prefer-binary {{wheel}}
    importlib.invalidate_caches()"""

DOWNLOAD = """\
# On Colab, or anywhere without basketlab: run this cell to install your instructor's wheel.
import importlib.util

if not importlib.util.find_spec("basketlab"):
    %pip install --quiet --prefer-binary "basketlab-student @ {address}"
    importlib.invalidate_caches()"""


def first_cell(address: str) -> NotebookNode:
    """JupyterLab folds it to its first line, as it does nothing where basketlab is installed."""
    source = DOWNLOAD.format(address=address) if address else UPLOAD.format(wheel=wheel_name())
    folded = {"jupyter": {"source_hidden": True}}
    cell: NotebookNode = new_code_cell(source, id="install", metadata=folded)
    return cell
