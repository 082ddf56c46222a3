"""The model answers against figures from the textbooks, typed in as literals."""

import pytest

import basketlab_reference as reference
from basketlab import Tree
from basketlab.datasets import breakfast, friends, letters, nine, picnic

MINERS = [reference.apriori, reference.fp_growth]


def table(text):
    pairs = (entry.split(":") for entry in text.split())
    return {frozenset(items): int(count) for items, count in pairs}


def initials(counts):
    return {frozenset(str(item)[0] for item in itemset): n for itemset, n in counts.items()}


def tree_in(order, baskets):
    counts = reference.header_table(baskets, 1)
    tree = Tree({item: counts[item] for item in order})
    for basket in baskets:
        reference.insert(tree, reference.sort_basket(basket, tree.header))
    return tree


def size(tree):
    return sum(len(reference.nodes_of(tree, item)) for item in tree.header)


@pytest.mark.parametrize("miner", MINERS)
@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (friends, "M:7 I:6 O:6 A:3 IO:5 IM:4 MO:3 AM:3 IMO:3"),
        (
            letters,
            "p:3 cp:3 m:3 fm:3 cm:3 am:3 fcm:3 fam:3 cam:3 fcam:3 b:3 a:3 fa:3 ca:3 fca:3 "
            "c:4 fc:3 f:4",
        ),
        (nine, "5:2 25:2 15:2 215:2 4:2 24:2 3:6 23:4 13:4 213:2 1:6 21:4 2:7"),
    ],
)
def test_frequent_itemsets(miner, data, expected):
    assert initials(miner(data, data.min_count)) == table(expected)


@pytest.mark.parametrize(
    ("data", "sizes"),
    [(friends, (9, 7, 2)), (letters, (18, 5, 3)), (breakfast, (11, 5, 3)), (nine, (13, 9, 3))],
)
def test_frequent_closed_and_maximal(data, sizes):
    frequent = reference.apriori(data, data.min_count)
    closed, maximal = reference.closed_itemsets(frequent), reference.maximal_itemsets(frequent)
    assert (len(frequent), len(closed), len(maximal)) == sizes


@pytest.mark.parametrize(("data", "number"), [(friends, 5), (nine, 6)])
def test_rules_at_a_confidence_of_seven_tenths(data, number):
    frequent = reference.apriori(data, data.min_count)
    assert len(reference.association_rules(frequent, len(data), 0.7)) == number


def test_a_confident_rule_below_chance():
    rule = frozenset({"Indian"}), frozenset({"Mediterranean"}), friends
    assert reference.confidence(*rule) == pytest.approx(2 / 3)
    assert reference.lift(*rule) == pytest.approx(20 / 21)


@pytest.mark.parametrize(("support", "n", "count"), [(0.28, 25, 7), (0.6, 5, 3), (0, 5, 1)])
def test_thresholds_mean_the_decimal_as_typed(support, n, count):
    assert reference.min_count_for(support, n) == count


def test_tree_sizes():
    assert size(tree_in("fcabmp", letters)) == 11
    assert size(tree_in("pmbacf", letters)) == 14
    assert size(tree_in([2, 1, 3, 4, 5], nine)) == 10


@pytest.mark.parametrize(
    ("item", "base", "header"),
    [
        ("p", {"fcam": 2, "cb": 1}, {"c": 3}),
        ("m", {"fca": 2, "fcab": 1}, {"f": 3, "c": 3, "a": 3}),
        ("b", {"fca": 1, "f": 1, "c": 1}, {}),
        ("a", {"fc": 3}, {"f": 3, "c": 3}),
        ("c", {"f": 3}, {"f": 3}),
        ("f", {}, {}),
    ],
)
def test_the_table_of_letters(item, base, header):
    found = reference.pattern_base(tree_in("fcabmp", letters), item)
    assert {"".join(prefix): count for prefix, count in found if prefix} == base
    assert reference.conditional_tree(found, 3).header == header


def test_not_every_combination_is_frequent_beside_olives():
    with_olives = {s: n for s, n in reference.fp_growth(picnic, 2).items() if "olives" in s}
    assert initials(with_olives) == table("o:3 bo:3 co:2 go:2 bco:2 bgo:2")
