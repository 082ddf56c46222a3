"""Right is right in any fair form, and nothing that an answer returns can upset the judge."""

import contextlib
import json
from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np
import pytest

import basketlab_reference as model
from basketlab import Node, Rule, Tree
from basketlab.checking.store import suite_named, suites_of
from basketlab.judging.calling import Outcome, call_all
from basketlab.judging.judge import judge
from basketlab_grader.exercises import assignments


def report_on(name, function):
    suite = suite_named(name)
    return judge(suite, list(call_all({name: function}, suite.calls)))


def tree_in_order(paths, header):
    tree = Tree(header)
    for items, count in paths:
        for _ in range(count):
            model.insert(tree, [item for item in header if item in items])
    return tree


def in_the_outer_order(base, min_count):
    header = model.conditional_tree(base, min_count).header
    return tree_in_order(base, dict(sorted(header.items(), reverse=True)))


def with_the_shortcut(tree, min_count, suffix=frozenset()):
    nodes = [node for item in tree.header for node in model.nodes_of(tree, item)]
    if all(len(node.children) < 2 for node in [tree.root, *nodes]):
        subsets = model.frequent_from_maximal({frozenset(tree.header): 1})
        return {suffix | s: min(tree.header[item] for item in s) for s in subsets}
    found = {}
    for item, count in tree.header.items():
        smaller = model.conditional_tree(model.pattern_base(tree, item), min_count)
        found |= {suffix | {item}: count} | with_the_shortcut(smaller, min_count, suffix | {item})
    return found


FAIR = [
    ("to_baskets", lambda rows: (set(row) for row in rows)),
    ("closure", lambda *given: {i if isinstance(i, str) else i / 1 for i in model.closure(*given)}),
    ("support_count", lambda s, bs: np.sum([s <= b for b in bs])),
    ("support", lambda s, bs: np.mean([s <= b for b in bs])),
    ("support", lambda s, bs: Fraction(model.support_count(s, bs), len(bs))),
    ("min_count_for", lambda s, n: next(c for c in range(1, n + 1) if c / n >= s)),
    ("min_count_for", lambda s, n: max(1, np.ceil(round(s * n, 9)))),
    ("join", lambda level: [set(itemset) for itemset in model.join(level)]),
    ("apriori", lambda *given: Counter(model.fp_growth(*given))),
    ("association_rules", lambda *given: {tuple(r) for r in model.association_rules(*given)}),
    ("prefix_path", lambda node: list(model.prefix_path(node))),
    ("conditional_tree", in_the_outer_order),
    ("mine_tree", with_the_shortcut),
    ("closure", lambda *given: set(model.closure(*given))),
]


@pytest.mark.parametrize(("name", "function"), FAIR)
def test_fair_forms_get_full_marks(name, function):
    report = report_on(name, function)
    assert report.status == "right", report.text


def test_a_lost_tie_costs_only_a_small_group():
    report = report_on("min_count_for", lambda s, n: max(1, int(np.ceil(s * n))))
    assert (report.mistake, report.points) == ("trusts the float product", 1.75)


def test_an_unknown_mistake_gets_a_counterexample_and_no_name():
    report = report_on(
        "apriori", lambda *given: {s: 2 * n for s, n in model.apriori(*given).items()}
    )
    assert (report.mistake, report.advice) == ("", "")
    assert "{a} should be 1; yours is 2" in report.text


def test_a_wrong_tree_is_drawn():
    report = report_on("insert", lambda tree, path, count=1: model.insert(tree, path[:1], count))
    assert "missing:" in report.text
    assert "<img" in report.picture or "<svg" in report.picture


def test_the_learners_text_stays_text():
    report = report_on("closure", lambda *_: {"<script>"})
    assert "&lt;script&gt;" in report.html
    assert "<script>" not in report.html


@pytest.mark.parametrize(
    ("name", "example", "objection"),
    [
        ("misleading_baskets", [["tea", "jam"]] * 4 + [["tea"], ["jam"], ["jam"]], None),
        ("misleading_baskets", [{"tea", "jam"}], "not below 1"),
        ("misleading_baskets", [{"tea", "jam"}, {"tea"}, {"jam"}], "below 0.75"),
        ("misleading_baskets", [], "no basket holds"),
        ("prunable_level", [{1, 2}, {1, 3}, {1, 4}, {3, 4}], None),
        ("prunable_level", [{"a", "b"}, {"a", "c"}], "keeps none"),
        ("prunable_level", [{"a"}, {"b"}], "removes none"),
        ("prunable_level", [{"a", "b"}, {"b", "c"}], "join of this level is empty"),
        ("prunable_level", [{"a", "b"}, {"c"}], "one size"),
        ("smaller_tree", ([{1}, {1}, {1}, {1, 2, 3}, {2, 3}], [3, 2, 1]), None),
        ("smaller_tree", ([{1, 2}, {1, 3}, {2}, {3}], [2, 3, 1]), "gives 4 nodes"),
        ("smaller_tree", ([{"a", "b"}, {"a"}], ["a"]), "each item"),
        ("branching_baskets", [*map(set, ["abz", "az", "bz", "ab", "ab"])], None),
        ("branching_baskets", [*map(set, ["abz", "abz", "az", "ab", "ab"])], "single path"),
        ("branching_baskets", [*map(set, ["az", "az", "bz", "bz"])], "last in the header"),
        ("same_maximal", ([{1, 2}] * 2, [{1, 2}, {1, 2}, {2}]), None),
        ("same_maximal", ([{1, 2}] * 2, [{1, 2}] * 3), "maximal itemsets differ"),
        ("same_maximal", ([], []), "same count in both"),
    ],
)
def test_examples_are_judged_by_their_property(name, example, objection):
    report = report_on(name, lambda: example)
    assert report.status == ("wrong" if objection else "right")
    assert (objection or "Right") in report.headline


def junk(random, depth=3):
    atoms = [None, True, -1, 0, 2, 10**400, 0.5, float("nan"), float("inf"), "", "a", "\ud800", int]
    if depth == 0 or random.random() < 0.2:
        return random.choice(atoms)
    a, b = junk(random, depth - 1), junk(random, depth - 1)
    tree = model.build_tree([frozenset("ab"), frozenset("a"), frozenset("b")], 1)
    node = tree.first[random.choice("ab")]
    field = random.choice(["item", "count", "parent", "children", "link"])
    setattr(node, field, random.choice([a, node, tree.root, {"a": node}, Node(a)]))
    choices = [[a, b], (a, b), [], tree, tree, [node], {frozenset("a"): a}, [Rule(a, b, a, b, a)]]
    with contextlib.suppress(TypeError):
        choices += [{a: b}, {a, b}, [frozenset({a, b})], [([a], b)]]
    return random.choice(choices)


@pytest.mark.parametrize("assignment", assignments())
def test_no_result_upsets_the_judge(assignment):
    random = Random(assignment)
    for suite in suites_of(assignment):
        forged = [Outcome("returned", text) for text in ("", "[", '[{"node":5},[]]', "[null,[]]")]
        for outcome in forged:
            assert judge(suite, [outcome] * 99).points == 0
        for _ in range(40):
            result = junk(random)
            namespace = dict.fromkeys(suite.variables, result) or {
                suite.name: lambda *_, r=result: r
            }
            report = judge(suite, [next(call_all(namespace, suite.calls))] * 99)
            # Work by hand earns marks piece by piece, and junk may hit on a piece.
            assert report.status != "right" if suite.variables else report.points == 0
            json.dumps(report.to_json()), report.html.encode()
