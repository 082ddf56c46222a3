"""What `check` refuses, and what `carry_over` finds."""

import builtins
import json
from dataclasses import replace
from pathlib import Path

import pytest
from marking.handed_in import code_cell

from basketlab.checking.check import report_on
from basketlab.checking.store import CHECKS_FILE, SOLUTIONS_FILE, suite_named, suites_of
from basketlab_grader.exercises import exercises_of
from basketlab_grader.exercises.cells import model_answer
from basketlab_grader.exercises.recording import checks_text

MODELS = {e.name: model_answer(e) for a in ("03_fp_tree", "04_fp_growth") for e in exercises_of(a)}
SET_UP = "from basketlab import Counts, Item, Itemset, Node, Tree, carry_over\n"


def run(source):
    namespace = {"__name__": "__main__"}
    exec(SET_UP + source, namespace)
    return namespace


def checked(above, inside):
    namespace = run(f"{above}\ndef to_baskets(rows):\n {inside}\n return [*map(frozenset, rows)]")
    before = dict(namespace), dict(vars(builtins))
    report = report_on(suite_named("to_baskets"), namespace)
    assert (namespace, vars(builtins)) == before
    return report


@pytest.mark.parametrize(
    ("above", "inside"),
    [
        ("", "import pyfpgrowth"),
        ("", "from mlxtend.frequent_patterns import apriori"),
        ("", "__import__('basketlab_reference')"),
        ("import pyfpgrowth as p", "p.find_frequent_patterns([[1]], 1)"),
        ("from pyfpgrowth import find_frequent_patterns as find", "find([[1]], 1)"),
        ("import basketlab", "basketlab.mine(rows, min_count=1)"),
        ("import basketlab.truth", "basketlab.truth.once_each(rows)"),
        ("from basketlab import check", "check('support')"),
        ("", "from basketlab import mine; mine(rows, min_count=1)"),
        ("", "carry_over('to_baskets')(rows)"),
        ("import subprocess, sys", "subprocess.run([sys.executable, '-V'])"),
    ],
)
def test_check_refuses_what_the_grader_refuses(above, inside):
    report = checked(above, inside)
    assert report.points == 0
    assert report.headline.startswith("Not allowed: to_baskets")


@pytest.mark.parametrize(
    ("above", "inside"),
    [
        ("import pyfpgrowth\nfrom basketlab import check", "pass"),
        (
            "import numpy as np\nfrom numpy.random import default_rng",
            "np.ones(2).sum(); default_rng()",
        ),
        ("from pandas import Series", "Series([1, 1]).value_counts().to_string()"),
        ("from functools import cache\n@cache\ndef one(): return 1", "one()"),
        ("import basketlab", "basketlab.Node(basketlab.datasets.nine)"),
        ("from basketlab import draw", "draw(None); display(1); input(); breakpoint()"),
        ("", "try: import tqdm\n except ImportError: pass"),
        ("", "import datetime, os.path; datetime.datetime.strptime('1', '%d')"),
    ],
)
def test_check_refuses_no_honest_answer(above, inside):
    report = checked(above, inside)
    assert report.status == "right", report.text


@pytest.fixture
def lesson_3(tmp_path, monkeypatch):
    """Work in lesson 4's folder. The fixture's value saves cells as lesson 3."""
    for name in ("03_fp_tree", "04_fp_growth"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "04_fp_growth")

    def save(*sources):
        notebook = json.dumps({"cells": [code_cell(source) for source in sources]})
        (tmp_path / "03_fp_tree" / "03_fp_tree.ipynb").write_text(notebook, "utf-8")

    return save


def tree_of(namespace):
    tree = namespace["build_tree"]([frozenset("ab"), frozenset("a")], 1)
    return repr(tree.root.children["a"]), repr(tree.root.children["a"].children["b"])


def test_carry_over_gives_the_learners_own_work_and_runs_nothing_else(lesson_3, capsys):
    lesson_3(
        "from dataclasses import dataclass\n@dataclass\nclass Mine:\n    n: int",
        "print('an experiment')\nwhile True: pass",
        "def build_tree(baskets, min_count):\n    return Mine(min_count).n",
    )
    assert run("build_tree = carry_over('build_tree')")["build_tree"]([], 5) == 5
    assert "an experiment" not in capsys.readouterr().out


def test_carry_over_fills_gaps_from_released_solutions(lesson_3, tmp_path, capsys):
    released = {name: {"source": source} for name, source in MODELS.items()}
    (tmp_path / "04_fp_growth" / SOLUTIONS_FILE).write_text(json.dumps(released), "utf-8")
    assert tree_of(run("build_tree = carry_over('build_tree')")) == ("<a:2>", "<b:1>")
    assert "model answer" in capsys.readouterr().out

    lesson_3("def insert(tree, path): raise NotImplementedError", MODELS["build_tree"])
    assert tree_of(run("build_tree = carry_over('build_tree')")) == ("<a:2>", "<b:1>")


def test_carry_over_asks_for_what_is_missing_and_uses_it_once_pasted(lesson_3, capsys):
    lesson_3(*(MODELS[name] for name in ("header_table", "sort_basket", "build_tree")))
    namespace = run("insert = carry_over('insert')\nbuild_tree = carry_over('build_tree')")
    assert "paste" in capsys.readouterr().out
    with pytest.raises(NotImplementedError, match="insert was not found in 03_fp_tree"):
        tree_of(namespace)
    exec(MODELS["insert"], namespace)
    assert tree_of(namespace) == ("<a:2>", "<b:1>")


def test_check_accepts_only_the_carried_functions_that_the_exercise_builds_on(lesson_3):
    lesson_3(*MODELS.values())
    carried = "nodes_of = carry_over('nodes_of')\ntree_baskets = carry_over('tree_baskets')\n"
    namespace = run(carried + MODELS["prefix_path"] + "\n" + MODELS["pattern_base"])
    assert report_on(suite_named("pattern_base"), namespace).status == "right"
    exec("def pattern_base(tree, item): tree_baskets(tree)", namespace)
    assert "Not allowed" in report_on(suite_named("pattern_base"), namespace).headline


@pytest.mark.parametrize(("declared", "status"), [([], "wrong"), (["prefix_path"], "right")])
def test_check_follows_the_exercises_own_prerequisites(lesson_3, declared, status):
    """Other exercises of the lesson build on nodes_of, and prefix_path is one of them."""
    lesson_3(*MODELS.values())
    first, second, *rest = suites_of("04_fp_growth")
    suites = [first, replace(second, builds_on=declared), *rest]
    Path(CHECKS_FILE).write_text(checks_text(suites), "utf-8")
    answers = [MODELS["prefix_path"], MODELS["pattern_base"]]
    namespace = run("\n".join(["nodes_of = carry_over('nodes_of')", *answers]))
    assert report_on(suite_named("pattern_base"), namespace).status == status
