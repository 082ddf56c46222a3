"""Signs, numbering and remarks cost a right sheet nothing, and win a wrong one nothing."""

import pytest
from handwork import HEADER, TABLE, problem_of

from basketlab.byhand import personal_paper
from basketlab.byhand.comparisons import marked_view
from basketlab.byhand.marking.work import Work
from basketlab.datasets import breakfast, nine

S002, NINE = personal_paper("s002").problem, problem_of(nine)

COUNTS = "m:6, p:5, t:4, b:4, g:3"
ROWS = """
g | m b:1, p b:1, m t b:1 | m:2 b:2; b:1 | m g:2, b g:3, m b g:2
b | m:1, m p t:1, p:1, m t:1 | m:3 p:1 t:1; m:3 t:1; p:1 | m b:3, p b:2, t b:2, m t b:2
t | m:2, m p:2 | m:4 p:2 | m t:4, p t:2, m p t:2
p | m:2 | m:2 | m p:2
m | - | - | -
"""
FORK, CHAIN = "m:3 p:1 t:1; m:3 t:1; p:1", "m:4 p:2"
NODES = ["m:6", " t:2", "  b:1", "   g:1", " b:1", "  g:1", " p:2", "  t:2", "   b:1"]
NODES += ["p:3", " b:1", "  g:1"]


def cell_marks(right, typed):
    return Work(S002, table=ROWS.replace(right, typed)).table_marks


@pytest.mark.parametrize(
    ("right", "typed"),
    [
        (FORK, "m:3 -> (p:1 -> t:1, t:1); p:1"),
        (FORK, "m:3(p:1(t:1), t:1), p:1"),
        (FORK, "m:3 (p:1 t:1, t:1); p:1"),
        (FORK, "root -> (m:3 -> {p:1 -> t:1; t:1}, p:1)"),
        (FORK, "m:3 -> (p:1 -> t:1), (t:1); p:1"),
        (FORK, "(m:3)->(p:1)->(t:1), (m:3)->(t:1), (p:1)"),
        (FORK, "m:3 > p:1 > t:1 / m:3 > t:1 / p:1"),
        (FORK, "root -> m:3 -> p:1 -> t:1 root -> m:3 -> t:1 root -> p:1"),
        (CHAIN, "m:4 p:2 (single path)"),
        (CHAIN, "single path: m:4 ⇒ p:2"),
        (CHAIN, "m:4 p:2 [b:1 < 2, dropped]"),
        ("m t:4, p t:2", "mt (sup 4), pt (support: 2)"),
        ("- | - | -", "no prefix | empty (root only) | (no patterns)"),
    ],
)
def test_a_right_cell(right, typed):
    assert cell_marks(right, typed).share == 1


@pytest.mark.parametrize(
    ("right", "typed", "is_read"),
    [
        (FORK, "m:3 -> (p:1, t:1, t:1); p:1", True),
        (FORK, "m:3 -> (p:1 -> t:1, t:1, p:1)", True),
        (FORK, "m:3 -> (p:1 -> t:1); t:1; p:1", True),
        (CHAIN, "m:4 p:3 (single path)", True),
        (CHAIN, "m:4 p:2 (or p:3)", False),
        (CHAIN, "m:4 p:2 (pruned)", False),
        (CHAIN, "(same as the base)", False),
        (CHAIN, "(m:4, p:2, b:1 dropped)", False),
        ("m:2, m p:2", "m:2, m p:2, (m, x:1)", False),
    ],
)
def test_a_wrong_or_doubtful_cell_costs_that_cell(right, typed, is_read):
    marks = cell_marks(right, typed)
    assert marks.share == 11 / 12
    assert [fault.problem is None for fault in marks.faults] == [is_read]


def test_a_misspelt_item_is_no_remark():
    table = Work(problem_of(breakfast), table="Onion | (Eggs:2), (Mlik, Eggs:1) | - | -").table
    assert "“Mlik” is not an item" in str(table.problems[0])


@pytest.mark.parametrize(
    "typed",
    [
        "m:6 > p:5 > t:4 = b:4 > g:3",
        "m=6 > p=5 > t=b=4 > g=3",
        "m p t b g\n6 5 4 4 3",
        "b:4, g:3, m:6, p:5, t:4\nF-list = m-p-t-b-g",
        f"Sorted: {COUNTS} // ties as I met them",
        f"{COUNTS} (s:1 dropped)",
        f"{COUNTS} (infrequent items removed)",
        f"{COUNTS} (t and b tie)",
        f"{COUNTS}, s:1 (infrequent, so removed)",
        f"{COUNTS}\nDropped: s:1",
        f"{COUNTS}\ns is not frequent",
    ],
)
def test_a_right_header(typed):
    assert Work(S002, typed).header_marks.share == 1


@pytest.mark.parametrize(
    ("typed", "share"),
    [
        ("m:6 > t:4 = b:4 > p:5 > g:3", 5 / 6),
        ("m:6 > p = t = b:4 > g:3", 5 / 6),
        ("m:6 p:5 t b:4 g:3", 5 / 6),
        (f"{COUNTS}\nF-list = g-b-t-p-m", 5 / 6),
        (f"{COUNTS} (dropped)", 5 / 6),
        (f"{COUNTS}, (s:1)", 6 / 7),
    ],
)
def test_a_wrong_header(typed, share):
    assert Work(S002, typed).header_marks.share == share


@pytest.mark.parametrize(("problem", "header"), [(S002, COUNTS), (NINE, HEADER)])
@pytest.mark.parametrize(
    ("form", "joint"),
    [
        *(("{0}:{1}", sign) for sign in (" ≥ ", " >= ", " = ")),
        ("{0}={1}", " >= "),
        ("{n}. {0}:{1}", "\n"),
        ("{n}. {0}:{1}", " "),
        ("{n}) {0} {1}", "\n"),
        ("| {n} | {0} | {1} |", "\n"),
        ("{0} -> {1}", "\n"),
        ("Item {0}: {1} times ✓", "\n"),
        ("sup({0}) = {1} (T1, T2)", "\n"),
    ],
)
def test_a_header_of_letters_or_of_numbers(problem, header, form, joint):
    entries = enumerate(header.split(", "), 1)
    typed = joint.join(form.format(*entry.split(":"), n=n) for n, entry in entries)
    assert Work(problem, typed).header_marks.share == 1


def test_items_that_run_1_2_3_are_not_taken_for_numbering():
    assert Work(NINE, "1 | 5\n2 | 4\n3 | 2").header.counts == {"1": 5, "2": 4, "3": 2}
    upwards = "\n".join(sorted(TABLE.splitlines()))
    assert Work(NINE, table=upwards).table_marks.share == 1


@pytest.mark.parametrize(("problem", "table"), [(S002, ROWS), (NINE, TABLE)], ids=["s002", "nine"])
@pytest.mark.parametrize(
    "form",
    [
        "{n}. {0} | {1} | {2} | {3}",
        "{n}) {0}\t{1}\t{2}\t{3}",
        "| {n} | {0} | {1} | {2} | {3} |",
        "{0}: {1} | {2} | {3}",
        "{0} | base: {1} | tree: {2} | patterns: {3}",
        "Item {0}:\n  Pattern base: {1}\n  Conditional FP-tree: {2}\n  Patterns: {3}",
    ],
)
def test_numbered_and_labelled_rows(problem, table, form):
    rows = enumerate(table.strip().splitlines(), 1)
    typed = "\n".join(form.format(*map(str.strip, row.split("|")), n=n) for n, row in rows)
    assert Work(problem, table=typed).table_marks.share == 1


@pytest.mark.parametrize(
    "typed",
    [
        "m:6 -> (t:2 -> b:1 -> g:1, b:1 -> g:1, p:2 -> t:2 -> b:1); p:3 -> b:1 -> g:1",
        "m:6\n  t:2(b:1(g:1))\n  b:1(g:1)\n  p:2 -> (t:2 -> b:1)\np:3 b:1 g:1 (leaf)",
        "\n".join(f"{n}. {node}" for n, node in enumerate(NODES, 1)),
        "\n".join(f"{node[:-3]}↳ {node[-3:]}" for node in NODES),
    ],
)
def test_a_right_tree(typed):
    assert Work(S002, tree=typed).tree_marks.share == 1


@pytest.mark.parametrize(
    ("part", "typed", "share"),
    [
        ("header", "m:6 p:5 x:4 b:4 g:3", 5 / 6),
        ("header", "m:6 p:5 t:four b:4 g:3", 5 / 6),
        ("tree", "\n".join(NODES[:-3]) + "\np:3 ? b:1 g:1", 10 / 12),
        ("table", ROWS.replace("\np |", "\nq |"), 9 / 12),
    ],
)
def test_what_is_not_read_is_not_also_called_missing(part, typed, share):
    marks = Work(S002, **{part: typed}).marks(part)
    assert marks.share == share
    assert [bool(fault.problem) for fault in marks.faults] == [True]


def test_a_marker_says_that_its_number_is_a_note():
    view = marked_view(Work(S002, "m:6 p:5 t:four b:4 g:1"), "header")
    assert "✗ not read: see note 1" in view
    assert "✗ wrong: see note 2" in view


def test_a_marker_points_at_no_note_that_is_not_printed():
    view = marked_view(Work(S002, table=ROWS.replace(":2", ":9").replace(":1", ":8")), "table")
    assert view.count("✗") > view.count("see note") == 6


@pytest.mark.parametrize("after", ["m:1, m p t:1,", "m t:1 |", "m:3 p:1 t:1;", "p:1 |", "m b:3,"])
def test_a_row_may_be_wrapped_after_any_separator(after):
    assert ROWS.count(f"{after} ") == 1
    assert cell_marks(f"{after} ", f"{after}\n").share == 1


@pytest.mark.parametrize("typed", ['"s002"', "'S002'", "“s002”"])
def test_quotes_are_no_part_of_an_id(typed):
    assert personal_paper(typed).problem.rows == S002.rows
