"""Runs that are killed, and runs that overlap."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from grading.desk import WRONG_LIFT, A

# The real command, which dies without warning at the nth call of one step of saving.
DYING = """
import os, sys
from basketlab_grader.cli import main
from basketlab_grader.grading import filing, gradebook
owner, name, calls = {place}
step = getattr(owner, name)
def dying(*arguments):
    global calls
    calls -= 1
    if not calls:
        os._exit(9)
    return step(*arguments)
setattr(owner, name, dying)
main(["grade"])
"""


@pytest.fixture
def expected(desk):
    for number in range(4):
        desk.hand_in(f"s{number}", **{"lift": WRONG_LIFT} if number % 2 else {})
    return {f"s{n}": desk.full - n % 2 * desk.worth["lift"] for n in range(4)}


@pytest.mark.parametrize(
    ("place", "saved"),
    [
        ('gradebook.Gradebook, "set_penalty", 3', 2),  # within the third student's transaction
        ('filing, "write_whole", 4', 2),  # between the second student's notebook and page
    ],
)
def test_the_run_after_a_killed_one_finishes_the_rest(desk, expected, ran, place, saved):
    died = subprocess.run([sys.executable, "-c", DYING.format(place=place)], cwd=desk.root)
    assert died.returncode == 9
    with closing(sqlite3.connect(desk.course.gradebook)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    done = desk.totals()
    assert len(done) == saved
    assert done.items() <= expected.items()

    desk.grade()
    assert ran.keys() == expected.keys() - done.keys()
    assert desk.totals() == expected
    for student, total in expected.items():
        assert f"{total:g} / {desk.full:g}" in desk.page(student)


def test_two_runs_at_once_run_each_submission_once(desk, expected):
    line = [sys.executable, "-m", "basketlab_grader", "grade", A]
    runs = [subprocess.Popen(line, cwd=desk.root, stdout=subprocess.PIPE, text=True) for _ in "12"]
    headings = sorted(run.communicate()[0].splitlines()[0] for run in runs)
    assert [run.returncode for run in runs] == [0, 0]
    assert "(0 run, 4 unchanged)" in headings[0]
    assert "(4 run, 0 unchanged)" in headings[1]
    assert desk.totals() == expected


def test_grade_does_without_the_slow_imports(desk, expected):
    line = [sys.executable, "-X", "importtime", "-m", "basketlab_grader", "grade"]
    log = subprocess.run(line, cwd=desk.root, capture_output=True, text=True, check=True).stderr
    imported = {row.rpartition("|")[2].strip() for row in log.splitlines()}
    assert "sqlite3" in imported
    assert imported.isdisjoint({"nbgrader", "nbformat", "pandas", "matplotlib", "sqlalchemy"})
