"""What earns nothing, what the feedback says, and which mistakes are named."""

from random import Random

import handwork as hand
import pytest
from handwork import HEADER, TABLE, TREE, Typist, problem_of, shares

from basketlab.byhand.comparisons import marked_view, verdict_on
from basketlab.byhand.marking.work import Work
from basketlab.byhand.problem import Problem
from basketlab.datasets import letters, nine

NINE = problem_of(nine)


def typed(problem, header, tree=None, rows=None):
    """The texts of a sheet in which whatever is not given follows from what is."""
    tree = tree or hand.tree_for(problem, list(header))
    rows = rows or hand.rows_for(tree, list(header), problem.min_count)
    return Typist(Random(0), problem).sheet(header, tree, rows)


@pytest.mark.parametrize("table", ["-", "5 | - | - | -\n4 | - | - | -\n2 | - | - | 2:7", "2|||"])
@pytest.mark.parametrize("tree", ["", "root", "2:7", "2:7\n1:6\n3:6\n4:2\n5:2"])
def test_an_empty_table_earns_nothing_from_a_degenerate_tree(tree, table):
    assert shares(NINE, HEADER, tree, table)[2] == 0


def test_empty_cells_earn_nothing_where_they_happen_to_be_right():
    assert shares(problem_of(letters), "", "", "b | - | - | b:3\nf | - | - | f:4")[2] == 0


def test_a_stump_of_a_header_leads_nowhere():
    assert shares(NINE, *typed(NINE, {"2": 7})) == [1 / 6, 0.1, 0]


def test_a_much_shortened_header_does_not_buy_full_marks_for_easier_work():
    assert shares(NINE, *typed(NINE, {"2": 7, "1": 6, "3": 6})) == pytest.approx([4 / 6, 0.6, 0.6])


def test_bases_read_from_a_tree_of_ones_earn_nothing_for_following_it():
    header = {"2": 7, "1": 6, "3": 6, "4": 2, "5": 2}
    ones = dict.fromkeys(hand.tree_for(NINE, list(header)), 1)
    assert shares(NINE, *typed(NINE, header, ones))[2] == 10 / 12  # 3 and 1 have other counts


def test_listing_everything_does_not_earn_the_patterns():
    row = "5 | 2 1:1, 2 1 3:1 | 2:2 1:2 3:1 | 25:2, 15:2, 35:1, 215:2, 235:1, 135:1, 2135:1"
    assert shares(NINE, HEADER, TREE, row)[2] == 1 / 12


def test_patterns_without_counts_earn_half_their_cell():
    assert shares(NINE, HEADER, TREE, TABLE.replace("4:2, 2 4:2", "4, 24"))[2] == 11.5 / 12


def test_a_wrong_top_row_costs_a_little():
    assert shares(NINE, HEADER, TREE, TABLE.replace("2 | - |", "2 | 1:4 |"))[2] == 12 / 13


def test_a_tie_broken_two_ways_is_charged_once():
    assert shares(NINE, "2:7, 3:6, 1:6, 4:2, 5:2", TREE, TABLE) == [1, 10 / 11, 1]
    header, tree, _ = typed(NINE, {"2": 7, "3": 6, "1": 6, "4": 2, "5": 2})
    assert shares(NINE, header, tree, TABLE) == [1, 1, 12 / 13]


def test_rows_from_different_orders_do_not_add_up_to_a_right_table():
    table = TABLE.replace(
        "1 | 2:4 | 2:4 | 1:6, 2 1:4", "1 | 23:2, 2:2, 3:2 | 2:4 3:2; 3:2 | 21:4, 31:4, 231:2"
    )
    assert shares(NINE, "", "", table)[2] == 11 / 12


def test_a_subtree_indented_wrongly_costs_one_node():
    tree = TREE.replace("    3:2\n      5:1", "      3:2\n        5:1")
    assert shares(NINE, HEADER, tree, TABLE) == [1, 0.9, 1]


def test_a_header_without_counts_still_settles_the_order():
    assert shares(NINE, "2 1 3 4 5", TREE, TABLE) == [1 / 6, 1, 1]


@pytest.mark.parametrize(
    ("part", "right", "wrong", "said"),
    [
        ("header", "2:7", "2:6", "basket T9 also holds 2"),
        ("header", ", 4:2", "", "An item is missing: baskets T2 and T4 hold it"),
        ("header", "2:7, 1:6", "1:6, 2:7", "2 is in more baskets than 1"),
        ("tree", "1:4", "1:2", "T1 and T4 make 2, and basket T8 also goes through this node"),
        ("tree", "1:4", "1:6", "basket T5, once sorted, reads 1 3, and so goes another way"),
        ("tree", "      5:1\n", "", "below root → 2 → 1 → 3: basket T8 has nowhere to go"),
        ("tree", "1:2\n  3:2", "1:2\n  3:2\n  4:1", "Basket T4, once sorted, reads 2 1 4"),
        ("tree", "1:2\n  3:2", "1:1\n  3:1\n1:1\n  3:1", "root has two children for 1"),
        ("table", "2 1:1, 2 1 3:1", "2 1:1", "basket T8 reaches 5 by a way not listed"),
        ("table", "2:2 1:2 ", "2:2 1:2 3:1", "Only basket T8 holds 3 together with 5"),
        ("table", "2:4 1:2; 1:2", "2:4 1:4", "Basket T5 starts in another way, so the tree has to"),
        ("tree", "1:2\n  3:2", "1:2\n3:2", "Basket T5, once sorted, reads 1 3"),
        ("table", "2:4 1:2;", "2:2 1:2;", "T3 and T6 make 2, and basket T8 also goes through"),
        ("table", "1 3:4", "1 3:2", "T5 and T7 make 2, and basket T8 also holds all of it"),
        ("table", ", 2 1 5:2", "", "One pattern of 3 items is missing: baskets T1 and T8 hold it"),
        ("table", "4:2, 2 4:2", "2 4:2, 1 4:1", "{1, 4} is not frequent: only basket T4 holds"),
    ],
)
def test_the_reason_is_in_terms_of_the_baskets(part, right, wrong, said):
    sheet = {"header": HEADER, "tree": TREE, "table": TABLE}
    sheet[part] = sheet[part].replace(right, wrong)
    assert said in " ".join(" ".join(verdict_on(Work(NINE, **sheet), part).details).split())


def test_the_first_wrong_node_and_the_wrong_cell_are_marked():
    work = Work(NINE, HEADER, TREE.replace("1:4", "1:3"), TABLE.replace("1 3:4", "1 3:2"))
    assert "1:3 [✗ wrong: see note 1 above]" in marked_view(work, "tree")
    assert marked_view(work, "table").count("✗") == 1


def test_what_is_typed_stays_text():
    work = Work(NINE, table="5 | <img src=x onerror=alert(1)> | - | -")
    assert "<img src=x" not in marked_view(work, "table")
    assert "&lt;img src=x" in marked_view(work, "table")


# The smallest inputs on which each mistake shows, worked by hand.
@pytest.mark.parametrize(
    ("baskets", "least", "part", "text", "name"),
    [
        ("ab a", 1, "header", "a:2", "needs more than the minimum count"),
        ("ab a", 2, "header", "a:2 b:1", "keeps infrequent items"),
        ("ab ab a", 1, "header", "a:2 b:1", "counts identical baskets once"),
        ("abc bc b", 1, "tree", "a:1(b:1(c:1)) b:2(c:1)", "orders items by name"),
        ("ab a", 1, "tree", "a:1 b:1(a:1)", "orders items from rare to common"),
        ("ab a", 2, "tree", "a:2(b:1)", "keeps infrequent items"),
        ("ab a b", 1, "tree", "a:2(b:2)", "keeps one node for each item"),
        ("ab ab", 2, "tree", "a:1(b:1) b:1(a:1)", "breaks a tie differently from basket to basket"),
        ("ab a", 1, "table", "b | ab:1 | a:1 | ab:1", "leaves the item in its own paths"),
        ("ab ab", 1, "table", "b | a:1 | a:1 | ab:1", "gives every path the count 1"),
        ("ab a", 1, "table", "b | a:2 | a:2 | ab:2", "gives a path its parent's count"),
        ("abc ab a", 1, "table", "b | ac:1, a:1 | - | -", "reads the base from whole baskets"),
        ("ab a a b", 2, "table", "b | a:1 | a:1 | -", "does not filter the base"),
        (
            "abc ac a b b",
            2,
            "table",
            "c | ab:1, a:1 | - | -",
            "strikes out paths before adding them up",
        ),
        (
            "abc",
            1,
            "table",
            "c | ab:1 | a:1 b:1 | abc:1",
            "lists whole paths but not their combinations",
        ),
        (
            "abc ab ac bc",
            1,
            "table",
            "c | ab:1, a:1, b:1 | a:2 b:1; b:1 | ac:2, bc:1, abc:1",
            "reads one branch at a time",
        ),
        ("ab a", 1, "tree", "a:5(b:1)", None),
        ("ab ab", 1, "table", "b | a:3 | a:3 | ab:3", None),
        ("ab ab", 1, "table", "b | a:2 | | ", None),
        ("ab b", 1, "tree", "a:1(b:1) b:1", None),  # by name, or rare first? Either would do this.
    ],
)
def test_a_mistake_is_named_only_where_it_fits(baskets, least, part, text, name):
    problem = Problem(dict(zip("1234567", baskets.split(), strict=False)), least)
    work = Work(problem, **{part: text})
    slip = work.mistake(part)
    assert work.marks(part).share < 1
    assert (slip and slip.name) == name


@pytest.mark.parametrize(("basket", "count"), [([1], 5), ([1, 3], 6), ([1, 3, 4], 6)])
def test_a_misread_basket_is_charged_in_the_header_alone(basket, count):
    misread = Problem(NINE.rows | {"T7": basket}, 2)
    header = {"2": 7, "1": 6, "3": count, "4": 2 + (4 in basket), "5": 2}
    first = 1 if basket == [1, 3] else 5 / 6
    assert shares(NINE, *typed(misread, header)) == [first, 1, 1]


def test_a_tree_with_a_slip_of_its_own_does_not_pass_as_misread():
    tree = TREE.replace("4:1", "4:2", 1)
    assert shares(NINE, HEADER.replace("3:6", "3:5"), tree, "")[1] == 9 / 10


def test_a_base_may_have_its_count_on_every_node():
    table = TABLE.replace("2 1:1, 2 1 3:1", "2:1 1:1, 2:1 1:1 3:1")
    assert table != TABLE
    assert shares(NINE, HEADER, TREE, table) == [1, 1, 1]


@pytest.mark.parametrize("row", ["4 | 2 1:1, 2:1 | 4:2, 24:2", "4 | 2:2 | 4:2, 24:2"])
def test_a_row_that_skips_a_cell_is_told_so(row):
    faults = Work(NINE, HEADER, TREE, row).table_marks.faults
    assert any("only two cells" in fault.reason for fault in faults)


@pytest.mark.parametrize("start", ["1 | 2:4 |", "1 | 2:4 | 2:4"])
def test_a_skipped_conditional_tree_or_bar_costs_only_one_cell(start):
    table = TABLE.replace("1 | 2:4 | 2:4 |", start)
    assert shares(NINE, HEADER, TREE, table)[2] == 11 / 12
