"""Each figure that lesson 6 states in its prose, on the data and libraries as installed."""

from collections import Counter

import pandas as pd
import pyfpgrowth
import pytest
from mlxtend.frequent_patterns import association_rules, fpgrowth
from mlxtend.preprocessing import TransactionEncoder

from basketlab import mine, read_baskets
from basketlab.datasets import breakfast, nine
from basketlab.shop import hit_rate, order_lines, shuffled
from basketlab_reference import fp_growth
from basketlab_reference.real_baskets import (
    counts_from_supports,
    disagreements,
    drop_redundant,
    recommend,
    retest,
)

MILK, MIX = "fluid milk white only", "layer cake mix"


@pytest.fixture(scope="module")
def halves():
    bought = order_lines().query("quantity > 0").dropna()
    parts = bought.query("week <= 26"), bought.query("week > 26")
    return [read_baskets(part, basket="order", item="item", quiet=True) for part in parts]


def test_thresholds(halves):
    past, _ = halves
    sales = Counter(item for basket in past for item in basket)
    assert (len(past), round(sales.total() / len(past))) == (74_717, 8)
    assert round(len(past) * len(sales), -6) == 155_000_000
    assert {item for item, count in sales.items() if count >= len(past) / 10} == {"bananas", MILK}
    assert round(sales[MILK] / len(past), 2) == 0.22
    found = mine(past, min_support=0.001)
    assert (found.min_count, len(found), len(found.rules(0.5))) == (75, 36_549, 14_406)
    assert 0.7 < len(found.rules(0.5, consequent=MILK)) / 14_406 < 0.8
    assert sum(len(r.antecedent | r.consequent) == 2 for r in found.rules(0.5)) == 220
    assert 500_000 < len(mine(past, min_support=0.0003)) < 600_000


def test_libraries():
    encoder = TransactionEncoder()
    onehot = pd.DataFrame(encoder.fit_transform(breakfast.rows), columns=encoder.columns_)
    frame = fpgrowth(onehot, min_support=0.6, use_colnames=True)
    counts = counts_from_supports(dict(zip(frame.itemsets, frame.support, strict=True)), 5)
    assert (len(counts), counts) == (11, fp_growth(breakfast, 3))
    rules = association_rules(frame, min_threshold=0.9, return_metrics=["lift"])
    assert [*rules[rules.consequents == {"Kidney Beans"}].lift] == [1] * 5

    patterns = pyfpgrowth.find_frequent_patterns(nine.rows, 2)
    assert disagreements(fp_growth(nine, 2), patterns) == {frozenset({3}): (6, 0)}
    theirs = pyfpgrowth.generate_association_rules(patterns, 0.7)
    assert (len(patterns), len(theirs), theirs[5,]) == (12, 4, ((1, 2), 1))


def test_frosting(halves):
    rules = list(mine(halves[0], 75).rules(0.2, consequent="frosting"))
    kept = {rule.antecedent: rule for rule in drop_redundant(rules)}
    assert (len(rules), len(kept)) == (21, 15)
    assert frozenset({MIX, MILK, "mainstream white bread"}) not in kept
    assert round(kept[frozenset({MIX})].confidence, 2) == 0.58
    assert sum({MIX, "potato chips", "frosting"} <= basket for basket in halves[0]) == 101


def test_noise(halves):
    past, _ = halves
    noise = shuffled(past)
    assert len(noise) == len(past)
    assert Counter(i for basket in noise for i in basket) == Counter(i for b in past for i in b)
    flukes = mine(noise, 2, max_size=2).rules(min_lift=3)
    assert 20_000 < len(flukes) < 100_000
    assert min(rule.lift for rule in flukes.best(5)) > 68
    strong = [len(mine(data, 25, max_size=2).rules(min_lift=3)) for data in (noise, past)]
    assert strong == [0, 49_782]


def test_held_out(halves):
    past, future = halves
    thin, solid = (list(mine(past, n, max_size=2).rules(0.5).best(8)) for n in (2, 75))
    confidences = [rule.confidence for rule in retest(thin, future)]
    assert max(confidences) < 0.3
    assert confidences.count(0) == 3
    for old, new in zip(solid, retest(solid, future), strict=True):
        assert round(old.confidence - new.confidence, 2) <= 0.03


def test_hit_rates(halves):
    past, future = halves
    rules = list(mine(past, 75, max_size=2).rules(0.1))
    favourites = [item for item, _ in Counter(i for b in past for i in b).most_common(200)]
    assert hit_rate(lambda basket: [i for i in favourites if i not in basket][:5], future) == 0.076
    assert hit_rate(lambda basket: recommend(basket, rules, 5), future) == 0.114


def test_the_hidden_item_is_really_hidden():
    baskets = [frozenset("ab"), frozenset("a"), frozenset("bc")]
    assert hit_rate(list, baskets) == 0
    assert hit_rate(lambda rest: set("abc") - rest, baskets) == 1
