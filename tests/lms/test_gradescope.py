"""`autograder.zip`, set up and run by its own scripts on Gradescope's folder layout."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import jsonschema
import pytest

from basketlab_grader.grading.results import results_of
from basketlab_grader.simulation import hand_in, simulated_class

A = "04_fp_growth"  # it carries answers over, and its feedback has pictures

# From Gradescope's "Autograder Specifications".
FORMAT = {"enum": ["text", "html", "simple_format", "md", "ansi"]}
TEXT, NUMBER = {"type": "string"}, {"type": "number", "minimum": 0}
TEST = {
    "score": NUMBER,
    "max_score": NUMBER,
    "status": {"enum": ["passed", "failed"]},
    "name": TEXT,
    "name_format": FORMAT,
    "number": TEXT,
    "output": TEXT,
    "output_format": FORMAT,
    "visibility": {"enum": ["visible", "hidden", "after_due_date", "after_published"]},
}
RESULTS = {
    "required": ["score"],
    "additionalProperties": False,
    "properties": {
        "score": NUMBER,
        "output": TEXT,
        "output_format": FORMAT,
        "tests": {"type": "array", "items": {"additionalProperties": False, "properties": TEST}},
    },
}

as_root = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="Gradescope runs as root, on Linux"
)


def with_an_old_python(folder):
    """Settings under which `python3` fails the version test. uv finds ours, and downloads none."""
    if sys.version_info >= (3, 13):
        pytest.skip("uv would have to download a Python")
    script = folder / "python3"
    script.write_text(f'#!/bin/sh\n[ "$1" = -c ] && exit 1\nexec "{sys.executable}" "$@"\n')
    script.chmod(0o755)
    return {"PATH": f"{folder}:{os.environ['PATH']}", "UV_PYTHON_DOWNLOADS": "never"}


@pytest.fixture(scope="module", params=["venv", pytest.param("uv", marks=pytest.mark.thorough)])
def container(request, released_course, basketlab, tmp_path_factory):
    """Gradescope's /autograder, after the image is built. Other users can reach it, as there."""
    settings = os.environ | {"PIP_COMPILE": "0"}  # compiling pandas is most of the build
    if request.param == "uv":
        settings |= with_an_old_python(tmp_path_factory.mktemp("bin"))
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        root.chmod(0o755)
        basketlab("gradescope", A, "-o", root / "autograder.zip", cwd=released_course.root)
        shutil.unpack_archive(root / "autograder.zip", root / "source")
        shutil.copy(root / "source/run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        subprocess.run(["bash", root / "source/setup.sh"], env=settings, check=True)
        assert (root / "runtime/uv").exists() == (request.param == "uv")
        yield root


def submit(root, files):
    for folder in ("submission", "results"):
        shutil.rmtree(root / folder, ignore_errors=True)
        (root / folder).mkdir()
    for name, text in files.items():
        (root / "submission" / name).write_text(text, "utf-8")
    subprocess.run([root / "run_autograder"], cwd=root, env={"PATH": os.defpath}, check=False)
    results = json.loads((root / "results/results.json").read_bytes())
    jsonschema.validate(results, RESULTS)
    return results


def report_on(root, line):
    """What a student is told whose first answer is this one line."""
    source = f"import os\ndef prefix_path(node):\n    {line}"
    cell = {"cell_type": "code", "metadata": {}, "source": source}
    results = submit(root, {"a.ipynb": json.dumps({"cells": [cell], "metadata": {}})})
    return results["tests"][0]["output"]


def test_the_zip_has_its_scripts_on_top_and_not_the_seed(course, basketlab):
    assert basketlab("gradescope", "1", cwd=course.root).exit_code == 0
    with zipfile.ZipFile(course.root / "autograder.zip") as archive:
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111 == 0o111
            assert archive.read(name).startswith(b"#!/usr/bin/env bash\n")
        assert not any(course.seed.encode() in archive.read(name) for name in archive.namelist())


@as_root
def test_the_same_marks_and_feedback_as_grade(container, course, basketlab):
    students = [each for each in simulated_class(course, A, 5) if each.kind != "looping"]
    hand_in(course, A, students)
    basketlab("grade", A, cwd=course.root)
    scores = set()
    for student, local in zip(students, results_of(course, A), strict=True):
        results = submit(container, {"my work.ipynb": student.notebook})
        tests = {test["name"]: test for test in results["tests"]}
        for name, report in local.reports.items():
            assert tests[name]["score"] == pytest.approx(report.points, abs=1e-6)
            assert (report.html if report.picture else report.text) in tests[name]["output"]
            assert tests[name]["visibility"] == "after_due_date"
        assert results["score"] == pytest.approx(local.points, abs=1e-6)
        scores.add(results["score"])
    assert {0, local.max_points} < scores


@as_root
def test_an_answer_runs_as_a_user_who_can_reach_no_solution_and_no_result(container):
    assert "user 65534" in report_on(container, "raise KeyError(f'user {os.getuid()}')")

    def allowed(way, name):  # by the file modes alone, with no help from Landlock
        assert (container / name).exists()
        return not subprocess.run(
            ["test", way, container / name], user="nobody", group=65534, extra_groups=[], cwd="/"
        ).returncode

    assert allowed("-r", "runtime/student/basketlab/structures.py")
    for secret in (
        "source/assignment.json",
        "source/grader/basketlab_reference/fp_tree.py",
        "autograder.zip",
    ):
        assert not allowed("-r", secret)
    for target in ("results/results.json", "results", "run_autograder", "runtime/student", "."):
        assert not allowed("-w", target)
    assert not list((container / "runtime").rglob("basketlab_reference"))


@as_root
def test_landlock_also_hides_a_file_that_every_user_may_read(container):
    public = container / "runtime/public.txt"
    public.write_text("")
    public.chmod(0o644)
    assert "PermissionError" in report_on(container, f"open({str(public)!r})")


@as_root
def test_no_notebook_and_a_broken_autograder_both_leave_results(container):
    assert "No notebook" in submit(container, {"work.pdf": "%PDF"})["output"]
    paper = container / "source/assignment.json"
    moved = paper.rename(paper.with_suffix(".away"))
    try:
        assert "this 0 is not your mark" in submit(container, {})["output"]
    finally:
        moved.rename(paper)
