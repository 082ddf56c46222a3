"""From a condensed result back to the frequent itemsets."""

from collections.abc import Callable, Iterable
from itertools import combinations
from random import Random

from basketlab import Counts, Itemset
from basketlab.judging.examples import SameMaximal
from basketlab.judging.values import SameNumber, SameSet
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import counts, itemset, some_frequent, some_of
from basketlab_reference import (
    closed_itemsets,
    count_from_closed,
    frequent_from_maximal,
    maximal_itemsets,
    same_maximal,
)


def subsets(itemsets: Iterable[Itemset], sizes: Callable[[int], range]) -> list[Itemset]:
    return [frozenset(s) for top in itemsets for k in sizes(len(top)) for s in combinations(top, k)]


FREQUENT_FROM_MAXIMAL = Exercise(
    frequent_from_maximal,
    points=2,
    comparison=SameSet,
    cases=[
        Cases(
            "one maximal itemset",
            lambda random: (maximal_itemsets(some_frequent(random)),),
            [(counts("tea,jam:2"),), (counts("abcd:1"),)],
            keep=lambda maximal: len(maximal) == 1,
            number=3,
        ),
        Cases(
            "several maximal itemsets",
            lambda random: (maximal_itemsets(some_frequent(random)),),
            [(counts("ab:1 c:2"),), (counts("ab:2 bc:2"),)],
            keep=lambda maximal: len(maximal) > 1,
            number=6,
            weight=2,
        ),
        Cases("one item or none", fixed=[({},), (counts("a:3"),)], boundary=True),
    ],
    hints=[
        "If {a, b, c} is frequent, which other itemsets must be? There are six.",
        "For each maximal itemset and each size from 1 up to its own, `combinations` gives the "
        "subsets. A set of frozensets drops the repeats.",
    ],
    reasoning="Every subset of a frequent itemset is frequent, and every frequent itemset lies "
    "inside a maximal one. So the subsets are exactly the frequent itemsets.",
    mistakes=[
        Mistake(
            "includes the empty itemset",
            "Your results hold the empty itemset, which we never list.",
            lambda maximal: set(subsets(maximal, lambda n: range(n + 1))),
        ),
        Mistake(
            "proper subsets only",
            "Your results lack the maximal itemsets themselves. They are frequent too.",
            lambda maximal: set(subsets(maximal, lambda n: range(1, n))),
        ),
        Mistake(
            "sizes one too low",
            "Your results hold the empty itemset and lack the maximal ones: every size is one too "
            "low.",
            lambda maximal: set(subsets(maximal, range)),
        ),
        Mistake(
            "one step down",
            "Your results go only one item down. Subsets of those subsets are frequent too.",
            lambda maximal: set(subsets(maximal, lambda n: range(max(1, n - 1), n + 1))),
        ),
        Mistake(
            "mixes the maximal itemsets",
            "Your results combine items from different maximal itemsets. Only what lies inside one "
            "of them is frequent.",
            lambda maximal: set(subsets([frozenset().union(*maximal)], lambda n: range(1, n + 1))),
        ),
        Mistake(
            "repeats shared subsets",
            "Your results list a subset once for each maximal itemset that contains it.",
            lambda maximal: subsets(maximal, lambda n: range(1, n + 1)),
        ),
    ],
)

SAME_MAXIMAL = Exercise(
    same_maximal,
    points=1,
    comparison=SameMaximal,
    cases=[Cases("the example", fixed=[()])],
    hints=[
        "Start with two equal data sets that have one maximal pair.",
        "Add a basket to one of them that changes an item's count and not the pair's.",
    ],
    reasoning="Both have the one maximal itemset {a, b}, with count 2. The third basket makes a "
    "count 3 in one and b count 3 in the other, and the maximal itemset cannot tell which.",
)


def some_query(random: Random) -> tuple[Itemset, Counts]:
    frequent = some_frequent(random)
    return some_of(random, list(frequent), 1, 3), closed_itemsets(frequent)


def above(itemset: Itemset, closed: Counts) -> list[int]:
    return [count for other, count in closed.items() if itemset <= other]


COUNT_FROM_CLOSED = Exercise(
    count_from_closed,
    points=2,
    comparison=SameNumber,
    cases=[
        Cases(
            "itemsets that are not closed",
            some_query,
            [
                (itemset("a"), counts("ab:2")),
                (itemset("a"), counts("abc:2 ab:3 b:4")),
                (itemset("a"), counts("ab:4 abc:2 b:5")),
            ],
            keep=lambda items, closed: items not in closed and above(items, closed),
            weight=3,
        ),
        Cases(
            "closed itemsets",
            some_query,
            [(itemset("tea,"), counts("tea,:3 tea,jam:2")), (itemset("ab"), counts("a:3 ab:2"))],
            keep=lambda items, closed: items in closed,
            number=4,
        ),
        Cases(
            "infrequent itemsets",
            some_query,
            [(itemset("a"), {}), (itemset("ab"), counts("a:2 b:2"))],
            keep=lambda items, closed: items and not above(items, closed),
            number=3,
            boundary=True,
        ),
    ],
    hints=[
        "The itemset has the same count as its closure, which is one of its closed supersets. "
        "Which one?",
        "No superset counts more than the itemset does. `max` takes a `default` for when there is "
        "nothing to choose from.",
    ],
    reasoning="No superset counts more than the itemset, and its closure counts the same. So the "
    "largest count among the closed supersets is its own.",
    mistakes=[
        Mistake(
            "smallest count",
            "Your results take the lowest count among the supersets. Every basket that holds a "
            "superset holds the itemset, so it counts at least as much as each of them.",
            lambda items, closed: min(above(items, closed), default=0),
        ),
        Mistake(
            "adds the supersets",
            "Your results add up the supersets. One basket can hold several of them, and is then "
            "counted again.",
            lambda items, closed: sum(above(items, closed)),
        ),
        Mistake(
            "first superset",
            "Your results take the first superset that turns up. Supersets differ in count, and "
            "the dict may be in any order.",
            lambda items, closed: next(iter(above(items, closed)), 0),
        ),
        Mistake(
            "looks it up",
            "Your results are 0 for any itemset that is not itself closed. It may still be "
            "frequent: a closed superset speaks for it.",
            lambda items, closed: closed.get(items, 0),
        ),
        Mistake(
            "proper supersets only",
            "Your results go wrong when the itemset is itself closed. It is then its own closure.",
            lambda items, closed: max((n for s, n in closed.items() if items < s), default=0),
        ),
        Mistake(
            "looks at subsets",
            "Your results use closed itemsets inside this one. Its closure contains it.",
            lambda items, closed: max((n for s, n in closed.items() if s <= items), default=0),
        ),
        Mistake(
            "no answer when infrequent",
            "When no closed itemset contains this one, there is nothing to choose from. That is "
            "what it means not to be frequent.",
            lambda items, closed: max(above(items, closed)),
        ),
    ],
)
