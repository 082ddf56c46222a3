"""Each way to install, into a fresh environment outside the checkout. Needs a package index."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from course_editing import cell, student_copy

pytestmark = pytest.mark.thorough

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / "Données d'été"
    folder.mkdir()
    return folder


@pytest.fixture
def python(home):
    run(sys.executable, "-m", "venv", "env", cwd=home)
    return home / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"


def install(python, *what, cwd):
    run(python, "-m", "pip", "install", "--quiet", "--prefer-binary", *what, cwd=cwd)


def answered(course, lesson, names):
    """A student's copy with these answers written in."""
    work, master = student_copy(course, lesson), nbformat.read(course.master(lesson), 4)
    for name in names:
        cell(work, name).source = cell(master, name).source
    return work


def run_all(python, notebook, folder):
    nbformat.write(notebook, folder / "work.ipynb")
    runner = "from nbclient.cli import main; main()"
    run(python, "-c", runner, "--inplace", "work.ipynb", cwd=folder)
    return nbformat.read(folder / "work.ipynb", 4)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_demo_and_learn_work_once_installed(python, home, route):
    if route == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", home, cwd=ROOT)
    install(python, next(home.glob("*.whl"), f"git+{ROOT.as_uri()}"), cwd=home)
    run(python, "-m", "basketlab_grader", "demo", "class", "--no-open", cwd=home)
    run(python, "-m", "basketlab_grader", "learn", "mine", "--no-open", cwd=home)
    assert list(home.glob("class/feedback/*/*/*.html"))
    assert (home / "mine" / "07_activity_11" / "07_activity_11.ipynb").is_file()


def test_start_py_from_a_fresh_clone(home):
    run("git", "clone", ROOT, ".", cwd=home)
    assert "Installing" in run(sys.executable, "start.py", "learn", "--no-open", cwd=home)
    assert "Installing" not in run(sys.executable, "start.py", "--version", cwd=home)
    assert (home / "my_lessons" / "01_measures" / "01_measures.ipynb").is_file()
    assert run("git", "status", "--porcelain", cwd=home) == ""


def test_the_pack_checks_answers_without_the_grader(released_course, python, home):
    shutil.unpack_archive(released_course.root / "release" / "student-pack.zip", home)
    install(python, ".", cwd=home)
    assert "nbgrader" not in run(python, "-m", "pip", "list", cwd=home)
    work = run_all(python, answered(released_course, "02_apriori", ["join"]), home / "02_apriori")
    assert "Right" in str(cell(work, "check_join").outputs)
    assert "Not attempted" in str(cell(work, "check_prune").outputs)


def test_a_lone_notebook_installs_the_wheel_and_takes_pasted_answers(released_course, python, home):
    install(python, "ipykernel", "nbclient", cwd=home)
    lesson, folder = "04_fp_growth", home / "empty"
    work = answered(released_course, lesson, [e.name for e in released_course.exercises(lesson)])
    earlier = nbformat.read(released_course.master("03_fp_tree"), 4)
    names = ["header_table", "sort_basket", "insert", "build_tree", "nodes_of"]
    place = max(n for n, each in enumerate(work.cells) if "build_tree = carry_over" in each.source)
    work.cells[place + 1 : place + 1] = [cell(earlier, name) for name in names]
    folder.mkdir()
    with pytest.raises(AssertionError, match=r"Upload basketlab_student-.*\.whl"):
        run_all(python, work, folder)
    shutil.copy(next(released_course.root.glob("release/*.whl")), folder)
    assert "Right" in str(cell(run_all(python, work, folder), "check_fp_growth").outputs)
