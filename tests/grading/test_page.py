"""The feedback page."""

from bs4 import BeautifulSoup
from grading.desk import WRONG_LIFT

from basketlab_grader.exercises import exercises_of
from basketlab_grader.grading.outcome import Mark, StudentResult
from basketlab_grader.grading.page import feedback_page
from basketlab_grader.grading.results import results_of
from basketlab_grader.simulation import hand_in, simulated_class


def text_of(html):
    return BeautifulSoup(html, "html.parser").body.get_text()


def test_it_gives_the_diagnosis_the_groups_and_the_code_but_no_solution(desk):
    desk.hand_in("s1", lift=WRONG_LIFT, min_count_for="def min_count_for(*_): return None")
    desk.grade()
    text = text_of(desk.page("s1"))
    (lift,) = [exercise for exercise in exercises_of("01_measures") if exercise.name == "lift"]
    (mistake,) = [each for each in lift.mistakes if each.name == "confidence for lift"]
    assert mistake.message in text
    assert all(group.name in text for group in lift.cases)
    assert WRONG_LIFT in text
    assert "/ support(consequent" not in text
    assert "Fraction(str(" not in text


def test_it_is_small_and_loads_nothing_even_with_pictures(course, basketlab):
    students = simulated_class(course, "03_fp_tree", 12)
    hand_in(course, "03_fp_tree", [each for each in students if each.kind == "partly right"])
    basketlab("grade", cwd=course.root)
    pages = [result.page.read_bytes() for result in results_of(course, "03_fp_tree")]
    assert max(map(len, pages)) < 100_000
    soup = BeautifulSoup(b"".join(pages), "html.parser")
    assert {tag["src"].partition(":")[0] for tag in soup.select("[src]")} == {"data"}
    assert {tag["href"][0] for tag in soup.select("[href]")} == {"#"}
    assert soup.select("script, link, iframe") == []


def test_a_huge_answer_makes_no_huge_page():
    marks = [Mark("essay", 0, 1, answer="word " * 10**6, prose=True)]
    assert len(feedback_page(StudentResult("s1", "lesson", marks))) < 30_000


def test_names_and_notes_are_text():
    markup = "<b id=x>&amp;</b>"
    result = StudentResult("s1", "lesson", [], markup, repairs=[markup], problem=markup)
    assert text_of(feedback_page(result)).count(markup) == 3
