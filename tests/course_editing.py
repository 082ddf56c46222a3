"""What an instructor does to a course folder."""

import re
from contextlib import contextmanager
from pathlib import Path

import nbformat

from basketlab_grader.course import Course

GUIDE = Path(__file__).parents[1] / "docs" / "instructor.md"


def from_the_guide(language):
    return re.search(rf"```{language}\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)[1]


def write(course, name, text):
    """Save a file in the course, and return the course as the next command will see it."""
    path = course.root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return Course(course.root)


@contextmanager
def edited(path):
    notebook = nbformat.read(path, 4)
    yield notebook
    nbformat.write(notebook, path)


def cell(notebook, name):
    return next(cell for cell in notebook.cells if cell.id == name)


def student_copy(course, lesson):
    return nbformat.read(course.release(lesson) / f"{lesson}.ipynb", 4)
