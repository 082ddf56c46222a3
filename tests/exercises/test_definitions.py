"""What must hold of every exercise that asks for a function."""

import subprocess
import sys
from dataclasses import replace
from functools import cache

import nbformat
import pytest

from basketlab import Rule
from basketlab.checking.store import RECORDED, suite_named
from basketlab.errors import BasketlabError
from basketlab.judging.calling import call_all
from basketlab.judging.judge import judge
from basketlab.judging.plain import unpack
from basketlab.questions import QUESTIONS
from basketlab_grader.exercises import Cases, Exercise, assignments, exercises_of, sync
from basketlab_grader.exercises.recording import suite_of
from basketlab_grader.exercises.sync import MASTERS, synced
from basketlab_grader.simulation import other_ways

EXERCISES = {e.name: e for a in assignments() for e in exercises_of(a) if not e.variables}
WITH_INPUTS = [name for name, e in EXERCISES.items() if e.comparison.shows_results]


@cache
def grading_suite(name, seed="secret"):
    return suite_of(EXERCISES[name], "", seed)


def report_on(suite, function):
    return judge(suite, list(call_all({suite.name: function}, suite.calls)))


def without_large_cases(suite):
    """A wrong variant need not finish the large cases, and nothing here would stop it."""
    small = sum(not case.large for case in suite.cases)
    mistakes = [replace(m, signatures=m.signatures[:small]) for m in suite.mistakes]
    return replace(suite, cases=suite.cases[:small], mistakes=mistakes)


def assert_mistakes_are_named(suite):
    suite = without_large_cases(suite)
    mistakes = EXERCISES[suite.name].mistakes
    assert [report_on(suite, m.variant).mistake for m in mistakes] == [m.name for m in mistakes]


@pytest.mark.parametrize("name", EXERCISES)
def test_right_answers_get_full_marks_and_no_diagnosis(name):
    styles = [EXERCISES[name].reference, *filter(None, [getattr(other_ways, name, None)])]
    for suite in (suite_named(name), grading_suite(name)):
        for style in styles:
            report = report_on(suite, style)
            assert (report.points, report.mistake) == (EXERCISES[name].points, "")


@pytest.mark.parametrize("name", WITH_INPUTS)
def test_every_known_mistake_is_named(name):
    assert_mistakes_are_named(suite_named(name))
    assert_mistakes_are_named(grading_suite(name))


@pytest.mark.parametrize("name", WITH_INPUTS)
def test_the_fixed_cases_alone_name_every_mistake(name):
    """These are in `check` and in grading, so no seed can make the two disagree."""
    fixed = [replace(group, draw=None) for group in EXERCISES[name].cases if group.fixed]
    assert_mistakes_are_named(suite_of(replace(EXERCISES[name], cases=fixed), "", ""))


@pytest.mark.thorough
@pytest.mark.parametrize("name", WITH_INPUTS)
def test_over_200_seeds(name):
    for seed in range(200):
        suite = suite_of(EXERCISES[name], "", str(seed))
        assert_mistakes_are_named(suite)
        assert (
            report_on(suite, getattr(other_ways, name, EXERCISES[name].reference)).status == "right"
        )


@pytest.mark.parametrize("name", WITH_INPUTS)
def test_constant_and_empty_results_earn_nothing(name):
    suite = grading_suite(name)
    public = [unpack(case.expected) for case in suite_named(name).cases]
    for constant in [None, 0, 1, 0.5, True, [], {}, set(), (), *public]:
        assert report_on(suite, lambda *_, result=constant: result).points == 0, constant


@pytest.mark.parametrize("name", EXERCISES)
def test_each_has_hints_and_reasoning(name):
    assert len(EXERCISES[name].hints) in (2, 3)
    assert EXERCISES[name].reasoning


def test_an_instructors_ranking_of_rules_keeps_its_order():
    def by_lift(rules):
        return sorted(rules, key=lambda rule: -rule.lift)

    rules = [Rule(frozenset(x), frozenset("z"), 0.1, 0.5, lift) for x, lift in [("a", 1), ("b", 2)]]
    suite = suite_of(Exercise(by_lift, 1, [Cases("two rules", fixed=[(rules,)])]), "", "")
    assert report_on(suite, lambda given: given[::-1]).points == 1
    assert report_on(suite, list).points == 0


@pytest.mark.parametrize("cases", [[], [Cases("a", fixed=[([],)], weight=0)], [Cases("a")]])
def test_an_exercise_with_nothing_to_mark_is_refused(cases):
    with pytest.raises(BasketlabError, match="to_baskets"):
        suite_of(replace(EXERCISES["to_baskets"], cases=cases), "", "")


def test_recorded_cases_follow_the_definitions_under_any_hash_seed(monkeypatch):
    script = (
        "from basketlab_grader.exercises import assignments, exercises_of, recording as r\n"
        "for a in assignments():\n"
        "    print(end=r.checks_text(r.suite_of(e, a, r.CHECK_SEED) for e in exercises_of(a)))"
    )
    monkeypatch.setenv("PYTHONHASHSEED", "random")
    fresh = subprocess.check_output([sys.executable, "-c", script], text=True)
    recorded = "".join((RECORDED / f"{a}.json").read_text("utf-8") for a in assignments())
    pairs = zip(fresh.splitlines(), recorded.splitlines(), strict=True)
    assert [new[:40] for new, old in pairs if new != old] == [], "run exercises.sync"


@pytest.mark.parametrize("assignment", assignments())
def test_masters_follow_the_definitions(assignment):
    master = nbformat.read(MASTERS / assignment / f"{assignment}.ipynb", 4)
    exercises = exercises_of(assignment)
    assert synced(master, assignment, exercises) == master, "run exercises.sync"
    checks = [cell.id for cell in master.cells if cell.id.startswith("check_")]
    assert checks == [f"check_{exercise.name}" for exercise in exercises]
    asked = [
        key for key in QUESTIONS for cell in master.cells if f'predict("{key}")' in cell.source
    ]
    assert len(asked) >= 3


def test_sync_mends_a_master_and_its_recorded_cases(tmp_path, monkeypatch):
    lesson, notebook = "01_measures", "01_measures/01_measures.ipynb"
    master = (MASTERS / notebook).read_text("utf-8")
    drifted = master.replace("[frozenset(row) for row in rows]", "rows")
    assert drifted != master
    (tmp_path / lesson).mkdir()
    (tmp_path / notebook).write_text(drifted, "utf-8")
    monkeypatch.setattr(sync, "MASTERS", tmp_path)
    monkeypatch.setattr(sync, "RECORDED", tmp_path)
    sync.sync(lesson)
    assert nbformat.read(tmp_path / notebook, 4) == nbformat.reads(master, 4)
    assert (tmp_path / f"{lesson}.json").read_bytes() == (RECORDED / f"{lesson}.json").read_bytes()
