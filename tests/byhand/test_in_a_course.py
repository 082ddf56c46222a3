"""Activity 11 through the commands: release, hand in, grade."""

import csv
import json

import nbformat
import pytest
from handwork import HEADER, TABLE, TREE

from basketlab_grader.activity.answers import answers_for
from basketlab_grader.activity.definitions import NINE
from basketlab_grader.activity.master import table_sources
from basketlab_grader.exercises import exercises_of
from basketlab_grader.grading.results import results_of

LESSON = "07_activity_11"
COMMON = {"activity_header": HEADER, "activity_tree": TREE, "activity_table": TABLE}


def hand_in(course, student, **answers):
    """Type between the quotes of the released notebook, and leave the rest of each cell."""
    notebook = nbformat.read(course.release(LESSON) / f"{LESSON}.ipynb", 4)
    for cell in notebook.cells:
        if cell.id in answers:
            before, _, after = cell.source.split('"""')
            cell.source = f'{before}"""\n{answers[cell.id]}\n"""{after}'
    course.submitted(student, LESSON).mkdir(parents=True)
    nbformat.write(notebook, course.submitted(student, LESSON) / f"{LESSON}.ipynb")


def graded(basketlab, course):
    said = basketlab("grade", LESSON, cwd=course.root)
    assert said.exit_code == 0, said.output
    basketlab("export", "--per-exercise", "-o", "marks.csv", cwd=course.root)
    marks = {}
    for row in csv.DictReader((course.root / "marks.csv").read_text("utf-8-sig").splitlines()):
        if row["assignment"] == LESSON and row["points"]:
            marks.setdefault(row["student"], []).append(round(float(row["points"]), 2))
    return marks


def test_a_class_is_marked_and_its_ids_are_checked(basketlab, course):
    own = answers_for(exercises_of(LESSON), "s002")
    hand_in(course, "s001", **COMMON)
    hand_in(course, "s002", **own)
    hand_in(course, "s003", **own | {"student_id": "s003"})
    hand_in(course, "s004", **own)
    hand_in(course, "s005", **COMMON | {"activity_table": TABLE.replace("1 3:4", "1 3:2")})
    hand_in(course, "s006")
    marks = graded(basketlab, course)
    assert marks["s001"] == [1, 2, 3, 0, 0, 0, 0]
    assert marks["s002"] == marks["s004"] == [1, 2, 3, 2, 4, 7, 0]
    assert sum(marks["s003"][3:]) < 3  # copied from a friend, under an id of their own
    assert marks["s005"][:3] == [1, 2, 2.75]
    assert marks["s006"] == [0] * 7

    results = {result.student: result for result in results_of(course, LESSON)}
    assert "student_id is blank" in results["s001"].attention[-1]
    assert "belongs to s002" in results["s004"].attention[-1]
    assert not results["s003"].attention
    assert results["s005"].reports["activity_table"].mistake == "reads one branch at a time"
    assert "basket T8 also holds" in " ".join(results["s005"].page.read_text("utf-8").split())


def test_release_rebuilds_the_activity_from_the_instructors_table(basketlab, course):
    table = "min_count = 2\nB1: tea, ice cream\nB2: tea, ice cream, jam\nB3: tea\n"
    (course.root / "activity_11.txt").write_text(table, "utf-8")
    assert basketlab("release", LESSON, cwd=course.root).exit_code == 0
    released = "".join(p.read_text("utf-8") for p in course.release(LESSON).iterdir())
    assert "ice cream" in released
    assert "T9" not in released
    assert "tea:3" not in released
    own = ["tea:3, ice cream:2", "tea:3\n ice cream:2", "i | t:2 | t:2 | ti:2"]
    hand_in(course, "s001", **dict(zip(COMMON, own, strict=True)))
    hand_in(course, "s002", **COMMON)
    marks = graded(basketlab, course)
    assert (marks["s001"][:3], marks["s002"][:3]) == ([1, 2, 3], [0, 0, 0])


def test_a_table_changed_after_release_is_not_used_for_marking(basketlab, course):
    hand_in(course, "s001", **COMMON)
    (course.root / "activity_11.txt").write_text("min_count = 2\nT1: a b\nT2: a b", "utf-8")
    said = basketlab("grade", LESSON, cwd=course.root)
    assert said.exit_code == 1
    assert "since Activity 11 was released" in said.output


def test_a_bad_table_stops_the_release_with_one_sentence(basketlab, course):
    (course.root / "activity_11.txt").write_text("T1: a b\nT2: a b", "utf-8")
    said = basketlab("release", LESSON, cwd=course.root)
    assert said.exit_code == 1
    assert 'activity_11.txt: it needs exactly one line such as "min_count = 2".' in said.output


@pytest.mark.parametrize("name", table_sources(NINE))
def test_the_master_holds_the_table_that_is_marked(released_course, name):
    cells = json.loads(released_course.master(LESSON).read_bytes())["cells"]
    (cell,) = [cell for cell in cells if cell["id"] == name]
    assert "".join(cell["source"]) == table_sources(NINE)[name]
