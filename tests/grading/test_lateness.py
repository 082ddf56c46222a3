"""Due dates, extensions and penalties, from course.toml or from nbgrader's own settings."""

import shutil
from datetime import datetime, timedelta

import pytest
from course_editing import write
from grading.desk import A
from nbgrader.utils import parse_utc

from basketlab_grader.grading.lateness import time_in

POLICY = f"[due]\n{A} = 2030-01-10 12:00:00\n[late]\npercent_per_day = 25\n"
IN_TIME, A_DAY_AND_A_BIT = "2030-01-10 12:00:00 UTC", "2030-01-11 13:30:00.000000 UTC"
ONE_POINT_OFF = """
from nbgrader.plugins import BasePlugin

class Plugin(BasePlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return 1
"""


def test_penalties_and_extensions_follow_the_course_without_running_anything(desk, ran):
    desk.hand_in("prompt", at=IN_TIME)
    desk.hand_in("late", at=A_DAY_AND_A_BIT)
    desk.hand_in("vague", at="last Tuesday or so")
    desk.set(POLICY)
    assert "vague: Its timestamp.txt holds no time" in desk.grade()
    assert desk.totals() == {"prompt": desk.full, "late": desk.full / 2, "vague": desk.full}
    assert "Handed in 1 day 1 hour 30 minutes late." in desk.page("late")

    ran.clear()
    desk.set(POLICY + f"[extensions.late]\n{A} = 2030-01-11 12:00:00")
    desk.grade()
    assert desk.totals()["late"] == desk.full * 0.75
    with desk.gradebook() as gradebook:
        submission = gradebook.find_submission(A, "late")
        assert submission.timestamp == datetime(2030, 1, 11, 13, 30)
        assert submission.extension == timedelta(days=1)
        assert submission.total_seconds_late == 5400

    desk.set(POLICY)
    desk.grade()
    assert desk.totals()["late"] == desk.full / 2
    with desk.gradebook() as gradebook:
        gradebook.grant_extension(A, "late", days=2)
    desk.grade()
    assert desk.totals()["late"] == desk.full
    assert "late." not in desk.page("late")
    assert ran == {}


def test_the_time_is_that_of_the_file_for_as_long_as_the_work_is_there(desk):
    desk.set(POLICY)
    for student in ("new work", "forgiven", "garbled", "archived"):
        desk.hand_in(student, at=A_DAY_AND_A_BIT)
    desk.grade()
    for student in ("new work", "forgiven"):
        (desk.course.submitted(student, A) / "timestamp.txt").unlink()
    desk.put("new work", "notes.txt", "Second attempt.")
    desk.put("garbled", "timestamp.txt", "excused")
    shutil.rmtree(desk.course.submitted("archived", A))
    desk.grade()
    in_time = dict.fromkeys(["new work", "forgiven", "garbled"], desk.full)
    assert desk.totals() == in_time | {"archived": desk.full / 2}


def test_an_instructors_own_plugin_is_found_in_the_course_folder(desk):
    write(desk.course, "one_point_off.py", ONE_POINT_OFF)
    desk.configure('c.AssignLatePenalties.plugin_class = "one_point_off.Plugin"')
    desk.set(f"[due]\n{A} = 2030-01-10")
    desk.hand_in("late", at=A_DAY_AND_A_BIT)
    desk.grade()
    assert desk.totals() == {"late": desk.full - 1}


def test_a_penalty_set_by_hand_is_kept(desk):
    by_hand = {"waived": 0, "eased": 1, "told off": 2}
    desk.set(POLICY)
    for student in by_hand:
        desk.hand_in(student, at=IN_TIME if student == "told off" else A_DAY_AND_A_BIT)
    desk.grade()
    with desk.gradebook() as gradebook:
        for student, penalty in by_hand.items():
            gradebook.find_submission_notebook(A, A, student).late_submission_penalty = penalty
    for options in ([], ["--force"]):
        desk.grade(*options)
        assert desk.totals() == {student: desk.full - off for student, off in by_hand.items()}


def test_nbgraders_own_policy_also_covers_marks_that_are_added_later(essay_desk):
    desk = essay_desk
    desk.configure('c.LateSubmissionPlugin.penalty_method = "zero"')
    with desk.gradebook() as gradebook:
        gradebook.update_or_create_assignment(A, duedate=IN_TIME)
    desk.hand_in("late", at=A_DAY_AND_A_BIT, essay="Sorry.")
    desk.hand_in("prompt", at=IN_TIME)
    desk.grade()
    desk.mark("late", "essay", manual_score=2)
    desk.grade()
    assert desk.totals() == {"late": 0, "prompt": desk.full}


@pytest.mark.parametrize(
    "text",
    [
        A_DAY_AND_A_BIT,
        "2030-01-11 13:30:00",
        "2030-01-11 13:30:00 America/New_York",
        "2030-01-11T13:30:00+02:00",
        "2030-01-11T13:30:00Z",
    ],
)
def test_times_are_read_as_formgrader_reads_them(text):
    assert time_in(f"{text}\r\n".encode()) == parse_utc(text)
