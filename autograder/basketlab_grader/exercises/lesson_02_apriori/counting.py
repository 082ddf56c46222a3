"""The two scans of Apriori: for single items, and for candidates."""

from collections import Counter
from random import Random

from basketlab import Counts, Itemset
from basketlab.judging.values import SameCounts, SameCountsAboveZero
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import (
    baskets,
    level,
    small_problem,
    some_baskets,
    some_of,
    totals,
)
from basketlab_reference import count_candidates, frequent_items


def item_counts(baskets: list[Itemset]) -> Counts:
    return Counter(frozenset({item}) for basket in baskets for item in basket)


def on_threshold(data: list[Itemset], min_count: int) -> bool:
    return min_count in totals(data).values()


ITEM_CASES = [
    Cases(
        "clear of the threshold",
        small_problem,
        [(baskets("tea,jam tea, tea,"), 2), (baskets("ab ab b"), 1), (baskets("ab bc bc b c"), 2)],
        keep=lambda *problem: not on_threshold(*problem),
        weight=2,
    ),
    Cases(
        "exactly on the threshold",
        small_problem,
        [(baskets("a"), 1), (baskets("tea,jam tea,"), 2), (baskets("0,1 0,1 0,2 3, 1,"), 3)],
        keep=on_threshold,
    ),
    Cases(
        "nothing frequent, and empty baskets",
        fixed=[([], 1), (baskets("ab"), 2), (baskets("- a a"), 1)],
        boundary=True,
    ),
]

FREQUENT_ITEMS = Exercise(
    frequent_items,
    points=2,
    comparison=SameCounts,
    cases=ITEM_CASES,
    hints=[
        "Two steps: count every item, then keep those that reach the threshold.",
        "A `Counter` or a dict can count as you loop over each item of each basket.",
        "Each key of the result is an itemset of one item, written `frozenset({item})`.",
    ],
    reasoning="One scan counts all the items at once. The keys are itemsets, so that this level "
    "has the same form as every later one.",
    mistakes=[
        Mistake(
            "strictly above the threshold",
            "Your results lose items whose count equals the minimum. Reaching it is enough.",
            lambda data, m: {key: n for key, n in item_counts(data).items() if n > m},
        ),
        Mistake(
            "keeps every item",
            "Your results hold every item, frequent or not. The threshold plays no part in them.",
            lambda data, m: item_counts(data),
        ),
        Mistake(
            "merges identical baskets",
            "Your results count identical baskets once. Each basket is a sale of its own.",
            lambda data, m: frequent_items(list(set(data)), m),
        ),
        Mistake(
            "counts from zero",
            "Your counts are all one too low, as if the first sight of an item did not count.",
            lambda data, m: {key: n - 1 for key, n in item_counts(data).items() if n - 1 >= m},
        ),
        Mistake(
            "supports for counts",
            "Your results are fractions of the baskets. Counts are whole numbers.",
            lambda data, m: {key: n / len(data) for key, n in frequent_items(data, m).items()},
        ),
        Mistake(
            "compares a fraction with a count",
            "Your results match comparing a fraction of the baskets with min_count, which is a "
            "number of baskets.",
            lambda data, m: {key: n for key, n in item_counts(data).items() if n / len(data) >= m},
        ),
        Mistake(
            "counts whole baskets",
            "Your results count whole baskets. The first level is about the single items in them.",
            lambda data, m: {b: data.count(b) for b in data if data.count(b) >= m},
        ),
    ],
)


def some_candidates(random: Random, size: int) -> tuple[set[Itemset], list[Itemset]]:
    data = some_baskets(random, (4, 6), (4, 12))
    return {some_of(random, data, size, size) for _ in range(random.randint(2, 6))}, data


COUNT_CANDIDATES = Exercise(
    count_candidates,
    points=2,
    comparison=SameCountsAboveZero,
    cases=[
        Cases(
            "pairs",
            lambda random: some_candidates(random, 2),
            [
                (level("ab"), baskets("ab a")),
                (level("ab ac"), baskets("abc abc ab")),
                (level("tea,jam"), baskets("tea,jam,bun")),
            ],
        ),
        Cases(
            "other sizes",
            lambda random: some_candidates(random, random.choice([1, 3, 4])),
            [(level("abc"), baskets("abc abcd ab")), (level("a b"), baskets("ab a"))],
        ),
        Cases(
            "nothing to count",
            fixed=[(set(), baskets("ab")), (level("ab"), []), (level("ab"), baskets("a - b"))],
            weight=0.5,
            boundary=True,
        ),
    ],
    hints=[
        "Read each basket once, and while you have it, update every candidate that it holds.",
        "Start each candidate at 0. Loop over the baskets, and inside that over the candidates.",
    ],
    reasoning="The baskets are the outer loop, so one pass over the data serves the whole level. "
    "Filtering is left to the caller, which knows the threshold.",
    mistakes=[
        Mistake(
            "any of the items",
            "Your results count a basket that holds part of a candidate. It must hold all of it.",
            lambda candidates, data: {c: sum(bool(c & b) for b in data) for c in candidates},
        ),
        Mistake(
            "basket equals candidate",
            "Your results count only baskets that are exactly the candidate. Larger baskets hold "
            "it too.",
            lambda candidates, data: {c: data.count(c) for c in candidates},
        ),
        Mistake(
            "subset the wrong way round",
            "Your results count baskets that fit inside the candidate, not those that hold it.",
            lambda candidates, data: {c: sum(b <= c for b in data) for c in candidates},
        ),
        Mistake(
            "proper subset",
            "Your results skip a basket that is exactly the candidate. It holds every item too.",
            lambda candidates, data: {c: sum(c < b for b in data) for c in candidates},
        ),
        Mistake(
            "never gets past 1",
            "Your counts never pass 1, as if each match replaced the count and did not add to it.",
            lambda candidates, data: {c: 1 for c in candidates for b in data if c <= b},
        ),
        Mistake(
            "merges identical baskets",
            "Your results count identical baskets once. Each basket is a sale of its own.",
            lambda candidates, data: count_candidates(candidates, list(set(data))),
        ),
    ],
)
