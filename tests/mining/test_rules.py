"""The rules, against the reference and mlxtend."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mlxtend.frequent_patterns import association_rules as mlxtend_rules

from basketlab import Rule, mine
from basketlab.datasets import breakfast
from basketlab.errors import BasketlabError
from basketlab_reference.levelwise import apriori, association_rules

seeded = settings(max_examples=150, derandomize=True, deadline=None)
some_items = st.frozensets(st.sampled_from("abcdef"), min_size=1, max_size=2)
# The last two baskets make sure that every item is known.
small_baskets = st.lists(st.frozensets(st.sampled_from("abcdef")), max_size=10).map(
    lambda baskets: [*baskets, frozenset("abc"), frozenset("def")]
)
confidences = st.sampled_from([0, 0.2, 0.5, 0.6, 2 / 3, 0.75, 1])


def rounded(rules):
    return sorted((*map(sorted, rule[:2]), *(round(x, 9) for x in rule[2:])) for rule in rules)


@seeded
@given(
    small_baskets,
    st.integers(1, 3),
    confidences,
    st.sampled_from([0, 1, 1.2, 1.5]),
    st.none() | some_items,
    st.none() | some_items,
)
def test_rules_agree_with_the_reference(baskets, least, confidence, lift, right, anywhere):
    expected = [
        rule
        for rule in association_rules(apriori(baskets, least), len(baskets), confidence)
        if round(rule.lift, 9) >= lift
        and right in (None, rule.consequent)
        and (anywhere or set()) <= rule.antecedent | rule.consequent
    ]
    rules = mine(baskets, least).rules(
        confidence, min_lift=lift, consequent=right, containing=anywhere
    )
    assert rounded(rules) == rounded(expected)
    assert len(rules) == len(expected)


@seeded
@given(small_baskets, st.integers(1, 30), st.integers(1, 3), confidences)
def test_rules_of_a_limited_result_are_those_of_its_itemsets(baskets, k, max_size, confidence):
    found = mine(baskets, top_k=k, max_size=max_size)
    expected = association_rules(found.to_dict(), len(baskets), confidence)
    assert rounded(found.rules(confidence)) == rounded(expected)


@pytest.mark.filterwarnings("ignore:invalid value")  # in a measure that only mlxtend has
def test_mlxtend_takes_the_frame_and_gets_the_same_measures():
    found = mine(breakfast, 2)
    theirs = mlxtend_rules(found.to_frame(), len(breakfast), min_threshold=0)
    ours = found.rules().to_frame()
    assert len(ours) == len(theirs) > 0
    both = ours.merge(theirs, on=["antecedents", "consequents"], suffixes=("", " there"))
    assert len(both) == len(ours)
    for name in ours.columns[2:-1]:
        assert list(both[name]) == pytest.approx(list(both[f"{name} there"])), name
    assert list(ours["count"]) == pytest.approx(list(ours["support"] * len(breakfast)))


@pytest.mark.parametrize("by", ["lift", "confidence", "support", "leverage", "conviction"])
def test_best_is_the_top_of_the_sorted_table(by):
    rules = mine(breakfast, 1).rules()
    assert list(rules.best(7, by).to_frame()[by]) == sorted(rules.to_frame()[by])[::-1][:7]


def test_rules_index_like_a_list_with_the_highest_lift_first(monkeypatch):
    monkeypatch.setattr("basketlab.mining.rules.BATCH", 3)
    rules = mine(breakfast, 2).rules(0.5)
    listed = list(rules)
    assert [type(rule) for rule in listed] == [Rule] * len(rules)
    assert [rule.lift for rule in listed] == sorted((rule.lift for rule in listed), reverse=True)
    assert (rules[0], rules[-1], list(rules[1:4])) == (listed[0], listed[-1], listed[1:4])


@pytest.mark.parametrize("item", ["jam", 0, ("size", "L")])
def test_one_item_needs_no_set(item):
    rules = mine([["tea", item]], 1).rules(consequent=item)
    assert [rule[:2] for rule in rules] == [({"tea"}, {item})]


@pytest.mark.parametrize("kind", ["closed", "maximal"])
def test_rules_of_a_condensed_result_are_refused(kind):
    with pytest.raises(BasketlabError, match='kind="all"'):
        mine(breakfast, 2, kind=kind).rules(0.5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"min_confidence": 60}, "min_confidence must be a fraction from 0 to 1"),
        ({"min_confidence": "0.6"}, "min_confidence must be a number"),
        ({"min_lift": float("nan")}, "min_lift must be 0 or more"),
        ({"consequent": "caviar"}, "'caviar', which is in no basket"),
        ({"containing": []}, "at least one item"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(BasketlabError, match=message):
        mine(breakfast, 2).rules(**arguments)
