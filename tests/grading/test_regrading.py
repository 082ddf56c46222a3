"""Grading again: what is run, what is kept, and what the instructor is told."""

import json
import shutil

import pytest
from course_editing import write
from grading.desk import WRONG_LIFT, A

from basketlab_grader.grading.results import results_of, ungraded
from basketlab_grader.grading.scheme import digest_of_code

FIXED_LIFT = """
from dataclasses import replace
from basketlab_grader.exercises import Cases, exercises_of

(lift,) = [exercise for exercise in exercises_of("01_measures") if exercise.name == "lift"]
tea, jam = frozenset({"tea"}), frozenset({"jam"})
EXERCISES = [replace(lift, mistakes=[], cases=[Cases("one", fixed=[(tea, jam, [tea | jam])])])]
"""


def test_only_changed_work_is_run_again(desk, ran):
    desk.hand_in("s1")
    desk.hand_in("s2", lift=WRONG_LIFT)
    desk.grade()
    assert desk.totals() == {"s1": desk.full, "s2": desk.full - desk.worth["lift"]}

    ran.clear()
    pages = [desk.page("s1"), desk.page("s2")]
    shutil.rmtree(desk.root / "feedback" / "s1")
    shutil.rmtree(desk.root / "autograded" / "s2")
    assert "0 run, 2 unchanged" in desk.grade()
    assert ran == {}
    assert [desk.page("s1"), desk.page("s2")] == pages
    assert (desk.course.autograded("s2", A) / f"{A}.ipynb").is_file()

    desk.hand_in("s2")
    assert ungraded(desk.course, A) == ["s2"]
    desk.grade()
    assert list(ran) == ["s2"]
    assert desk.totals() == {"s1": desk.full, "s2": desk.full}
    desk.grade("--force")
    assert ran == {"s1": list(desk.worth), "s2": list(desk.worth)}


def test_a_changed_exercise_regrades_itself_alone(desk, ran):
    desk.hand_in("s1", lift=WRONG_LIFT, to_baskets="def to_baskets(rows): return 7")
    desk.put("s2", f"{A}.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": "1"}]}))
    desk.grade()
    write(desk.course, f"exercises/{A}.py", FIXED_LIFT)  # on whose one case lift is confidence
    assert f"s2: {A}.ipynb is not the notebook of {A}" in desk.grade()
    assert ran["s1"] == ["lift"]
    assert desk.totals() == {"s1": desk.full - desk.worth["to_baskets"], "s2": 0}


def test_a_change_deep_in_the_marking_code_is_noticed(tmp_path, monkeypatch):
    for version in ("old_judge", "new_judge"):
        (tmp_path / version / "rules").mkdir(parents=True)
        (tmp_path / version / "__init__.py").touch()
        (tmp_path / version / "rules" / "ties.py").write_text(f"# {version}")
    monkeypatch.syspath_prepend(tmp_path)
    assert digest_of_code("old_judge") != digest_of_code("new_judge")


def test_points_and_drops_need_no_new_release(desk):
    desk.hand_in("s1")
    desk.hand_in("s2", lift=WRONG_LIFT)
    desk.grade()
    desk.set('drop = ["lift"]\n[points]\nsupport = 10')
    desk.grade()
    full = desk.full - desk.worth["lift"] - desk.worth["support"] + 10
    assert desk.totals() == {"s1": full, "s2": full}
    with desk.gradebook() as gradebook:
        assert gradebook.find_assignment(A).max_score == full
    assert "<code>lift</code>" not in desk.page("s2")

    desk.set("")
    desk.grade()
    assert desk.totals() == {"s1": desk.full, "s2": desk.full - desk.worth["lift"]}


def test_a_regrade_keeps_what_was_done_by_hand_and_the_page_shows_it(essay_desk):
    desk = essay_desk
    desk.hand_in("s1", lift=WRONG_LIFT, essay="Jam is popular anyway.")
    desk.hand_in("s2")
    assert "1 answer to essay" in desk.grade()
    assert (desk.flagged("s1"), desk.flagged("s2")) == ({"essay"}, set())
    assert "This mark is not final" in desk.page("s1")

    desk.mark("s1", "essay", manual_score=3)
    desk.mark("s1", "check_lift", manual_score=0.5)
    desk.mark("s1", "check_support", extra_credit=1)
    with desk.gradebook() as gradebook:
        gradebook.find_comment("essay", A, A, "s1").manual_comment = "Well <put>."
    total = desk.full - desk.worth["lift"] + 3 + 0.5 + 1
    for options in ([], ["--force"]):
        desk.grade(*options)
        assert desk.totals() == {"s1": total, "s2": desk.full}
        assert desk.flagged("s1") == set()
        page = desk.page("s1")
        assert f"{total:g} / {desk.full + 4:g}" in page
        assert "Well &lt;put&gt;." in page
        assert "Jam is popular anyway." in page
        assert "not final" not in page


def test_a_manual_mark_on_a_replaced_answer_is_kept_and_flagged(essay_desk):
    desk = essay_desk
    desk.hand_in("s1", essay="First thoughts.")
    desk.grade()
    desk.mark("s1", "essay", manual_score=1)
    desk.mark("s1", "check_lift", manual_score=desk.worth["lift"])
    desk.hand_in("s1", essay="Second thoughts.")
    for _ in range(2):
        assert "essay was marked by hand before" in desk.grade()
        assert desk.flagged("s1") == {"essay"}
    assert desk.totals() == {"s1": desk.full + 1}

    desk.mark("s1", "essay", needs_manual_grade=False)  # formgrader's Resolve button
    assert "Needs attention" not in desk.grade()


def test_a_written_answer_is_not_lost_with_its_cell(essay_desk):
    desk = essay_desk
    below, deleted = desk.notebook(), desk.notebook()
    added = {"cell_type": "markdown", "id": "new", "metadata": {}, "source": "Written below."}
    below["cells"].append(added)
    deleted["cells"][-1] = added
    desk.put("below", f"{A}.ipynb", json.dumps(below))
    desk.put("deleted", f"{A}.ipynb", json.dumps(deleted))
    assert "deleted: No cell holds the answer to essay" in desk.grade()
    assert desk.flagged("below") == desk.flagged("deleted") == {"essay"}
    assert "Written below." in desk.page("below")


def test_a_damaged_resubmission_keeps_no_old_score_and_stops_nobody(desk):
    desk.hand_in("s1")
    desk.grade()
    desk.put("s1", f"{A}.ipynb", '{"cells": [')
    desk.put("s2", "answers.pdf", "%PDF")
    desk.hand_in("s3")
    said = desk.grade()
    assert desk.totals() == {"s1": 0, "s2": 0, "s3": desk.full}
    assert len(desk.flagged("s1")) == len(desk.worth)
    for result in results_of(desk.course, A)[:2]:
        assert f"{result.student}: {result.problem}" in said.partition("Needs attention")[2]
        assert "could not be marked" in desk.page(result.student)


@pytest.mark.parametrize(
    ("damage", "arguments", "said"),
    [
        (lambda root: None, ["09_nothing"], "There is no assignment"),
        (lambda root: shutil.rmtree(root / "submitted"), [], "There is nothing to grade"),
        (lambda root: shutil.rmtree(root / "release"), [], "has not been released"),
        (lambda root: (root / "gradebook.db").unlink(), [], "has not been released"),
        (lambda root: (root / "gradebook.db").write_text("x" * 999), [], "cannot be used"),
    ],
)
def test_a_missing_step_gets_one_sentence(desk, damage, arguments, said):
    desk.hand_in("s1")
    damage(desk.root)
    done = desk.basketlab("grade", *arguments, cwd=desk.root)
    assert done.exit_code == 1
    (line,) = done.output.splitlines()
    assert said in line
