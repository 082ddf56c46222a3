"""`check` as a learner meets it: cells run in an IPython shell."""

import json
import re
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from basketlab.checking.store import CHECKS_FILE, SOLUTIONS_FILE, suite_named
from basketlab.datasets import friends
from basketlab.explorers.stopwatch import measure
from basketlab_grader.exercises import assignments, exercises_of
from basketlab_grader.exercises.cells import answer_cell, model_answer
from basketlab_grader.exercises.recording import checks_text

EXERCISES = {e.name: e for a in assignments()[:5] for e in exercises_of(a)}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs cells, and gives what the last one showed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))

    def run(*cells):
        for cell in cells:
            capsys.readouterr()
            run.result = shell.run_cell(cell, store_history=True)
        return capsys.readouterr().out

    run(
        "from basketlab import Counts, Item, Itemset, Node, Rule, Tree, check, hint, "
        "solution, summary"
    )
    yield run
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


def models(*names):
    return "\n\n".join(model_answer(EXERCISES[name]) for name in names)


def shorten_limit(name):
    """Through the file that an instructor's release puts beside a notebook."""
    Path(CHECKS_FILE).write_text(checks_text([replace(suite_named(name), seconds=0.3)]), "utf-8")


def test_not_attempted_wrong_and_right(run):
    assert run('check("support_count")').startswith("Not attempted: support_count is not defined")
    stub = re.sub(
        "(?s)# BEGIN.*", "raise NotImplementedError", answer_cell(EXERCISES["lift"]).source
    )
    assert run(stub, 'check("lift")').startswith("Not attempted")
    shown = run(
        "def support_count(s, bs): return sum(bool(s & b) for b in bs)", "check(support_count)"
    )
    assert re.search(r"yours: +2\n +right: +1", shown)
    assert "lacks jam" in shown
    assert "ANY of the items" in shown
    assert run(models("support_count"), 'check("support_count")').startswith("Right")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("print(len(baskets))", "only `return` hands it"),
        ("pass", "ends without a `return`"),
        ("return [frozenset({i}) for b in baskets for i in b]", "where a dict from itemsets"),
        ("return {(i,): 1 for b in baskets for i in b}", "the tuple"),
        ("return {i: 1 for b in baskets for i in b}", "An item is not an itemset"),
        ("return {frozenset(i): n for (i,), n in right(baskets, m).items()}", "An item is not"),
        ("return {{i}: 1 for b in baskets for i in b}", "cannot change"),
        ("found = right(baskets, m); baskets.clear(); return found", "changes an argument"),
        ("seen.update(right(baskets, m)); return seen", "calls that came before"),
        ("seen.update(right(baskets, m)); return dict(seen)", "calls that came before"),
        ("return frequent_items(baskets, m)", "never reach a case that ends them"),
        ("return baskets[99]", "in frequent_items, line 2: return baskets[99]"),
        ("return support(baskets)", "Each notebook starts empty"),
        ("right = right(baskets, m)", "give the variable another name"),
        ("return m(baskets)", "now holds a value"),
        ("{}.add(m)", "An empty set is `set()`"),
        ("frozenset().add(m)", "make new ones"),
        ("found = [].sort(); found.append(m)", "`x = x.sort()`"),
        ("return {frozenset({1}): 1}[(1,)]", "That key is a tuple"),
        ("s = {1}; [s.add(n + 1) for n in s]", "Put what you keep in a new one"),
        ("return [k for k, v in {frozenset({1}): 1}]", "table.items()"),
        ("return [c.item for c in {'tea': 1}]", "node.children.values()"),
        ("Rule(1, 2, 3, 4, 5).lift = 1", "A `Rule` cannot change"),
        ("exit()", "SystemExit"),
        ("import mlxtend", "Not allowed"),
        ("return iter(int, 1)", "far too large"),
    ],
)
def test_slips_get_their_own_sentence(run, body, said):
    right = models("frequent_items").replace("frequent_items", "right")
    answer = f"def frequent_items(baskets, m, seen={{}}):\n    {body}"
    shown = run(right, answer, 'check("frequent_items")')
    assert said in shown
    assert "calling.py" not in shown


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while True:\n        try:\n            while True: pass\n        except: pass",
    ],
)
def test_an_endless_loop_leaves_the_kernel_usable(run, loop):
    shorten_limit("lift")
    assert "still running after 0.3 s" in run(f"def lift(*_):\n    {loop}", 'check("lift")')
    assert run(models("to_baskets"), 'check("to_baskets")').startswith("Right")


@pytest.mark.parametrize(
    ("name", "sources"),
    [("apriori", "[set().union(*baskets)]"), ("fp_growth", "baskets")],
)
def test_brute_force_misses_full_marks(run, name, sources):
    answer = f"""
from itertools import combinations
def {name}(baskets, min_count):
    found = {{}}
    for items in {sources}:
        for size in range(1, len(items) + 1):
            for itemset in map(frozenset, combinations(items, size)):
                if (count := sum(itemset <= basket for basket in baskets)) >= min_count:
                    found[itemset] = count
    return found"""
    shorten_limit(name)
    assert "trying combinations of items never would" in run(answer, f'check("{name}")')


def test_a_fault_in_an_earlier_exercise_is_traced_there(run):
    faulty = "def support_count(itemset, baskets): return baskets.count(itemset) + 1"
    shown = run(faulty, models("support", "confidence", "lift"), 'check("lift")')
    assert 'Run check("support_count")' in shown
    assert "relies on" not in run("def lift(x, y, baskets): return 7", 'check("lift")')


@pytest.mark.parametrize("carried_is_right", [True, False])
def test_a_carried_function_is_blamed_only_if_it_is_wrong(run, carried_is_right):
    faulty = "def nodes_of(tree, item): return [tree.first[item]]"
    aliased = models("nodes_of").replace("nodes_of", "walk") + "\nnodes_of = lambda *a: walk(*a)"
    save_lesson("03_fp_tree.ipynb", aliased if carried_is_right else faulty)
    shown = run(
        'from basketlab import carry_over\nnodes_of = carry_over("nodes_of")',
        models("prefix_path", "pattern_base").replace("node.count", "1"),
        'check("pattern_base")',
    )
    assert ("Your paths all count 1" if carried_is_right else "03_fp_tree.ipynb. Then") in shown


def save_lesson(name, source):
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), name)


def test_a_faulty_helper_does_not_hide_an_answers_own_slip(run):
    faulty = "def support_count(itemset, baskets): return 1"
    forgetful = "def support(itemset, baskets): support_count(itemset, baskets) / len(baskets)"
    shown = run(faulty, forgetful, 'check("support")')
    assert 'Run check("support_count")' in shown
    assert "ends without a `return`" in shown


def test_carry_over_says_when_what_it_fetches_is_wrong(run, tmp_path):
    fetch = 'from basketlab import carry_over\nnodes_of = carry_over("nodes_of")'
    save_lesson("03_fp_tree.ipynb", models("nodes_of"))
    assert run(fetch) == ""
    save_lesson("03_fp_tree.ipynb", "def nodes_of(tree, item): return []")
    assert run(fetch).startswith("Your nodes_of does not pass its check yet. Mend it in")
    released = {"nodes_of": {"source": models("nodes_of"), "reasoning": ""}}
    (tmp_path / SOLUTIONS_FILE).write_text(json.dumps(released))
    assert 'solution("nodes_of")' in run(fetch)


def test_carry_over_names_the_helper_that_spoils_a_function(run):
    right = models("header_table", "insert", "build_tree")
    save_lesson(
        "03_fp_tree-Copy1.ipynb", f"{right}\ndef sort_basket(b, h): return sorted(b & {{*h}})"
    )
    shown = run('from basketlab import carry_over\ncarry_over("build_tree");')
    assert re.search("Your sort_basket, which it builds on, fails. Mend it in .*Copy1", shown)


def test_an_earlier_fault_that_has_been_replaced_is_not_blamed(run):
    save_lesson("03_fp_tree.ipynb", "def nodes_of(tree, item): return []")
    own = models("nodes_of", "prefix_path", "pattern_base").replace("node.count", "1")
    save_lesson("04_fp_growth.ipynb", own)
    shown = run('from basketlab import carry_over\ncarry_over("pattern_base");')
    assert "04_fp_growth.ipynb" in shown
    assert "nodes_of" not in shown


def test_a_dataclass_comes_along_from_a_notebook_that_carries_over_too(run):
    save_lesson("03_fp_tree.ipynb", models("nodes_of"))
    answer = """
from dataclasses import dataclass
from basketlab import carry_over
nodes_of = carry_over("nodes_of")
@dataclass
class Walk:
    item: str
def pattern_base(tree, item):
    return [(prefix_path(node), node.count) for node in nodes_of(tree, Walk(item).item)]"""
    save_lesson("04_fp_growth.ipynb", models("prefix_path") + answer)
    assert run('from basketlab import carry_over\nfetched = carry_over("pattern_base")') == ""


def test_an_answer_that_waits_for_a_carried_function_has_been_attempted(run):
    fetch = 'from basketlab import carry_over\nnodes_of = carry_over("nodes_of")'
    shown = run(fetch, models("prefix_path", "pattern_base"), 'check("pattern_base")')
    assert shown.startswith("Not yet")
    assert "nodes_of was not found in 03_fp_tree" in shown


def test_a_stub_line_that_was_left_in_is_named(run):
    answer = "def to_baskets(rows):\n    out = []\n    raise NotImplementedError()\n    return out"
    assert "Delete the line `raise NotImplementedError()`" in run(answer, "check(to_baskets)")


def test_a_typo_that_finds_a_variable_of_the_notebook_is_named(run):
    answer = "def support_count(itemset, baskets): return sum(itemset <= basket for b in baskets)"
    assert "uses `basket`, which is not" in run('basket = {"tea"}', answer, "check(support_count)")


def test_the_lessons_own_tree_is_named_when_an_answer_makes_none(run):
    answer = models("header_table", "sort_basket", "insert", "build_tree")
    forgetful = answer.replace("tree = Tree(header_table(baskets, min_count))", "pass")
    assert "uses `tree`, which" in run("tree = Tree({'tea': 1})", forgetful, "check(build_tree)")


def test_an_example_without_its_second_half_is_told_so(run):
    shown = run('def smaller_tree(): return [{"a", "b"}, {"a"}]', "check(smaller_tree)")
    assert "one list of baskets where a pair (baskets, order)" in shown


def test_the_race_sees_the_candidates_of_a_carried_apriori(run):
    parts = models("frequent_items", "join", "prune", "count_candidates", "apriori")
    save_lesson("02_apriori.ipynb", parts)
    run('from basketlab import carry_over\ncarry_over("apriori")')
    assert measure("apriori", run.result.result, friends, 3, 60).candidates == 7


@pytest.mark.parametrize("name", ["insert", "prefix_path", "pattern_base", "join", "mine_tree"])
def test_the_call_that_is_shown_can_be_pasted(run, name):
    shown = run(
        f"def {name}(*arguments):\n    calls.append(arguments)", "calls = []", f"check({name})"
    )
    call = re.sub("(?m)^    ", "", shown.split("\n\n")[1])
    run("tried, calls = calls, []", call)
    assert run.result.success
    run("from basketlab.judging.plain import pack", "pack(calls[0]) in map(pack, tried)")
    assert run.result.result is True


def test_an_older_definition_is_noticed(run, tmp_path, monkeypatch):
    old = "def to_baskets(rows):\n    return rows"
    assert "an older one is live" in run(old, old + " +", 'check("to_baskets")')

    run(old)
    cell = {"cell_type": "code", "source": old, "execution_count": run.result.execution_count}
    monkeypatch.setenv("JPY_SESSION_NAME", "lessons/work.ipynb")
    for source, stale in [(old, False), (models("to_baskets"), True)]:
        (tmp_path / "work.ipynb").write_text(json.dumps({"cells": [cell | {"source": source}]}))
        assert ("is not the one that ran" in run('check("to_baskets")')) == stale


def test_nbgrader_gets_the_points_as_the_cell_value(run, monkeypatch):
    run(models("support_count"), 'check("support_count")')
    assert run.result.result is None
    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")
    run('check("support_count")')
    assert repr(run.result.result) == "2.0"


def test_hints_come_one_at_a_time(run):
    assert "Hint 2" not in run('hint("join")')
    assert "Hint 3 of 3" in run('hint("join")', 'hint("join")', 'hint("join")')
    assert 'Did you mean "join"?' in run('hint("jion")')


def test_a_solution_shows_only_once_released(run, tmp_path):
    assert "has not been released" in run('solution("join")')
    released = {"join": {"source": "def join(level): ...", "reasoning": "Because."}}
    (tmp_path / SOLUTIONS_FILE).write_text(json.dumps(released))
    assert "def join(level): ...\n```\n\nBecause." in run('solution("join")')
    (tmp_path / SOLUTIONS_FILE).write_text(json.dumps(released)[:20])
    run('solution("join")')
    assert str(run.result.error_in_exec).endswith("is damaged. Replace it with a fresh copy.")


def test_summary(run):
    shown = run(models("to_baskets"), "def lift(*_): return 1", 'summary("01_measures")')
    assert shown.startswith("1 of 7 exercises pass")
    assert re.search("lift +✗ not yet", shown)
    assert re.search("confidence +– its cell has not been run", shown)


def test_a_tree_that_branches_in_the_main_order_counts_as_branching(run):
    # The header is a:6 b:4 z:3, so z's paths are a b, a b and b.
    answer = 'def branching_baskets(): return [set(s) for s in "abz abz bz a a a a b".split()]'
    assert run(answer, "check(branching_baskets)").startswith("Right")
