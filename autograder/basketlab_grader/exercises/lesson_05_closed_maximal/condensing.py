"""From all the frequent itemsets to the few that stand for them."""

from collections.abc import Callable
from random import Random

from basketlab import Counts, Itemset
from basketlab.judging.evidence import CommonItems
from basketlab.judging.values import SameCounts
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import (
    baskets,
    counts,
    frequent_in,
    itemset,
    some_baskets,
    some_frequent,
    some_of,
)
from basketlab_reference import closed_itemsets, closure, maximal_itemsets, support_count


def some_query(random: Random, least: int, most: int) -> tuple[Itemset, list[Itemset]]:
    data = some_baskets(random, (4, 6), (3, 7))
    return some_of(random, data, least, most), data


def holders(itemset: Itemset, baskets: list[Itemset]) -> list[Itemset]:
    return [basket for basket in baskets if itemset <= basket]


CLOSURE = Exercise(
    closure,
    points=2,
    comparison=CommonItems,
    cases=[
        Cases(
            "one item",
            lambda random: some_query(random, 1, 1),
            [
                (itemset("a"), baskets("abc abd c")),
                (itemset("tea,"), baskets("tea,jam tea,")),
                (itemset("a"), baskets("abc abc ab")),
            ],
            keep=support_count,
        ),
        Cases(
            "several items",
            lambda random: some_query(random, 2, 3),
            [(itemset("ab"), baskets("abc ad b")), (itemset("ab"), baskets("abcd abce a"))],
            keep=support_count,
        ),
        Cases(
            "one basket, and empty baskets",
            fixed=[(itemset("a"), baskets("a")), (itemset("a"), baskets("- ab"))],
            weight=0.5,
            boundary=True,
        ),
    ],
    hints=[
        "Two steps: pick the baskets that hold the itemset, then see what they all share.",
        "`a & b` is what two sets share. Start from the first picked basket, and narrow it down "
        "with each of the others.",
    ],
    reasoning="Adding an item that all those baskets share loses none of them. So the closure is "
    "the largest itemset with the same baskets, and so with the same count.",
    mistakes=[
        Mistake(
            "union of the baskets",
            "Your results hold what is in ANY of those baskets. The closure is what is in ALL.",
            lambda items, data: frozenset().union(*holders(items, data)),
        ),
        Mistake(
            "all the baskets",
            "Your results take what every basket shares. Only those that hold the itemset matter.",
            lambda items, data: frozenset.intersection(*data),
        ),
        Mistake(
            "baskets with any of the items",
            "Your results use baskets that hold only part of the itemset.",
            lambda items, data: frozenset.intersection(*(b for b in data if b & items)),
        ),
        Mistake(
            "only the added items",
            "Your results leave out the itemset's own items. Those baskets share them too.",
            lambda items, data: frozenset.intersection(*holders(items, data)) - items,
        ),
        Mistake(
            "starts from the itemset",
            "Your results are always the itemset itself. Narrowing down can never add an item, so "
            "where must it start?",
            lambda items, data: items.intersection(*holders(items, data)),
        ),
        Mistake(
            "starts from nothing",
            "Your results are always empty. What an empty set shares with any basket is nothing.",
            lambda items, data: frozenset().intersection(*holders(items, data)),
        ),
        Mistake(
            "first basket only",
            "Your results are the first basket that holds the itemset. "
            "The others may lack some of it.",
            lambda items, data: holders(items, data)[0],
        ),
    ],
)


def unbeaten(frequent: Counts, beats: Callable[[Itemset, Itemset], bool]) -> Counts:
    """The itemsets for which no `other` makes beats(itemset, other) true."""
    return {s: n for s, n in frequent.items() if not any(beats(s, other) for other in frequent)}


def all_differ(frequent: Counts) -> bool:
    return len(maximal_itemsets(frequent)) < len(closed_itemsets(frequent)) < len(frequent)


CONDENSING_CASES = [
    Cases(
        "small results",
        lambda random: (some_frequent(random),),
        [
            (counts("a:2 b:1 ab:1"),),
            (counts("ab:1 c:1 a:2 b:1"),),
            (counts("a:1000 b:300 ab:300"),),
            (frequent_in(baskets("tea,jam tea,bun"), 1),),
        ],
        keep=all_differ,
        number=5,
        weight=2,
    ),
    Cases(
        "larger results",
        lambda random: (some_frequent(random, deep=True),),
        [(frequent_in(baskets("abc abc ab cd cd e e e"), 2),)],
        keep=all_differ,
        number=2,
        weight=2,
    ),
    Cases("nothing to drop", fixed=[({},), (counts("a:1"),), (counts("a:2 b:2"),)], boundary=True),
]
OWN_SUPERSET = (
    "Your results are always empty. Every itemset is a superset of itself; the definition is about "
    "proper supersets."
)

MAXIMAL_ITEMSETS = Exercise(
    maximal_itemsets,
    points=2,
    comparison=SameCounts,
    cases=CONDENSING_CASES,
    hints=[
        "For one itemset, what would you have to find among the others to rule it out?",
        "`a < b` is true when `a` is a proper subset of `b`. Keep an itemset if that is true for "
        "no `b` in `frequent`.",
    ],
    reasoning="This is the definition, word for word. The counts play no part, since all that is "
    "in `frequent` has already met the threshold.",
    mistakes=[
        Mistake(
            "closed for maximal",
            "Your results are the closed itemsets. Any frequent proper superset rules out a "
            "maximal one, whatever its count.",
            lambda frequent: unbeaten(frequent, lambda s, o: s < o and frequent[s] == frequent[o]),
        ),
        Mistake(
            "longest",
            "Your results are the longest itemsets. A short one is maximal too if nothing frequent "
            "contains it.",
            lambda frequent: unbeaten(frequent, lambda s, other: len(s) < len(other)),
        ),
        Mistake(
            "highest count",
            "Your results are the itemsets with the highest count. Maximal is about containing, "
            "not about counts.",
            lambda frequent: unbeaten(frequent, lambda s, other: frequent[s] < frequent[other]),
        ),
        Mistake("its own superset", OWN_SUPERSET, lambda f: unbeaten(f, lambda s, o: s <= o)),
        Mistake(
            "looks at subsets",
            "Your results are the smallest itemsets, those with no subset. "
            "Look upwards, at supersets.",
            lambda frequent: unbeaten(frequent, lambda s, other: other < s),
        ),
        Mistake(
            "looks only at later entries",
            "Your results look for supersets only further on in the dict, which may "
            "be in any order.",
            lambda f: unbeaten(f, lambda s, o: s < o and list(f).index(s) < list(f).index(o)),
        ),
    ],
)

CLOSED_ITEMSETS = Exercise(
    closed_itemsets,
    points=3,
    comparison=SameCounts,
    cases=CONDENSING_CASES,
    hints=[
        "Start from your `maximal_itemsets`. Which supersets should no longer rule an itemset out?",
        "Drop an itemset only if one and the same other itemset is a proper superset and has an "
        "equal count.",
    ],
    reasoning="A superset with the same count is frequent too, so it is in `frequent`, and the "
    "baskets are not needed.",
    mistakes=[
        Mistake(
            "maximal for closed",
            "Your results are the maximal itemsets. A superset with a lower count does not stop an "
            "itemset from being closed.",
            lambda frequent: unbeaten(frequent, lambda s, other: s < other),
        ),
        Mistake(
            "its own superset",
            OWN_SUPERSET,
            lambda frequent: unbeaten(frequent, lambda s, o: s <= o and frequent[s] == frequent[o]),
        ),
        Mistake(
            "looks at subsets",
            "Your results keep the smallest itemsets of each group with the same baskets. The "
            "closed one is the largest.",
            lambda frequent: unbeaten(frequent, lambda s, o: o < s and frequent[s] == frequent[o]),
        ),
        Mistake(
            "any longer itemset",
            "Your results drop an itemset for any longer one with the same count. Equal counts may "
            "be chance: the longer one must contain it.",
            lambda f: unbeaten(f, lambda s, other: len(s) < len(other) and f[s] == f[other]),
        ),
        Mistake(
            "drops nothing",
            "Your results keep every itemset. A superset never counts more, but it can count the "
            "same, and then the smaller itemset is not closed.",
            lambda frequent: unbeaten(frequent, lambda s, o: s < o and frequent[o] > frequent[s]),
        ),
        Mistake(
            "drops for a lower count",
            "Your results drop an itemset when a superset counts less. That is when it has "
            "something of its own to say.",
            lambda frequent: unbeaten(frequent, lambda s, o: s < o and frequent[o] < frequent[s]),
        ),
    ],
)
