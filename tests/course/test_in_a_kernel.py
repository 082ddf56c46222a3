"""The notebooks in a real kernel, as a learner and as nbgrader's Validate run them."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from course_editing import cell, student_copy
from nbclient import NotebookClient

from basketlab_grader.exercises import assignments
from basketlab_grader.publishing.self_study import write_lessons


def run_all(notebook, folder):
    """Raises if any cell does."""
    resources = {"metadata": {"path": str(folder)}}
    return NotebookClient(
        notebook, timeout=300, resources=resources, store_widget_state=False
    ).execute()


def said_by(cell):
    return "".join(
        out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs
    )


def checks_of(notebook):
    return [cell for cell in notebook.cells if cell.id.startswith("check_")]


@pytest.fixture(scope="module")
def self_study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    write_lessons(folder)
    return folder


@pytest.mark.parametrize("lesson", assignments())
def test_a_master_runs_and_gets_full_marks(released_course, self_study, lesson, monkeypatch):
    from nbgrader.utils import determine_grade

    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")
    master = run_all(nbformat.read(released_course.master(lesson), 4), self_study / lesson)
    points = {f"check_{e.name}": (e.points, e.points) for e in released_course.exercises(lesson)}
    assert points
    assert {cell.id: determine_grade(cell) for cell in checks_of(master)} == points
    assert all(cell.outputs[-1].output_type == "execute_result" for cell in checks_of(master))


@pytest.mark.parametrize("lesson", assignments())
def test_a_blank_copy_runs_to_the_end_with_nothing_attempted(released_course, lesson, tmp_path):
    folder = shutil.copytree(released_course.release(lesson), tmp_path / lesson)
    blank = run_all(student_copy(released_course, lesson), folder)
    assert all("not attempted" in said_by(cell).lower() for cell in checks_of(blank))
    outputs = [output for cell in blank.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


def test_validate_agrees_with_check(released_course, tmp_path):
    lesson = "01_measures"
    master, work = (
        nbformat.read(released_course.master(lesson), 4),
        student_copy(released_course, lesson),
    )
    for exercise in released_course.exercises(lesson):
        if exercise.name != "min_count_for":
            cell(work, exercise.name).source = cell(master, exercise.name).source
    cell(work, "to_baskets").source = "def to_baskets(rows):\n    return []"
    nbformat.write(work, tmp_path / "work.ipynb")
    command = [sys.executable, "-m", "nbgrader", "validate", "work.ipynb"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    failed = [c.id for c in checks_of(work) if c.source in said]
    assert failed == ["check_to_baskets", "check_min_count_for"]
