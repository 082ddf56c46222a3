"""What each explorer shows: the syllabus's figures, and agreement with the model answers."""

import re
import sys
from html import unescape
from random import Random
from types import ModuleType

import pytest

import basketlab_reference as reference
from basketlab import explorers
from basketlab.datasets import breakfast, friends, letters, picnic
from basketlab.errors import BasketlabError
from basketlab.explorers.apriori import apriori_steps
from basketlab.explorers.basket_text import as_text, from_text
from basketlab.explorers.closed import closed_scene
from basketlab.explorers.example import Example
from basketlab.explorers.fp_growth import growth_steps
from basketlab.explorers.fp_tree import tree_steps
from basketlab.explorers.measures import measures_scene
from basketlab.explorers.prediction import lettered
from basketlab.explorers.racing import Track, race_scene, run_track, tracks
from basketlab.explorers.rules import rules_scene
from basketlab.questions import QUESTIONS

EXPLORERS = [getattr(explorers, name) for name in explorers.__all__ if "explore_" in name]
MINERS = {"apriori": reference.apriori, "fp_growth": reference.fp_growth}


@pytest.fixture
def notebook(monkeypatch):
    """The variables of a notebook in which every exercise is right."""
    main = ModuleType("__main__")
    vars(main).update({name: getattr(reference, name) for name in reference.__all__})
    monkeypatch.setitem(sys.modules, "__main__", main)
    return vars(main)


def told(steps):
    return [repr(step()) for step in steps]


def table_rows(scene):
    rows = re.findall("<tr.*?</tr>", scene._repr_html_())
    cells = (re.findall("<td.*?</td>", row) for row in rows)
    return [[re.sub(r"\s", "", unescape(re.sub("<.*?>", "", c))) for c in row] for row in cells]


def with_yours(example):
    """Every scene of every explorer, run on the notebook's functions."""
    x, y = (frozenset({item}) for item in example.items[:2])
    steps = [
        *apriori_steps(example, sorted(example.items), True),
        *tree_steps(example, example.items, True),
        *growth_steps(example, True),
        lambda: measures_scene(example, x, y, True),
        lambda: closed_scene(example, True),
        lambda: rules_scene(example, 0.5, True),
    ]
    return (unescape(step()._repr_html_()) for step in steps)


def test_measures_of_a_confident_rule_that_is_below_chance():
    said = repr(
        measures_scene(Example(friends), frozenset({"Indian"}), frozenset({"Mediterranean"}))
    )
    assert "X and Y 4, X only 2, Y only 3, neither 1." in said
    assert "confidence 4/6 = 0.67; support of Y 7/10 = 0.70; lift 0.95." in said
    assert "less often than" in said


def test_a_rule_whose_left_side_never_occurs_is_undefined():
    scene = measures_scene(
        Example(friends), frozenset({"Indian", "Arabic"}), frozenset({"Oriental"})
    )
    assert "confidence undefined" in repr(scene) and "No basket holds X" in scene.caption


def test_the_order_changes_aprioris_candidates_and_not_its_result():
    by_count, by_name = (
        told(apriori_steps(Example(friends), order))
        for order in ([*friends.order, "FastFood"], sorted([*friends.order, "FastFood"]))
    )
    doomed = (
        "{Mediterranean, Indian, Arabic} cannot be frequent, because its subset {Indian, Arabic}"
    )
    assert any(doomed in scene for scene in by_count)
    assert not any("pruned" in scene for scene in by_name)
    for scenes in (by_count, by_name):
        assert "found 9 frequent itemsets in 3 scans, and counted 12 of the 31" in scenes[-1]


def test_the_tree_grows_basket_by_basket():
    scenes = told(tree_steps(Example(letters), list("fcabmp")))
    assert "root (f:1 (c:1 (a:1 (m:1 (p:1)))))" in scenes[0]
    assert "already has f – c – a: add 1 along it. Then add b – m" in scenes[1]
    assert "has 11 nodes. They stand for 20 occurrences" in scenes[5]
    assert "14 nodes (11 by falling count)" in told(tree_steps(Example(letters), list("pmbacf")))[5]
    assert len(explorers.growth_of_tree(letters).parts) == 5


def test_fp_growth_fills_the_textbook_table():
    steps = growth_steps(Example(letters))
    assert table_rows(steps[-1]())[1:] == [
        ["p", "fcam:2,cb:1", "c:3", "p:3,cp:3"],
        ["m", "fca:2,fcab:1", "f:3–c:3–a:3", "m:3,am:3,cam:3,fcam:3,fam:3,cm:3,fcm:3,fm:3"],
        ["b", "fca:1,f:1,c:1", "empty", "b:3"],
        ["a", "fc:3", "f:3–c:3", "a:3,ca:3,fca:3,fa:3"],
        ["c", "f:3", "f:3", "c:4,fc:3"],
        ["f", "empty", "empty", "f:4"],
    ]
    assert table_rows(steps[0]())[-1] == ["▸p", "fcam:2,cb:1", "c:3", "p:3"]
    assert "branches" in growth_steps(Example(picnic))[0]().caption


@pytest.mark.parametrize(
    ("data", "sizes"), [(friends, (9, 7, 2)), (letters, (18, 5, 3)), (breakfast, (11, 5, 3))]
)
def test_the_three_sizes(data, sizes):
    assert closed_scene(Example(data)).heading == "{} frequent, {} closed, {} maximal.".format(
        *sizes
    )


def test_a_rule_exactly_at_the_threshold_counts():
    headings = [rules_scene(Example(friends), least).heading for least in (0.7, 0.75, 0.8)]
    assert headings == ["5 rules.", "5 rules.", "4 rules."]


@pytest.mark.parametrize("seed", range(16))
def test_the_explorers_and_the_model_answers_agree_on_random_baskets(notebook, seed):
    chance = Random(seed)
    items = range(7, 13) if seed % 2 else "abcdef"
    baskets = [set(chance.sample(items, chance.randint(0, 5))) for _ in range(9)]
    pages = "".join(with_yours(Example(baskets, 1 + seed % 4)))
    assert "✓ Your fp_growth" in pages
    assert not re.search("✗ Your|✗</td>", pages)


@pytest.mark.parametrize(
    ("name", "wrong", "said"),
    [
        ("confidence", lambda x, y, b: reference.confidence(y, x, b), "0.6667 ✗"),
        ("join", lambda level: {a | b for a in level for b in level}, "your join gives this, but"),
        ("prune", lambda candidates, level: set(), "missing from what your prune gives"),
        ("count_candidates", lambda c, b: dict.fromkeys(c, 1), "gives a count of 1"),
        ("sort_basket", lambda basket, header: sorted(basket), "✗ Your sort_basket"),
        ("insert", lambda tree, path: reference.insert(tree, path, 2), "the count should be 1"),
        ("build_tree", lambda b, n: reference.build_tree(b[1:], n), "✗ Your build_tree"),
        ("pattern_base", lambda tree, item: [], "The right one"),
        ("conditional_tree", lambda b, n: reference.conditional_tree(b, 1), "no such node"),
        ("fp_growth", reference.frequent_items, "missing from what your fp_growth"),
        ("maximal_itemsets", reference.closed_itemsets, "your maximal_itemsets gives this"),
        ("association_rules", lambda *_: [], "It misses"),
    ],
)
def test_a_wrong_function_is_shown_up(notebook, name, wrong, said):
    notebook[name] = wrong
    assert any(
        said in page
        for page in with_yours(Example(friends if name != "conditional_tree" else letters))
    )


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (None, "Your closed_itemsets is not defined yet"),
        ("raise NotImplementedError()", "Your closed_itemsets is not written yet"),
        ("return 1 / 0", "Your closed_itemsets raised ZeroDivisionError: division by zero."),
        ("return closed_itemsets(frequent)", "Your closed_itemsets raised RecursionError"),
        ("print(frequent)", "Your closed_itemsets returned None, which is not"),
        ("while True: pass", "Your closed_itemsets was still running after 0.2 s"),
    ],
)
def test_a_function_that_cannot_run_costs_one_sentence(notebook, capsys, monkeypatch, body, said):
    if body and body.startswith("while"):
        monkeypatch.setattr("basketlab.explorers.yours.SECONDS", 0.2)
    del notebook["closed_itemsets"]
    if body:
        exec(f"def closed_itemsets(frequent):\n    {body}", notebook)
    explorers.explore_closed(friends, yours=True)
    page = capsys.readouterr().out
    assert said in page and "Lattice of itemsets" in page


def test_the_learners_function_cannot_spoil_the_baskets(notebook):
    notebook["build_tree"] = lambda baskets, _: baskets.clear()
    with pytest.raises(BasketlabError):
        tree_steps(Example(letters), letters.order, True)[-1]()
    assert len(letters) == 5


def test_with_yours_shows_the_value_or_a_sentence(capsys):
    explorers.with_yours(lambda: 6 * 7)
    explorers.with_yours(eval("lambda: lift(1)", {}))
    assert capsys.readouterr().out == "42\nlift is not defined yet: run the cell that defines it.\n"


def test_grading_starts_no_widget_and_runs_no_code(monkeypatch, capsys):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    for explore in EXPLORERS:
        explore(friends, yours=True)
    explorers.race()
    explorers.with_yours(lambda: print("ran"))
    explorers.predict(next(iter(QUESTIONS)))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("explore", EXPLORERS)
def test_thin_examples_show_something(explore, capsys):
    for baskets, min_count in (([{"tea"}], 1), ([{1}, set(), {2}], 5), ([set("abcdefghij")], 1)):
        explore(baskets, min_count)
        assert "basketlab-scene" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((["tea", "jam"],), "list of sets"),
        (([],), "no items"),
        (([{1, "a"}],), "all strings or all integers"),
        (([{1}] * 61,), "up to 60 baskets"),
        (([range(11)],), "up to 10 items in one basket"),
        ((friends, 0.3), "whole number"),
    ],
)
def test_bad_input_gets_one_sentence(arguments, said):
    with pytest.raises(BasketlabError, match=said):
        explorers.explore_apriori(*arguments)


@pytest.mark.parametrize(
    "text",
    [
        "tea, jam\nbun",
        "Ann: tea,jam\r\n\r\nAnn: bun,\n",
        "tea jam\nbun",
        "tea; jam\n bun ",
        "tea\tjam\nbun",
        '{"tea", "jam"},\n{"bun"}',
    ],
)
def test_baskets_are_read_as_people_type_them(text):
    assert from_text(text, friends) == [{"tea", "jam"}, {"bun"}]


def test_a_name_with_a_space_stays_whole_on_a_line_of_its_own():
    assert from_text("tea, ice cream\nice cream", friends) == [{"tea", "ice cream"}, {"ice cream"}]


@pytest.mark.parametrize("data", [friends, breakfast, [{10, 2}, set()], [{"Ice cream"}], [{"07"}]])
def test_the_editor_gives_back_the_baskets_that_it_shows(data):
    baskets = Example(data).baskets
    assert from_text(as_text(baskets), baskets) == data


def test_every_question_explains_each_choice_and_no_letter_is_always_right():
    right = set()
    for question in QUESTIONS.values():
        assert question.wrong and all(question.wrong.values()) and question.because
        assert sorted(lettered(question).values()) == sorted({question.right, *question.wrong})
        right |= {key for key, choice in lettered(question).items() if choice == question.right}
    assert len(right) > 1


def test_the_race_counts_what_the_functions_really_do():
    results = run_track(Track("", friends, [3]), MINERS, 60, tuple)
    levelwise, growth = results["apriori"][3], results["fp_growth"][3]
    # Six pairs and one triple. Level 4 has no candidates, but the model answer scans for it.
    assert (levelwise.candidates, levelwise.scans, levelwise.nodes) == (7, 4, 0)
    assert (growth.candidates, growth.scans, growth.itemsets) == (0, 2, 9)
    # Seven in the tree, then 1 for Arabic, 2 and 1 for Oriental, and 1 for Indian.
    assert growth.nodes == 12


def test_the_race_does_not_ignore_minimum_counts_without_baskets():
    with pytest.raises(BasketlabError, match="baskets of your own"):
        explorers.race(min_counts=[5, 3])


def test_the_race_has_a_track_for_each_side():
    def last_runs(track):
        lowest = track.min_counts[-1]
        results = run_track(Track("", track.baskets, [lowest]), MINERS, 600, tuple)
        return results["apriori"][lowest], results["fp_growth"][lowest]

    (deep, _), (shallow, bushy) = map(last_runs, tracks())
    assert deep.scans > 8 and deep.candidates > 2000
    assert shallow.scans == 2 and shallow.candidates < 200 and bushy.nodes > 3000


def test_a_runner_that_loops_or_is_wrong_is_named():
    def endless(baskets, min_count):
        while True:
            pass

    track = Track("", friends, [3, 2])
    looping = run_track(track, MINERS | {"fp_growth": endless}, 0.6, tuple)
    assert "FP-Growth ran out of time at a minimum count of 3" in race_scene(track, looping).caption
    wrong = run_track(track, MINERS | {"fp_growth": reference.frequent_items}, 60, tuple)
    assert "finds 9 itemsets and your fp_growth 4" in race_scene(track, wrong).caption


def test_a_scan_for_each_candidate_is_explained(monkeypatch):
    def one_by_one(candidates, baskets):
        return {itemset: sum(itemset <= basket for basket in baskets) for itemset in candidates}

    track = Track("", [frozenset(range(7))], [1])
    assert "each candidate" not in race_scene(track, run_track(track, MINERS, 60, tuple)).caption
    monkeypatch.setattr(reference.levelwise, "count_candidates", one_by_one)
    assert "each candidate" in race_scene(track, run_track(track, MINERS, 60, tuple)).caption
