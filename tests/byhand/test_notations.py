"""The textbook's sheets, typed as people copy them from their notes."""

import re

import pytest
from handwork import HEADER, TABLE, TREE, problem_of, shares

from basketlab.byhand.marking.work import Work
from basketlab.byhand.problem import Problem
from basketlab.datasets import breakfast, letters, nine

NINE, LETTERS = problem_of(nine), problem_of(letters)

LETTERS_TABLES = {
    "markdown": """
| Item | Conditional pattern base | Conditional FP-tree | Frequent patterns |
|---|---|---|---|
| p | fcam:2, cb:1 | c:3 | p:3, cp:3 |
| m | fca:2, fcab:1 | f:3 – c:3 – a:3 | m, fm, cm, am, fcm, fam, cam, fcam, each 3 |
| b | fca:1, f:1, c:1 | empty | b:3 |
| a | fc:3 | f:3 – c:3 | a, fa, ca, fca, each 3 |
| c | f:3 | f:3 | c:4, fc:3 |
| f | empty | empty | f:4 |""",
    "sets, with the suffix": """
p | {(f, c, a, m:2), (c, b:1)} | {(c:3)}|p | {(c, p:3)}
m | {(f, c, a:2), (f, c, a, b:1)} | {(f:3, c:3, a:3)}|m | fm:3 cm:3 am:3 fcm:3 fam:3 cam:3 fcam:3
b | {(f, c, a:1), (f:1), (c:1)} | Φ | ∅
a | {(f, c:3)} | {(f:3, c:3)}|a | {f,a}:3, {c,a}:3, {f,c,a}:3
c | {(f:3)} | {(f:3)}|c | (f,c:3)
f | Φ | Φ |""",
    "a count on every node": """
p\t{(f:2, c:2, a:2, m:2), (c:1, b:1)}\t<c:3>\tcp:3
m\t<f:2, c:2, a:2>, <f:1, c:1, a:1, b:1>\t<f:3, c:3, a:3>\tfm, cm, am, fcm, fam, cam, fcam: 3
b\tf:1-c:1-a:1; f:1; c:1\t\t
a\t<f:3, c:3>\t<f:3, c:3>\t{f, a}, {c, a}, {f, c, a} all 3
c\tf:3\t⟨f:3⟩\tfc=3""",
    "capitals and wide gaps": """
ITEM   BASE              TREE      PATTERNS
P      FCAM:2, CB:1      C:3       CP:3
M      FCA:2, FCAB:1     FCA:3     FM:3, CM:3, AM:3, FCM:3, FAM:3, CAM:3, FCAM:3
B      FCA:1, F:1, C:1   none      B:3
A      FC:3              F:3, C:3  FA:3, CA:3, FCA:3
C      F:3               F:3       FC:3""",
    "a boxed table with cells of several lines": """
┌───┬────────┬─────────────┬──────────────────────┐
│ p │ fcam:2 │ c:3         │ cp:3                 │
│   │ cb:1   │             │                      │
│ m │ fca:2  │ f:3 c:3 a:3 │ fm:3 cm:3 am:3 fcm:3 │
│   │ fcab:1 │             │ fam:3 cam:3 fcam:3   │
│ b │ fca:1<br>f:1<br>c:1 │ ø │                   │
│ a │ fc×3   │ f(3) → c(3) │ fa 3, ca 3, fca 3    │
│ c │ f:3    │ root → f:3  │ fc:3                 │
└───┴────────┴─────────────┴──────────────────────┘""",
}
NINE_TABLES = {
    "plain": TABLE,
    "a dash for the empty prefix": TABLE.replace("1 | 2:4 |", "1 | 2:4, -:2 |"),
    "run together": """
| 5 | 2 1:1, 2 1 3:1 | 2:2 – 1:2 | 5, 25, 15, 215, each 2 |
| 4 | 2:1, 2 1:1 | 2:2 | 4:2, 24:2 |
| 3 | 2 1:2, 2:2, 1:2 | 2:4 – 1:2, and 1:2 | 3:6, 23:4, 13:4, 213:2 |
| 1 | 2:4 | 2:4 | 1:6, 21:4 |
| 2 | empty | empty | 2:7 |""",
    "I1": """
I5 | {{I2, I1: 1}, {I2, I1, I3: 1}} | ⟨I2: 2, I1: 2⟩ | {I2, I5: 2}, {I1, I5: 2}, {I2, I1, I5: 2}
I4 | {{I2, I1: 1}, {I2: 1}} | <I2: 2> | {I2, I4: 2}
I3 | {{I2, I1: 2}, {I2: 2}, {I1: 2}} | <I2: 4, I1: 2>, <I1: 2> | I2I3:4, i1i3:4, I₂I₁I₃：2
I1 | {{I2: 4}} | <I2: 4> | {I2, I1: 4}""",
    "commas throughout, and nested trees": """
5 | 2,1:1, 2,1,3:1 | 2:2(1:2) | 2,5:2, 1,5:2, 2,1,5:2
4 | 2:1; 1,2:1 | 2:2 | 4,2:2
3 | 2,1:2, 2:2, 1:2 | 2:4(1:2) 1:2 | 2,3:4, 1,3:4, 2,1,3:2
1 | 2:4, {}:2 | 2:4 | 2,1:4  # the second node of 1 hangs from the root""",
}
TREES = {
    "drawn": """
null{}
├── I2:7
│   ├── I1:4
│   │   ├── I5:1
│   │   ├── I4:1
│   │   └── I3:2
│   │       └── I5:1
│   ├── I4:1
│   └── I3:2
└── I1:2
    └── I3:2""",
    "a branch a line": "2:7 1:4 5:1\n2:7 1:4 4:1\n2:7 1:4 3:2 5:1\n2:7 4:1\n2:7 3:2\n1:2 3:2",
    "branches on one line": "2:7 1:4 5:1; 2:7 1:4 4:1; 2:7 1:4 3:2 5:1; 2:7 4:1; 2:7 3:2; 1:2 3:2",
    "sideways": """
root ─┬─ 2:7 ─┬─ 1:4 ─┬─ 5:1
      │       │       ├─ 4:1
      │       │       └─ 3:2 ── 5:1
      │       ├─ 4:1
      │       └─ 3:2
      └─ 1:2 ─── 3:2""",
    "nested": "2:7(1:4(5:1 4:1 3:2(5:1)) 4:1 3:2) 1:2(3:2)",
    "no colons": TREE.replace(":", " "),
    "pairs": re.sub(r"(\d):(\d)", r"(\1, \2)", TREE),
    "dashes": TREE.replace("  ", "--"),
    "tabs and Windows": "FP-tree\n" + TREE.replace("  ", "\t").replace("\n", "\r\n"),
    "the placeholder left in": "# YOUR CODE HERE\nraise NotImplementedError()" + TREE,
    "odd spaces": TREE.replace(" ", "\xa0"),
}
HEADERS = [
    "L = {{I2: 7}, {I1: 6}, {I3: 6}, {I4: 2}, {I5: 2}}",
    "Item | Support count\n---|---\n2 | 7\n1 | 6\n3 | 6\n4 | 2\n5 | 2",
    "| Item | 2 | 1 | 3 | 4 | 5 |\n| Count | 7 | 6 | 6 | 2 | 2 |",
    "Frequent items: 2:7, 1:6, 3:6, 4:2, 5:2",
    "2,7\n1,6\n3,6\n4,2\n5,2",
    "2-7, 1-6, 3-6, 4-2, 5-2",
    "I2:7 > I1:6 > I3:6 > I4:2 > I5:2",
    {2: 7, 1: 6, 3: 6, 4: 2, 5: 2},
    [(2, 7), (1, 6), (3, 6), (4, 2), (5, 2)],
]


@pytest.mark.parametrize("name", LETTERS_TABLES)
def test_the_table_of_letters(name):
    header = "f:4, c:4, a:3, b:3, m:3, p:3"
    assert shares(LETTERS, header, "", LETTERS_TABLES[name]) == [1, 0, 1]


@pytest.mark.parametrize("name", NINE_TABLES)
def test_the_table_of_nine(name):
    assert shares(NINE, HEADER, TREE, NINE_TABLES[name]) == [1, 1, 1]


@pytest.mark.parametrize("name", TREES)
def test_the_tree_of_nine(name):
    assert shares(NINE, HEADER, TREES[name], TABLE) == [1, 1, 1]


@pytest.mark.parametrize("header", HEADERS, ids=range(len(HEADERS)))
def test_the_header_of_nine(header):
    assert shares(NINE, header, TREE, TABLE) == [1, 1, 1]


def test_a_title_may_repeat_the_threshold():
    titles = ["Header table (min count = 2)\n", "FP-tree, min_sup = 2", "Minimum support: 22%"]
    assert shares(NINE, titles[0] + HEADER, titles[1] + TREE, titles[2] + TABLE) == [1, 1, 1]


@pytest.mark.parametrize(
    ("empty", "share"), [("empty tree", 1), ("no tree", 1), ("odd tree", 14 / 15)]
)
def test_a_row_that_speaks_of_a_tree_is_no_heading(empty, share):
    row = f"b | fca(1), f(1), c(1) | {empty} | b(3)"
    table = LETTERS_TABLES["markdown"].replace("b | fca:1, f:1, c:1 | empty | b:3", row)
    assert shares(LETTERS, "", "", table)[2] == share


def test_an_item_named_like_a_heading_is_an_item():
    problem = Problem({"T1": ["table salt", "tea"], "T2": ["table salt", "tea"], "T3": ["tea"]}, 2)
    header = "Header table\ntea (3)\ntable salt (2)"
    row = "table salt | tea (2) | tea (2) | tea table salt (2)"
    assert shares(problem, header, "tea (3)\n  table salt (2)", row) == [1, 1, 1]


def test_a_line_that_was_wrapped_inside_an_entry_is_pointed_at():
    work = Work(NINE, HEADER, TREE, TABLE.replace(" 1 5:2, 2 1 5:2", " 1\n5:2, 2 1 5:2"))
    assert work.table_marks.share == 11 / 12
    assert "Line 2, column 1: a row starts with one item" in work.table_marks.faults[-1].reason


def test_items_of_several_words():
    header = "KIDNEY  BEANS:5, eggs:4, Milk:3, Onion:3, Yogurt:3"
    table = """
    Yogurt | kidney-beans Eggs Milk Onion:1, KidneyBeans eggs onion:1, Kidney_Beans milk:1 \
           | Kidney Beans:3 | Kidney Beans Yogurt:3
    Onion | K E M:1, KE:2 | K:3 E:3 | KO:3, EO:3, KEO:3
    Milk | "Kidney Beans", "Eggs":2, "Kidney Beans":1 | Kidney Beans:3 | {Milk, Kidney Beans}:3
    Eggs | Kidney Beans:4 | Kidney Beans:4 | Eggs Kidney Beans:4
    """
    assert shares(problem_of(breakfast), header, "", table) == [1, 0, 1]


@pytest.mark.parametrize(
    ("typed", "mistyped", "line", "column", "why"),
    [
        ("2 1 3:1", "2 1 8:1", 1, 16, "“8” is not an item"),
        ("4 | 2:1,", "4 | 2:one,", 2, 6, "a whole number must follow"),
        ("1 | 2:4 |", "1 | 2 |", 4, 5, "needs its count"),
        ("2 3:4,", "2 3:4?,", 3, 48, "'?' has no meaning"),
        ("4:2, 2 4:2", "4:2 | 2 4:2", 2, 28, "more than four cells"),
        ("2 1 5:2", "2 1 2 5:2", 1, 60, "2 is here twice"),
        ("2:4 1:2;", "2:4444 1:2;", 3, 24, "larger than any table"),
    ],
)
def test_what_cannot_be_read_is_located_and_costs_one_cell(typed, mistyped, line, column, why):
    work = Work(NINE, HEADER, TREE, TABLE.replace(typed, mistyped))
    (problem,) = work.table.problems
    assert (problem.line, problem.column) == (line, column)
    assert why in str(problem)
    assert work.table_marks.share == pytest.approx(11 / 12)


@pytest.mark.parametrize("mistyped", ["l:4", "1:for", "9:4"])
def test_an_unreadable_node_does_not_take_its_children_with_it(mistyped):
    work = Work(NINE, HEADER, TREE.replace("1:4", mistyped), TABLE)
    assert work.tree.problems[0].line == 2
    assert (work.tree_marks.share, work.table_marks.share) == (0.9, 1)


def test_an_unreadable_header_entry_costs_only_itself():
    assert shares(NINE, HEADER.replace("3:6", "E:6"), TREE, TABLE) == [5 / 6, 1, 1]


def test_a_tree_with_slanted_lines_is_refused_with_the_way_forward():
    problems = Work(NINE, tree="   root\n   /   \\\n 2:7   1:2").tree.problems
    assert "one node on each line" in str(problems[0])


def test_an_answer_past_the_limit_is_refused():
    assert "over 10,000 characters" in str(Work(NINE, table=TABLE * 100).table.problems[0])
    assert "over 150 nodes" in str(Work(NINE, tree="1:1 2:1 " * 1000).tree.problems[0])
