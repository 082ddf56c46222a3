"""`basketlab learn`, in a real browser."""

import sys

from student_lab import expect_lesson_1_and_no_instructors_menus, lab_started_by


def test_learn_opens_lesson_1_without_the_instructors_menus(tmp_path):
    command = [sys.executable, "-m", "basketlab_grader", "learn", "mes leçons"]
    with lab_started_by(command, tmp_path) as (page, server):
        expect_lesson_1_and_no_instructors_menus(page, server)
