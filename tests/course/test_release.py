"""Releasing, and every change that the instructor's guide offers."""

import csv
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from zipfile import ZipFile

import nbformat
import pytest
from course_editing import cell, edited, from_the_guide, student_copy, write

from basketlab.errors import BasketlabError
from basketlab_grader.course import Course
from basketlab_grader.course.files import files_in
from basketlab_grader.publishing.adapting import adapted_master
from basketlab_grader.publishing.release import release

LESSON = "01_measures"
OWN = f"exercises/{LESSON}.py"
SOLUTIONS = "basketlab-solutions.json"


def written_question():
    question = nbformat.v4.new_markdown_cell("Because lift is symmetric.", id="why")
    kind = {"grade": True, "solution": True, "locked": False, "task": False}
    question.metadata["nbgrader"] = {"grade_id": "why", "points": 3, "schema_version": 3, **kind}
    return question


def hand_in(course, student, notebook):
    course.submitted(student, LESSON).mkdir(parents=True)
    nbformat.write(notebook, course.submitted(student, LESSON) / f"{LESSON}.ipynb")


def marks(course, basketlab):
    for command in (["grade", LESSON], ["export", "--per-exercise", "-o", "marks.csv"]):
        result = basketlab(*command, cwd=course.root)
        assert result.exit_code == 0, result.output
    with (course.root / "marks.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    return {row["exercise"]: (float(row["points"] or 0), float(row["max_points"])) for row in rows}


@pytest.fixture(scope="module")
def customised(released_course, tmp_path_factory, basketlab):
    course = Course(shutil.copytree(released_course.root, tmp_path_factory.mktemp("é") / "my own"))
    with edited(course.master(LESSON)) as master:
        master.cells[0].source += "\n\nWelcome to Données 101."
        master.cells.append(written_question())
        cell(master, "check_confidence").metadata.nbgrader.points = 7
    write(course, OWN, from_the_guide("python"))
    settings = from_the_guide("toml").replace("apriori = 10", "support = 10\nwhy = 4")
    settings = settings.replace('"tree_baskets"', '"support_count"')
    write(course, "course.toml", settings.replace('= ""', '= "https://example.org/a.whl"'))
    result = basketlab("release", "1", cwd=course.root)
    assert result.exit_code == 0, result.output
    return Course(course.root)


def test_the_student_copy_follows_the_instructors_changes(customised):
    copy = student_copy(customised, LESSON)
    points = {c.id: c.metadata.get("nbgrader", {}).get("points") for c in copy.cells}
    wanted = {"check_support": 10, "check_confidence": 7, "check_support_count": 0, "why": 4}
    assert points.items() >= (wanted | {"check_mean_size": 2}).items()
    assert "https://example.org/a.whl" in copy.cells[0].source
    assert "Données 101" in copy.cells[1].source
    assert "NotImplementedError" in cell(copy, "mean_size").source
    assert "symmetric" not in cell(copy, "why").source
    assert "mean_size" not in customised.master(LESSON).read_text("utf-8")


def test_the_pack_follows_them_too(customised):
    with ZipFile(customised.root / "release" / "student-pack.zip") as pack:
        assert not any(name.startswith("06_real_baskets") for name in pack.namelist())
        assert [name for name in pack.namelist() if SOLUTIONS in name] == [f"{LESSON}/{SOLUTIONS}"]
        assert (
            "len(baskets)" in json.loads(pack.read(f"{LESSON}/{SOLUTIONS}"))["mean_size"]["source"]
        )
        assert b"skips empty baskets" in pack.read(f"src/basketlab/recorded/{LESSON}.json")


def test_plain_nbgrader_gives_the_same_files(customised, tmp_path):
    twin = Course(shutil.copytree(customised.root, tmp_path / "twin"))
    shutil.rmtree(twin.root / "release")
    command = [sys.executable, "-m", "nbgrader", "generate_assignment", LESSON]
    subprocess.run(command, cwd=twin.root, check=True, capture_output=True)
    assert files_in(twin.release(LESSON)) == files_in(customised.release(LESSON))


def test_fixing_an_exercise_after_grading(customised, tmp_path, basketlab):
    course = Course(shutil.copytree(customised.root, tmp_path / "later"))
    work = adapted_master(course.syllabus, LESSON)
    cell(work, "mean_size").source = "def mean_size(b):\n    return sum(map(len, b)) // len(b)"
    hand_in(course, "s002", work)
    before = marks(course, basketlab)
    assert (before["mean_size"], before["support"]) == ((0, 2), (10, 10))
    assert before.get("support_count", (0, 0)) == (0, 0)

    write(course, OWN, from_the_guide("python").replace("/ len(baskets)", "// len(baskets)"))
    assert basketlab("release", LESSON, cwd=course.root).exit_code == 0
    assert marks(course, basketlab) == before | {"mean_size": (2, 2)}

    released = files_in(course.root / "release")
    (course.root / OWN).unlink()
    assert "has graded work" in basketlab("release", LESSON, cwd=course.root).output
    assert files_in(course.root / "release") == released


def test_an_exercise_that_was_never_released_costs_nobody_marks(course, basketlab):
    hand_in(course, "s002", adapted_master(course.syllabus, LESSON))
    write(course, OWN, from_the_guide("python"))
    assert "newer than the release" in basketlab("grade", LESSON, cwd=course.root).output
    assert not course.feedback("s002", LESSON).exists()


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("# BEGIN SOLUTION\n    return 1\n    # END SOLUTION", "not get full marks for lift"),
        (
            "return (\n"
            "        len(b) * sum(a | c <= x for x in b)\n"
            "        / sum(a <= x for x in b) / sum(c <= x for x in b))\n"
            "    # BEGIN SOLUTION\n    pass\n    # END SOLUTION",
            "earns marks for lift",
        ),
        ("# BEGIN SOLUTION\n    return 1", "no end solution"),
    ],
)
def test_a_faulty_master_releases_nothing(course, basketlab, body, said):
    before = files_in(course.root)
    with edited(course.master(LESSON)) as master:
        cell(master, "lift").source = f"def lift(a, c, b):\n    {body}"
    result = basketlab("release", LESSON, cwd=course.root)
    assert result.exit_code == 1
    assert said in result.output
    changed = {name for name, data in files_in(course.root).items() if before.get(name) != data}
    assert changed == {f"source_notebooks/{LESSON}/{LESSON}.ipynb"}


@pytest.mark.parametrize("name", ["backup.txt", "notes/answers.py", "seed.txt", "Copy1.ipynb"])
def test_a_stray_file_beside_a_master_does_not_leak(course, name):
    master = course.master("02_apriori").read_text("utf-8")
    answers = "\n".join(c.source for c in nbformat.reads(master, 4).cells)
    unmarked = "\n".join(line for line in answers.splitlines() if "SOLUTION" not in line)
    text = {"seed.txt": course.seed, "notes/answers.py": unmarked}.get(name, master)
    write(course, f"source_notebooks/02_apriori/{name}", text)
    with pytest.raises(BasketlabError, match=name):
        release(course, ["02_apriori"], prove=False)
    assert not (course.release("02_apriori") / name).exists()


def test_notes_beside_a_master_are_listed_unless_they_hold_a_written_answer(course, basketlab):
    question = written_question()
    question.source = "Lift divides by the support of both sides, so swapping them changes nothing."
    with edited(course.master(LESSON)) as master:
        master.cells.append(question)
    notes = f"source_notebooks/{LESSON}/notes.txt"
    write(course, notes, f"Model answer: {question.source}")
    assert "would give students a solution" in basketlab("release", "1", cwd=course.root).output
    write(course, notes, "Room 4, on Tuesday.")
    assert "Students also get notes.txt" in basketlab("release", "1", cwd=course.root).output


def test_a_first_release_needs_no_activated_environment(course, monkeypatch):
    course.gradebook.unlink()
    monkeypatch.setenv("PATH", os.defpath)
    release(course, [LESSON], prove=False)
    with closing(sqlite3.connect(course.gradebook)) as gradebook:
        assert gradebook.execute("select name from assignment").fetchall() == [(LESSON,)]


def test_an_answer_in_quotes_starts_as_an_empty_line(released_course):
    blank = cell(student_copy(released_course, "07_activity_11"), "activity_tree").source
    assert blank.startswith('activity_tree = r"""\n\n"""')


def test_releasing_again_keeps_what_was_done_in_the_release_folder(course):
    assert release(course, [LESSON], prove=False) == []
    write(course, f"release/{LESSON}/mine.txt", "my work")
    [aside] = release(course, [LESSON], prove=False)
    assert (aside / "mine.txt").read_text("utf-8") == "my work"


def test_solutions_reach_the_lessons_that_need_them_and_can_be_withdrawn(course):
    release(write(course, "course.toml", 'solutions = ["03_fp_tree"]'), [LESSON], prove=False)
    shown = {p.parent.name: json.loads(p.read_bytes()) for p in course.root.rglob(SOLUTIONS)}
    assert shown.keys() == {"03_fp_tree", "04_fp_growth"}
    assert "build_tree" in shown["04_fp_growth"]
    assert "fp_growth" not in shown["04_fp_growth"]
    release(write(course, "course.toml", ""), [LESSON], prove=False)
    assert not list(course.root.glob(f"release/*/{SOLUTIONS}"))


def test_an_exercise_that_the_master_lacks_is_not_marked(course):
    with edited(course.master(LESSON)) as master:
        master.cells.remove(cell(master, "check_min_count_for"))
    with pytest.raises(BasketlabError, match="lost its cell check_min_count_for"):
        release(course, [LESSON], prove=False)
    with edited(course.master(LESSON)) as master:
        master.cells.remove(cell(master, "min_count_for"))
    assert "min_count_for" not in [suite.name for suite in course.suites(LESSON)]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        (f"source_notebooks/{LESSON}/{LESSON}.ipynb", '{"cells": [', "is damaged"),
        (OWN, "import math\nmath.tau()", "fails at line 2: TypeError"),
        (OWN, "exercises = []", "must define EXERCISES"),
        (OWN, from_the_guide("python").replace("mean_size", "join"), "Two lessons"),
        (OWN, from_the_guide("python").replace("range(7)", "[]"), "ZeroDivisionError"),
        ("exercises/01_measure.py", "", "Did you mean 01_measures"),
    ],
    ids=range(6),
)
def test_a_slip_in_the_course_gets_one_sentence(course, basketlab, name, text, said):
    result = basketlab("release", LESSON, cwd=write(course, name, text).root)
    assert result.exit_code == 1
    assert said in result.output
    assert len(result.output.splitlines()) == 1
