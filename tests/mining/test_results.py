"""The itemsets, against the reference and the definitions."""

import random
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import chain, combinations
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basketlab import mine
from basketlab.datasets import breakfast, nine
from basketlab.errors import BasketlabError
from basketlab.mining import encoding, engine, running, top
from basketlab.mining.arguments import KINDS, NO_LIMIT, Request
from basketlab_reference.condensed import closed_itemsets, maximal_itemsets
from basketlab_reference.levelwise import apriori
from basketlab_reference.measures import min_count_for

seeded = settings(max_examples=200, derandomize=True, deadline=None)
small_baskets = st.lists(st.frozensets(st.sampled_from("abcdefg")), max_size=14)
kinds, sizes = st.sampled_from(KINDS), st.none() | st.integers(1, 4)


def reference(baskets, min_count, kind="all", max_size=None):
    keep = {"all": dict, "closed": closed_itemsets, "maximal": maximal_itemsets}[kind]
    counts = keep(apriori(baskets, min_count))
    return {itemset: n for itemset, n in counts.items() if len(itemset) <= (max_size or NO_LIMIT)}


def shop(seed, n_baskets=3000, n_items=400):
    """Sparse baskets with skewed items and planted bundles, so that tables split many times."""
    rng = random.Random(seed)
    weights = [1 / (rank + 10) for rank in range(n_items)]
    bundles = [rng.sample(range(n_items), rng.randint(2, 4)) for _ in range(30)] + [[]] * 60
    staples = [n_items + n for n in range(seed % 4)]
    return [
        frozenset(
            rng.choices(range(n_items), weights, k=rng.randint(0, 4))
            + rng.choice(bundles)
            + [item for item in staples if item == n_items + 2 or rng.random() < 0.8]
        )
        for _ in range(n_baskets)
    ]


@lru_cache(maxsize=1)
def frequent_subsets(baskets, min_count):
    subsets = (combinations(sorted(b), size + 1) for b in baskets for size in range(len(b)))
    counts = Counter(chain.from_iterable(subsets))
    return {frozenset(items): n for items, n in counts.items() if n >= min_count}


def by_definition(baskets, min_count, kind):
    """As `reference`, but quick where baskets are many and short."""
    frequent = frequent_subsets(tuple(baskets), min_count)
    beaten = {
        itemset - {item}
        for itemset, n in frequent.items()
        for item in itemset
        if kind == "maximal" or (kind == "closed" and frequent.get(itemset - {item}) == n)
    }
    return {itemset: n for itemset, n in frequent.items() if itemset not in beaten}


@seeded
@given(small_baskets, st.integers(1, 5), kinds, sizes)
@pytest.mark.parametrize("sparse", [False, True])
def test_both_methods_agree_with_the_reference(sparse, baskets, min_count, kind, max_size):
    request = Request(kind=kind, max_size=max_size or NO_LIMIT)
    found = engine.search(encoding.encode(baskets), min_count, request, sparse=sparse)
    expected = reference(baskets, min_count, kind, max_size)
    assert found.to_dict() == expected
    assert len(found) == len(expected)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("seed", "min_count"), [(0, 1), (1, 2), (2, 3), (3, 8)])
def test_shop_sized_baskets(seed, min_count, kind):
    baskets = shop(seed)
    expected = by_definition(baskets, min_count, kind)
    found = mine(baskets, min_count, kind=kind)
    assert (len(found), found.to_dict()) == (len(expected), expected)
    short = {itemset: n for itemset, n in expected.items() if len(itemset) <= 3}
    assert mine(baskets, min_count, kind=kind, max_size=3).to_dict() == short


@pytest.mark.parametrize("n_baskets", [63, 64, 65, 128, 1025])
@pytest.mark.parametrize("kind", KINDS)
def test_the_last_word_of_a_bitset(n_baskets, kind):
    rng = random.Random(n_baskets)
    baskets = [frozenset(rng.sample(range(7), rng.randint(2, 6))) for _ in range(n_baskets)]
    least = n_baskets // 6
    assert mine(baskets, least, kind=kind).to_dict() == reference(baskets, least, kind)


def test_a_part_that_overflows_its_buffer_is_done_again(monkeypatch):
    monkeypatch.setattr(running, "FIRST_BUFFER", 4)
    baskets = shop(1, 500)
    found, expected = mine(baskets, 2), by_definition(baskets, 2, "all")
    assert (len(found), found.to_dict()) == (len(expected), expected)
    assert len(found.rules()) == sum(2 ** len(itemset) - 2 for itemset in expected)


def test_the_order_depends_on_neither_threads_nor_the_order_within_baskets():
    baskets = [sorted(basket) for basket in shop(2)]
    backwards = [basket[::-1] for basket in baskets]
    assert list(mine(baskets, 3, threads=1)) == list(mine(backwards, 3, threads=5))


@pytest.mark.parametrize("n_baskets", [1, 4, 25, 100])
def test_a_support_is_the_decimal_as_typed(n_baskets):
    for percent in range(101):
        found = mine([["a"]] * n_baskets, min_support=percent / 100)
        assert found.min_count == min_count_for(percent / 100, n_baskets)


@pytest.mark.parametrize(
    ("support", "count"), [(5 / 6, 25), (Fraction(5, 6), 25), (np.float32(0.1), 3), (1, 30)]
)
def test_other_ways_to_write_a_support(support, count):
    assert mine([["a"]] * 30, min_support=support).min_count == count


@seeded
@given(small_baskets, st.integers(1, 40), st.integers(1, 3), kinds, sizes, st.booleans())
def test_top_k_is_the_most_frequent_then_the_smallest(baskets, k, least, kind, max_size, tight):
    expected = reference(baskets, least, kind, max_size)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(top, "SURPLUS", 0 if tight else top.SURPLUS)
        found = mine(baskets, least, kind=kind, max_size=max_size, top_k=k).to_dict()
    assert found.items() <= expected.items()
    ranks = sorted((-n, len(itemset)) for itemset, n in expected.items())
    assert [(-n, len(itemset)) for itemset, n in found.items()] == ranks[:k]


def test_top_k_among_more_ties_than_could_be_listed():
    found = mine([range(200), [0, 1, 2]], top_k=300).to_dict()
    assert Counter((n, len(itemset)) for itemset, n in found.items()) == {
        (2, 1): 3, (2, 2): 3, (2, 3): 1, (1, 1): 197, (1, 2): 96,
    }  # fmt: skip


def test_long_patterns_are_not_enumerated():
    baskets = [range(300), range(150, 450), range(300)]
    whole = {frozenset(range(300)): 2, frozenset(range(150, 450)): 1}
    assert mine(baskets, 1, kind="maximal").to_dict() == whole
    assert mine(baskets, 1, kind="closed").to_dict() == whole | {frozenset(range(150, 300)): 3}
    assert len(mine(baskets, 2, max_size=2)) == 300 + comb(300, 2)
    all_but_one = [set(range(60)) - {n} for n in range(60)] + [range(60)]  # 2**60 closed sets
    assert mine(all_but_one, 1, kind="maximal").to_dict() == {frozenset(range(60)): 1}


@pytest.mark.parametrize("baskets", [[], [[]], [["a"], ["b"]]])
def test_an_empty_result_works_like_any_other(baskets):
    found = mine(baskets, 2)
    assert (len(found), found.to_dict(), list(found.rules())) == (0, {}, [])
    assert list(found.to_frame()) == ["support", "itemsets", "count"]
    assert found.rules().to_frame().empty
    assert repr(found.rules()) == "0 rules"


def test_the_frame_has_the_most_frequent_first():
    frame = mine(nine, 2).to_frame()
    assert dict(zip(frame["itemsets"], frame["count"], strict=True)) == apriori(nine, 2)
    assert frame["count"].is_monotonic_decreasing
    assert list(frame["support"]) == [count / 9 for count in frame["count"]]


def test_first_takes_the_most_frequent():
    assert mine(nine, 2).first(1).to_dict() == {frozenset({2}): 7}
    with pytest.raises(BasketlabError, match="k must be a whole number"):
        mine(nine, 2).first(0)


def test_a_result_prints_its_first_lines():
    expected = apriori(breakfast, 1)
    lines = repr(mine(breakfast, 1)).splitlines()
    assert lines[0] == f"{len(expected)} frequent itemsets in {len(breakfast)} baskets"
    assert lines[2].split()[0] == str(max(expected.values()))
    assert lines[-1].startswith(f"... and {len(expected) - 10} more")
