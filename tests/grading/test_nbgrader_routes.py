"""nbgrader's commands and formgrader's button give what `basketlab grade` gives."""

import csv
import json
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup
from grading.desk import WRONG_LIFT, A, Desk, nbgrader
from nbconvert import HTMLExporter
from nbgrader.server_extensions.formgrader.handlers import template_path
from nbgrader.utils import determine_grade, is_grade, is_solution

from basketlab_grader.course import Course
from basketlab_grader.marking import Marker, Unconfined

SCRIPT = '<script id="planted">alert(1)</script>'


def hand_in_a_rough_class(desk):
    """The totals that these students deserve."""
    desk.set(f"[due]\n{A} = 2030-01-10\n[late]\npercent_per_day = 50")
    desk.hand_in("late", at="2030-01-11 09:00:00 UTC")
    desk.hand_in("exits", lift="def lift(*_):\n    import os\n    os._exit(0)")
    desk.put("renamed", "Copy of mine (1).ipynb", json.dumps(desk.notebook(lift=WRONG_LIFT)))
    desk.put("nested", f"work/{A}.ipynb", json.dumps(desk.notebook()))
    desk.put("corrupt", f"{A}.ipynb", "{")
    doubled, stripped, forged = desk.notebook(), desk.notebook(), desk.notebook(lift=WRONG_LIFT)
    doubled["cells"] *= 2
    for cell in stripped["cells"]:
        cell["metadata"] = {}
    for cell in forged["cells"]:
        if cell["id"] == "check_lift":
            cell.update(source="100", metadata=cell["metadata"] | {"tags": ["skip-execution"]})
    for student, notebook in {"doubled": doubled, "stripped": stripped, "forged": forged}.items():
        desk.put(student, f"{A}.ipynb", json.dumps(notebook))
    return {
        **dict.fromkeys(["nested", "doubled", "stripped"], desk.full),
        **dict.fromkeys(["exits", "renamed", "forged"], desk.full - desk.worth["lift"]),
        **{"late": desk.full / 2, "corrupt": 0},
    }


def test_the_commands_give_the_same_marks_and_pages(desk, tmp_path):
    deserved = hand_in_a_rough_class(desk)
    other = Desk(Course(shutil.copytree(desk.root, tmp_path / "other")), desk.basketlab)
    desk.grade()
    assert "was marked as" in nbgrader(other.root, "autograde", A)
    nbgrader(other.root, "generate_feedback", A)
    assert desk.totals() == other.totals() == deserved
    for student in deserved:
        assert other.page(student) == desk.page(student)
        notebooks = [each.course.autograded(student, A) / f"{A}.ipynb" for each in (desk, other)]
        assert notebooks[0].read_bytes() == notebooks[1].read_bytes()
    assert desk.formgrader().get_autograded_students(A) == deserved.keys()

    other.hand_in("not graded")
    other.hand_in("exits")  # and so its mark is out of date
    other.mark("late", "check_lift", extra_credit=1)
    with other.gradebook() as gradebook:
        gradebook.add_student("not graded", last_name="=1+1, Jr")
    nbgrader(other.root, "export")
    with (other.root / "grades.csv").open(encoding="utf-8") as file:
        rows = {row["student_id"]: row for row in csv.DictReader(file) if row["assignment"] == A}
    waiting = rows.pop("not graded")
    assert (waiting["score"], waiting["last_name"]) == ("", "'=1+1, Jr")
    for student in ("exits", "corrupt"):
        assert rows.pop(student)["score"] == ""
        del deserved[student]
    deserved["late"] += 1
    assert {student: float(row["score"]) for student, row in rows.items()} == deserved
    assert {float(row["max_score"]) for row in rows.values()} == {desk.full}


def test_the_button_grades_one_student_and_keeps_manual_marks(desk):
    desk.put("s1", "renamed.ipynb", json.dumps(desk.notebook(lift=WRONG_LIFT)))
    desk.hand_in("s2")
    api = desk.formgrader()
    assert api.autograde(A, "s1")["success"]
    assert desk.totals() == {"s1": desk.full - desk.worth["lift"]}

    desk.mark("s1", "check_lift", manual_score=desk.worth["lift"])
    assert api.autograde(A, "s1")["success"]
    assert api.generate_feedback(A, "s1")["success"]
    assert desk.totals() == {"s1": desk.full}
    assert "set this mark by hand" in desk.page("s1")


def test_a_button_that_cannot_confine_says_so_and_loses_nothing(desk, monkeypatch):
    desk.put("s1", "renamed.ipynb", json.dumps(desk.notebook()))
    desk.grade()
    desk.put("s1", "renamed.ipynb", json.dumps(desk.notebook(lift=WRONG_LIFT)))

    def refuse(marker, jobs):
        raise Unconfined("It cannot be confined here.")

    monkeypatch.setattr(Marker, "mark", refuse)
    outcome = desk.formgrader().autograde(A, "s1")
    assert not outcome["success"]
    assert "It cannot be confined here." in outcome["log"]
    assert desk.totals() == {"s1": desk.full}
    assert (desk.course.autograded("s1", A) / f"{A}.ipynb").is_file()


@pytest.mark.parametrize("route", ["command", "button"])
def test_no_markup_of_a_students_reaches_formgrader_or_the_page(essay_desk, route):
    desk = essay_desk
    notebook = desk.notebook(
        essay=f"</pre>\n\n{SCRIPT}\r\r```\n[link](javascript:planted) \ud800",
        lift=f"def lift(*_):\n    raise ValueError({SCRIPT!r})",
        confidence=f"def confidence(*_):\n    print({SCRIPT!r})\n    return {SCRIPT!r}",
        to_baskets=f"def to_baskets(rows):\n    return [frozenset([{SCRIPT!r}])]",
        support=f"%%html\n{SCRIPT}",
    )
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            shown = {"output_type": "display_data", "data": {"text/html": SCRIPT}, "metadata": {}}
            cell["outputs"] = [shown]
        elif cell["id"] != "essay":
            cell["source"] = SCRIPT
    desk.put("s1", "a&b.ipynb", json.dumps(notebook))
    desk.put("s1", "page.html", SCRIPT)
    desk.put("s1", "more/page.svg", SCRIPT)
    if route == "command":
        desk.grade()
    else:
        assert desk.formgrader().autograde(A, "s1")["success"]
        assert desk.formgrader().generate_feedback(A, "s1")["success"]

    (graded,) = desk.course.autograded("s1", A).iterdir()
    assert [path.name for path in desk.course.feedback("s1", A).iterdir()] == [f"{A}.html"]
    exporter = HTMLExporter(template_name="formgrade", extra_template_basedirs=[template_path])
    marking_page, _ = exporter.from_filename(str(graded), resources={"index": 0, "total": 1})
    for html in (marking_page, desk.page("s1")):
        page = BeautifulSoup(html, "html.parser")
        assert page.select("#planted, a[href*=planted]") == []
        assert SCRIPT in page.get_text()


def test_nbgrader_reads_our_scores_from_the_graded_notebook(desk):
    desk.hand_in("s1", lift=WRONG_LIFT)
    desk.grade()
    notebook = nbformat.read(desk.course.autograded("s1", A) / f"{A}.ipynb", 4)
    nbformat.validate(notebook)
    checks = [cell for cell in notebook.cells if is_grade(cell) and not is_solution(cell)]
    scores = {cell.id.removeprefix("check_"): determine_grade(cell)[0] for cell in checks}
    assert scores == desk.worth | {"lift": 0}


def test_feedback_can_be_released_to_a_class_that_partly_used_the_exchange(desk, tmp_path):
    desk.hand_in("by_exchange", at="2030-01-10 09:00:00 UTC")
    desk.put("by_exchange", "submission_secret.txt", "0123abcd")
    desk.hand_in("by_lms")
    desk.grade()
    api = desk.formgrader()
    (tmp_path / "exchange").mkdir(mode=0o777)
    api.config.Exchange.root = str(tmp_path / "exchange")
    assert api.release_feedback(A)["success"]
    assert len(list(tmp_path.glob("exchange/basketlab/feedback/*.html"))) == 2
