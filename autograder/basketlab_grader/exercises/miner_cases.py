"""The cases that Apriori and FP-Growth share, since both find all frequent itemsets."""

from basketlab import Itemset
from basketlab_grader.exercises.definition import Cases
from basketlab_grader.exercises.inputs import (
    baskets,
    deep_problem,
    frequent_in,
    small_problem,
    some_baskets,
    wide_problem,
)


def longest(data: list[Itemset], min_count: int) -> int:
    return max(map(len, frequent_in(data, min_count)), default=0)


MINER_CASES = [
    Cases(
        "items and pairs",
        small_problem,
        [
            (baskets("ab"), 1),
            (baskets("a b"), 1),
            (baskets("ab a b"), 2),
            (baskets("ab ab a"), 2),
            (baskets("tea,jam tea,jam tea,bun"), 2),
            (baskets("ab ac bc"), 1),
        ],
        keep=lambda *problem: longest(*problem) == 2,
        number=5,
    ),
    Cases(
        "three items or more",
        small_problem,
        [
            (baskets("abc"), 1),
            (baskets("abc abc ab ac bc"), 2),
            (baskets("abc ab ac bc a"), 1),
            (baskets("ab ab ac ac bc"), 2),
            (baskets("0,8,16 0,8,16 0,8 0,33"), 2),
        ],
        keep=lambda *problem: longest(*problem) > 2,
        number=5,
        weight=2,
    ),
    Cases(
        "longer baskets",
        deep_problem,
        [(baskets("abcde abcde abce abd acd bcd bde ce"), 2)],
        keep=lambda *problem: longest(*problem) > 3,
        number=3,
        weight=2,
    ),
    Cases(
        "nothing frequent, and empty baskets",
        lambda random: ([frozenset(), *some_baskets(random)], random.choice([2, 20])),
        [([], 1), (baskets("a"), 1), (baskets("ab"), 2), (baskets("- a -"), 1)],
        number=2,
        boundary=True,
    ),
    # The narrower ones stop a brute force by its time, before the widest can fill the memory.
    Cases(
        "too many items to try every itemset",
        lambda random: wide_problem(48, random),
        [wide_problem(19), wide_problem(22)],
        number=1,
        weight=2,
        boundary=True,
        large=True,
    ),
]
