"""Lesson 6's exercises: the model answers against typed results, and other right answers."""

from collections import defaultdict
from fractions import Fraction

import pandas as pd
import pytest

from basketlab import Rule
from basketlab.judging.calling import call_all
from basketlab.judging.judge import judge
from basketlab_grader.exercises import exercises_of
from basketlab_grader.exercises.recording import suite_of
from basketlab_reference import real_baskets as model

EXERCISES = {exercise.name: exercise for exercise in exercises_of("06_real_baskets")}
TEA, JAM, BUN, FIG = (frozenset({item}) for item in ["tea", "jam", "bun", "fig"])


def report(name, answer, seed="check"):
    suite = suite_of(EXERCISES[name], "06_real_baskets", seed)
    return judge(suite, list(call_all({name: answer}, suite.calls)))


def test_the_examples_in_the_statements():
    lines = [(1, "tea", 2), (2, "bun", 1), (1, "jam", 1), (2, None, 1), (3, "tea", -1)]
    assert model.group_orders(lines) == {1: TEA | JAM, 2: BUN}
    assert model.counts_from_supports({TEA: 0.6, TEA | JAM: 0.4}, 5) == {TEA: 3, TEA | JAM: 2}
    ours, theirs = {TEA: 3, JAM: 2, TEA | JAM: 2}, {("tea",): 4, ("tea", "jam"): 2}
    assert model.disagreements(ours, theirs) == {TEA: (3, 4), JAM: (2, 0)}
    rules = [
        Rule(x, JAM, 0.1, c, 2 * c) for x, c in [(TEA, 0.6), (TEA | BUN, 0.5), (TEA | FIG, 0.9)]
    ]
    assert model.drop_redundant(rules) == [rules[0], rules[2]]
    assert model.retest(rules[:1], [TEA | JAM, TEA, BUN, BUN]) == [(TEA, JAM, 0.25, 0.5, 2)]
    rules = [
        Rule(x, y, 0.1, c, 1) for x, y, c in [(TEA, JAM, 0.6), (TEA, BUN, 0.9), (BUN, FIG, 0.7)]
    ]
    assert model.recommend(TEA | BUN, rules, 3) == ["fig", "jam"]


def group_with_pandas(lines):
    frame = pd.DataFrame(lines, columns=["order", "item", "quantity"], dtype=object).dropna()
    return frame[frame.quantity > 0].groupby("order")["item"].apply(set).to_dict()


def differ_by_pairs(ours, theirs):
    theirs = {frozenset(key): count for key, count in theirs.items()}
    return {key: [ours.get(key, 0), theirs.get(key, 0)] for key, _ in ours.items() ^ theirs.items()}


def drop_by_lift(rules):
    kept = defaultdict(list)
    for rule in sorted(rules, key=lambda rule: len(rule.antecedent)):
        simpler = [r.lift for r in kept[rule.consequent] if r.antecedent < rule.antecedent]
        if rule.lift > max(simpler, default=-1):
            kept[rule.consequent].append(rule)
            yield rule


def retest_with_fractions(rules, baskets):
    for rule in rules:
        x, y = ({n for n, b in enumerate(baskets) if b.issuperset(side)} for side in rule[:2])
        if x and y:
            n, both = len(baskets), Fraction(len(x & y))
            yield (*rule[:2], both / n, both / len(x), both * n / len(x) / len(y))


def recommend_by_sorting(basket, rules, k):
    offers = [(-r.confidence, i) for r in rules if not r.antecedent - basket for i in r.consequent]
    return tuple(dict.fromkeys(item for _, item in sorted(offers) if item not in basket))[:k]


@pytest.mark.parametrize("seed", ["check", "a", "b"])
@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("group_orders", group_with_pandas),
        ("counts_from_supports", lambda s, n: {key: (s[key] * n + 0.5) // 1 for key in s}),
        ("disagreements", differ_by_pairs),
        ("drop_redundant", drop_by_lift),
        ("fragile_baskets", lambda: [["tea", "jam", "x"], ["jam"], *[["tea"]] * 2, *[[]] * 99]),
        ("retest", retest_with_fractions),
        ("recommend", recommend_by_sorting),
    ],
)
def test_a_right_answer_in_another_style_earns_full_marks(name, answer, seed):
    assert report(name, answer, seed).status == "right"


@pytest.mark.parametrize("name", EXERCISES)
def test_each_known_mistake_is_named(name):
    for seed in ["check", "a"]:
        for mistake in EXERCISES[name].mistakes:
            assert report(name, mistake.variant, seed).mistake == mistake.name


@pytest.mark.parametrize("name", EXERCISES)
def test_doing_nothing_earns_nothing(name):
    answers = [lambda *_, v=v: v for v in (None, 0, [], {}, set(), ["jam"], [{"tea", "jam"}])]
    for answer in [*answers, lambda *arguments: arguments[0]]:
        assert report(name, answer).points == 0


@pytest.mark.parametrize(("others", "status"), [(36, "wrong"), (37, "right")])
def test_a_lift_of_exactly_ten_is_enough(others, status):
    baskets = [TEA | JAM, TEA, JAM, *[BUN] * others]
    assert report("fragile_baskets", lambda: baskets).status == status
