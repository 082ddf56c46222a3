"""Each way to install the whole of basketlab, under a path with spaces and accents."""

import os
import re
import shutil
import sys

import pytest
from installs import (
    NEWEST_PYTHON,
    ROOT,
    conda_env_beside,
    expect_every_model_answer_to_pass,
    pip_install,
    program,
    run,
    venv_in,
)
from student_lab import expect_lesson_1_and_no_instructors_menus, lab_started_by

pytestmark = pytest.mark.thorough

NOBODY = 65534


def built_wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def expect_demo_and_learn_to_work(python, folder, **options):
    basketlab = shutil.which("basketlab", path=python.parent)
    said = run(basketlab, "demo", "class", "--students", 4, "--no-open", cwd=folder, **options)
    assert "unconfined" not in said
    assert len(list(folder.glob("class/feedback/*/*/*.html"))) == 4
    run(basketlab, "learn", "mine", "--no-open", cwd=folder, **options)
    assert run(basketlab, "progress", "mine", cwd=folder, **options).count("not started") == 7


def expect_everything_to_work(python, folder, **options):
    expect_demo_and_learn_to_work(python, folder, **options)
    expect_every_model_answer_to_pass(python, folder / "mine", **options)
    command = [python, "-m", "basketlab_grader"]
    assert run(*command, "progress", "mine", cwd=folder, **options).count(" done\n") == 7
    assert "full marks" in run(*command, "release", cwd=folder / "class", **options)


def expect_a_students_jupyter(command, folder):
    with lab_started_by(command, folder) as (page, server):
        expect_lesson_1_and_no_instructors_menus(page, server)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_by_pip(home, route):
    python = venv_in(home)
    pip_install(python, built_wheel(home) if route == "wheel" else f"git+{ROOT.as_uri()}", cwd=home)
    expect_demo_and_learn_to_work(python, home)
    expect_a_students_jupyter([python, "-m", "basketlab_grader", "learn"], home)


def test_by_conda(home):
    run("git", "clone", ROOT, "clone", cwd=home)
    python = conda_env_beside(home, "-f", "environment.yml", cwd=home / "clone")
    expect_everything_to_work(python, home)
    expect_a_students_jupyter([python, "-m", "basketlab_grader", "learn"], home)


def test_the_readmes_commands_in_a_fresh_clone(home):
    run("git", "clone", ROOT, "clone", cwd=home)
    clone, readme = home / "clone", (ROOT / "README.md").read_text("utf-8")
    commands = [line.split() for line in re.findall(r"(?m)^python (start\.py.*?) +#", readme)]
    assert commands == [["start.py"], ["start.py", "demo"], ["start.py", "test"]]  # CI runs `test`
    no_browser = os.environ | {"BROWSER": "true"}
    assert "Installing" in run(sys.executable, "start.py", "demo", cwd=clone, env=no_browser)
    assert (clone / "demo_course" / "report.html").is_file()
    assert run("git", "status", "--porcelain", cwd=clone) == ""
    expect_a_students_jupyter([sys.executable, clone / "start.py"], home)
    assert "Installing" not in (home / "log").read_text("utf-8")


def test_on_the_lowest_versions_that_we_declare(home):
    python, uv = venv_in(home), program("uv")
    lowest = ["--python", python, "--resolution", "lowest-direct", "--compile-bytecode"]
    run(uv, "pip", "install", *lowest, "-r", ROOT / "pyproject.toml", cwd=home)
    pip_install(python, "--no-deps", built_wheel(home), cwd=home)
    assert "numpy==2.0.0" in run(python, "-m", "pip", "freeze", cwd=home)
    expect_everything_to_work(python, home)
    expect_a_students_jupyter([python, "-m", "basketlab_grader", "learn"], home)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
def test_on_the_newest_python_read_only_and_not_as_root(home):
    python = conda_env_beside(home, f"python={NEWEST_PYTHON}", "pip", cwd=home)
    pip_install(python, built_wheel(home), cwd=home)
    folder = home / "élève"
    folder.mkdir()
    user = {"env": {"HOME": str(folder), "PATH": os.defpath, "LANG": "C.UTF-8"}}
    if os.geteuid() == 0:
        os.chown(folder, NOBODY, NOBODY)
        user |= {"user": NOBODY, "group": NOBODY, "extra_groups": []}
    [site] = python.parents[1].glob(f"lib/python{NEWEST_PYTHON}/site-packages")
    run("chmod", "-R", "a-w", site, cwd=home)
    with pytest.raises(AssertionError, match="Permission denied"):
        run("touch", site / "basketlab" / "trial", cwd=folder, **user)
    expect_everything_to_work(python, folder, **user)
