"""Simulated students of every lesson, through the real command."""

from dataclasses import replace
from random import Random

import pytest

from basketlab_grader.activity.answers import answers_for
from basketlab_grader.exercises import assignments
from basketlab_grader.grading.results import results_of
from basketlab_grader.simulation import Simulated, hand_in, notebook_with, simulated_class
from basketlab_grader.simulation.answers import answer_cells

ACTIVITY = "07_activity_11"


def graded(course, basketlab, lesson, students):
    hand_in(course, lesson, students)
    done = basketlab("grade", lesson, cwd=course.root)
    assert done.exit_code == 0, done.output
    return {result.student: result for result in results_of(course, lesson)}


def student_with(course, lesson, student, answers, intended=None):
    released = (course.release(lesson) / f"{lesson}.ipynb").read_text("utf-8")
    return Simulated(student, "partly right", notebook_with(released, answers), intended or {})


def test_a_class_is_varied_and_repeatable(released_course):
    students = simulated_class(released_course, "02_apriori", 40, seed=3)
    assert len({each.kind for each in students[:5]}) == 5
    assert len({each.notebook for each in students}) == 40
    assert students[:9] == simulated_class(released_course, "02_apriori", 9, seed=3)
    assert students[5:9] != simulated_class(released_course, "02_apriori", 9, seed=4)[5:]


def assert_marks_as_intended(course, basketlab, lesson, students):
    results = graded(course, basketlab, lesson, students)
    by_hand = any(exercise.variables for exercise in course.exercises(lesson))
    for each in students:
        result = results[each.student]
        lost = {mark.name for mark in result.marks if mark.points < mark.max_points}
        meant = {name for name, how in each.intended.items() if how != "right"}
        if by_hand and each.kind in ("crashing", "looping"):  # the later parts then rest on nothing
            assert lost >= meant, each
        else:
            assert lost == meant, (each.intended, result.reports)
        if each.kind in ("right", "blank"):
            assert result.points == (result.max_points if each.kind == "right" else 0)
            assert result.repairs == []
            assert not any(report.mistake for report in result.reports.values())


@pytest.mark.parametrize("lesson", ["01_measures", "04_fp_growth", ACTIVITY])
def test_students_lose_points_where_they_went_wrong_and_nowhere_else(course, basketlab, lesson):
    students = simulated_class(course, lesson, 4)  # the fifth loops, which takes seconds
    assert_marks_as_intended(course, basketlab, lesson, students)


@pytest.mark.thorough
@pytest.mark.parametrize("lesson", assignments())
def test_so_do_those_of_a_whole_class(course, basketlab, lesson):
    assert_marks_as_intended(course, basketlab, lesson, simulated_class(course, lesson, 60))


def making_every_mistake(course, lesson):
    """Students who between them make each known mistake of the lesson once."""
    exercises = course.exercises(lesson)
    if exercises[0].variables:
        plans = [{e.name: mistake.name} for e in exercises for mistake in e.mistakes]
    else:
        # With its helpers written out, one wrong answer cannot disturb another in the notebook.
        exercises = [replace(exercise, builds_on=()) for exercise in exercises]
        plans = [
            {e.name: e.mistakes[number].name for e in exercises if number < len(e.mistakes)}
            for number in range(max(len(exercise.mistakes) for exercise in exercises))
        ]
    otherwise = "right" if exercises[0].variables else "blank"
    for number, plan in enumerate(plans):
        intended = {exercise.name: otherwise for exercise in exercises} | plan
        answers = answer_cells(exercises, intended, f"s{number}", Random(number))
        yield student_with(course, lesson, f"s{number}", answers, plan)


@pytest.mark.parametrize("lesson", assignments())
def test_every_known_mistake_is_named(course, basketlab, lesson):
    students = list(making_every_mistake(course, lesson))
    results = graded(course, basketlab, lesson, students)
    made = [(name, how) for each in students for name, how in each.intended.items()]
    found = [results[each.student].reports[name] for each in students for name in each.intended]
    assert len(made) == sum(len(exercise.mistakes) for exercise in course.exercises(lesson)) > 0
    assert [(report.exercise, report.mistake) for report in found] == made
    assert all(report.points < report.max_points for report in found)


def test_the_instructor_alone_hears_of_doubtful_ids(course, basketlab):
    typed = {"s1": "s1", "s2": "s3", "s3": "S3", "s4": "", "s5": "stranger", "s6": "s6"}
    students = []
    for student, used in typed.items():
        texts = answers_for(course.exercises(ACTIVITY), used or "none") | {"student_id": used}
        answers = {name: f"{name} = {text!r}" for name, text in texts.items()}
        students.append(student_with(course, ACTIVITY, student, answers))
    results = graded(course, basketlab, ACTIVITY, students)
    told = {student: " ".join(result.attention) for student, result in results.items()}
    assert told["s1"] == told["s6"] == ""
    assert "belongs to s3" in told["s2"]
    assert "also used by s2" in told["s3"]
    assert "is blank" in told["s4"]
    assert "roster" in told["s5"]
    assert "also used" not in results["s3"].page.read_text("utf-8")
    assert told["s2"] in basketlab("grade", cwd=course.root).output


def test_nobody_is_marked_by_a_table_that_was_not_released(course, basketlab):
    hand_in(course, ACTIVITY, simulated_class(course, ACTIVITY, 1))
    table = "min_count = 2\nT1: a, b, c\nT2: a, b\nT3: a, c\nT4: b, c, d"
    (course.root / "activity_11.txt").write_text(table, "utf-8")
    done = basketlab("grade", cwd=course.root)
    assert done.exit_code == 1
    assert "since Activity 11 was released" in done.output
    assert results_of(course, ACTIVITY) == []
