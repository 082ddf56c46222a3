"""What must hold of the marks on any table, in any valid order and any notation."""

from random import Random

import handwork as hand
import pytest
from handwork import Typist, shares
from hypothesis import given, settings
from hypothesis import strategies as st

from basketlab.byhand import Paper
from basketlab.byhand.comparisons import marked_view, verdict_on
from basketlab.byhand.marking.work import PARTS, Work
from basketlab.datasets import breakfast, letters, nine

ROUNDS = [range(120), pytest.param(range(120, 1500), marks=pytest.mark.thorough)]


def sittings(seeds):
    for seed in seeds:
        random = Random(seed)
        problem = hand.random_problem(random)
        order = random.choice(hand.valid_orders(problem))
        own_order = random.random() < 0.5
        yield random, problem, order, hand.sheet_for(problem, order, own_order)


def marked(random, problem, *sheet):
    texts = Typist(random, problem).sheet(*sheet)
    return shares(problem, *texts), "\n\n".join([str(problem.rows), *texts])


@pytest.mark.parametrize(("dataset", "orders"), [(letters, 48), (nine, 4)])
@pytest.mark.parametrize("own_order", [False, True])
def test_every_valid_order_gets_full_marks(dataset, orders, own_order):
    problem, random = hand.problem_of(dataset), Random(1)
    assert len(hand.valid_orders(problem)) == orders
    for order in hand.valid_orders(problem):
        got, typed = marked(random, problem, *hand.sheet_for(problem, order, own_order))
        assert got == [1, 1, 1], typed


@pytest.mark.parametrize("seeds", ROUNDS)
def test_a_right_sheet_gets_full_marks_and_so_does_each_part_alone(seeds):
    for random, problem, _, sheet in sittings(seeds):
        header, tree, table = Typist(random, problem).sheet(*sheet)
        assert shares(problem, header, tree, table) == [1, 1, 1], (header, tree, table)
        assert shares(problem, "", tree, "") == [0, 1, 0], tree
        assert shares(problem, "", "", table) == [0, 0, 1], table


def slip_in_header(random, header):
    items, item = list(header), random.choice(list(header))
    kind = random.choice(["count", "drop", "order"])
    if kind == "order" and header[items[0]] > header[items[-1]]:
        return {item: header[item] for item in [items[-1], *items[:-1]]}
    if kind == "drop":
        return {other: n for other, n in header.items() if other != item}
    return header | {item: header[item] + random.choice([-1, 1])}


def slip_in_tree(random, tree):
    tree, path = dict(tree), random.choice(list(tree))
    kind = random.choice(["count", "drop", "move"])
    is_leaf = not any(other[:-1] == path for other in tree)
    higher = (*path[:-2], path[-1])
    if kind == "count" or not is_leaf or (kind == "move" and higher in tree) or len(tree) == 1:
        tree[path] += 1 if tree[path] == 1 else random.choice([-1, 1])
    elif kind == "drop":
        del tree[path]
    else:
        tree[higher] = tree.pop(path)
    return tree


def slip_in_entries(random, entries):
    entries = random.sample(entries, len(entries))
    items, count = entries.pop()
    return entries if entries and random.random() < 0.5 else [*entries, (items, count + 1)]


@pytest.mark.parametrize("seeds", ROUNDS)
def test_a_slip_in_the_header_costs_only_there(seeds):
    for random, problem, _, (right, tree, rows) in sittings(seeds):
        header = slip_in_header(random, right)
        own_tree = hand.tree_for(problem, list(header))
        own_rows = hand.rows_for(own_tree, list(header), problem.min_count)
        got, typed = marked(random, problem, header, own_tree, own_rows)
        assert got == [pytest.approx(len(right) / (len(right) + 1)), 1, 1], typed

        typist = Typist(random, problem)
        texts = typist.header(header), typist.tree(tree), typist.table(rows, right)
        assert shares(problem, *texts)[1:] == [1, 1], texts


@pytest.mark.parametrize("seeds", ROUNDS)
def test_a_slip_in_the_tree_costs_one_node(seeds):
    for random, problem, order, (header, right, rows) in sittings(seeds):
        tree = slip_in_tree(random, right)
        for table in (rows, hand.rows_for(tree, order, problem.min_count)):
            got, typed = marked(random, problem, header, tree, table)
            assert got == [1, pytest.approx(1 - 1 / len(right)), 1], typed


@pytest.mark.parametrize("seeds", ROUNDS)
@pytest.mark.parametrize("column", [0, 1, 2])
@pytest.mark.parametrize("carried", [False, True])
def test_a_slip_in_a_cell_costs_that_cell(seeds, column, carried):
    for random, problem, order, (header, tree, rows) in sittings(seeds):
        cells = 3 * sum(bool(base) for base, _, _ in rows.values())
        item = random.choice([item for item, row in rows.items() if row[column]])
        row = rows[item]
        row[column] = (slip_in_tree if column == 1 else slip_in_entries)(random, row[column])
        if carried and column == 0:
            rows[item] = hand.row_for(row[0], item, order, problem.min_count)
        elif carried and column == 1:
            row[2] = hand.patterns_for(row[1], item, problem.min_count)
        got, typed = marked(random, problem, header, tree, rows)
        assert got == [1, 1, pytest.approx(1 - 1 / cells)], typed


PIECES = [
    *"12345fcam:,;|\n\t (){}<>-–→∅Φ/\\#=.'?",
    "I1",
    "each 2",
    " and ",
    "root",
    "Milk",
    ":2",
    "²",
]
NOISE = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=60).map("".join)


def survives(problem, *texts):
    work = Work(problem, *texts)
    for part, text in zip(PARTS, texts, strict=True):
        verdict = verdict_on(work, part)
        assert 0 <= verdict.share <= 1
        assert verdict.share == 1 or verdict.blank or verdict.details
        work.mistake(part)
        marked_view(work, part)
        getattr(Paper(problem.rows, 2), part)(text)._repr_html_()
        for unread in getattr(work, part).problems:
            assert str(unread).startswith(f"Line {unread.line}, column {unread.column}: ")
            assert 1 <= unread.column <= len(unread.source) + 1


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([nine, letters, breakfast]), NOISE, NOISE, NOISE)
def test_no_text_makes_the_reader_or_the_marking_raise(dataset, header, tree, table):
    survives(hand.problem_of(dataset), header, tree, table)


@pytest.mark.parametrize("seeds", ROUNDS)
def test_nor_does_a_right_sheet_with_typing_errors(seeds):
    def mistyped(random, text):
        for _ in range(random.randint(1, 6)):
            at = random.randrange(len(text) + 1)
            text = text[:at] + random.choice(["", *PIECES]) + text[at + random.randint(0, 3) :]
        return text

    for random, problem, _, sheet in sittings(seeds):
        survives(problem, *(mistyped(random, t) for t in Typist(random, problem).sheet(*sheet)))
