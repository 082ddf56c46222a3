"""Apriori as a whole."""

from collections import Counter

from basketlab import Counts, Itemset
from basketlab.judging.values import SameCounts
from basketlab_grader.exercises.definition import Exercise, Mistake
from basketlab_grader.exercises.miner_cases import MINER_CASES
from basketlab_reference import apriori, count_candidates, frequent_items, join, prune


def levels(baskets: list[Itemset], first_count: int, later_count: int) -> list[Counts]:
    found = [frequent_items(baskets, first_count)]
    while found[-1]:
        level = set(found[-1])
        counts = count_candidates(prune(join(level), level), baskets)
        found.append({itemset: n for itemset, n in counts.items() if n >= later_count})
    return found[:-1]


def merged(found: list[Counts]) -> Counts:
    return {itemset: count for level in found for itemset, count in level.items()}


def records_before_filtering(baskets: list[Itemset], min_count: int) -> Counts:
    found = levels(baskets, min_count, min_count)
    counted = [count_candidates(prune(join(set(level)), set(level)), baskets) for level in found]
    return merged(found + counted)


def counts_each_copy(baskets: list[Itemset], min_count: int) -> Counts:
    found = [frequent_items(baskets, min_count)]
    while found[-1]:
        rows = [(a, b) for a in found[-1] for b in found[-1] if sorted(a) < sorted(b)]
        copies = [a | b for a, b in rows if len(a | b) == len(a) + 1]
        counts = Counter(copy for copy in copies for basket in baskets if copy <= basket)
        found.append({itemset: n for itemset, n in counts.items() if n >= min_count})
    return merged(found)


APRIORI = Exercise(
    apriori,
    points=4,
    comparison=SameCounts,
    builds_on=["frequent_items", "join", "prune", "count_candidates"],
    cases=MINER_CASES,
    hints=[
        "Keep two things apart: all that you have found so far, and the newest level alone.",
        "One round is join, prune, count, filter. `set(counts)` gives the itemsets of a dict.",
        "Start with the frequent items. While the newest level is not empty: add it to the result, "
        "then replace it with the candidates made from it whose counts reach the threshold.",
    ],
    reasoning="Each round turns the frequent k-itemsets into the frequent (k+1)-itemsets with one "
    "scan. An empty level ends it, because nothing larger can be frequent without frequent "
    "subsets.",
    mistakes=[
        Mistake(
            "accepts every candidate",
            "Your results keep candidates that count too low. Surviving the prune only means that "
            "an itemset might be frequent; its count decides.",
            lambda data, m: merged(levels(data, m, 0)),
        ),
        Mistake(
            "records before filtering",
            "Your results hold candidates that were counted and fell short. They are rightly kept "
            "out of the next join, but they do not belong in the result either.",
            records_before_filtering,
        ),
        Mistake(
            "last level only",
            "Your results hold only the largest itemsets. Those of every earlier level are "
            "frequent too.",
            lambda data, m: merged(levels(data, m, m)[-1:]),
        ),
        Mistake(
            "loses the first level",
            "Your results lack the single items. They are frequent itemsets as well.",
            lambda data, m: merged(levels(data, m, m)[1:]),
        ),
        Mistake(
            "loses the last level",
            "Your results lack the last level that was found. It is frequent even if nothing "
            "follows from it.",
            lambda data, m: merged(levels(data, m, m)[:-1]),
        ),
        Mistake(
            "single items only",
            "Your results never get past single items. Do later levels reach the result?",
            lambda data, m: frequent_items(data, m),
        ),
        Mistake(
            "stops at pairs",
            "Your results stop at pairs. Each new level must be joined in its turn, until one "
            "comes out empty.",
            lambda data, m: merged(levels(data, m, m)[:2]),
        ),
        Mistake(
            "stops at triples",
            "Your results stop at three items. Only the data can say how many levels there are.",
            lambda data, m: merged(levels(data, m, m)[:3]),
        ),
        Mistake(
            "strictly above the threshold",
            "Your results lose larger itemsets whose count equals the minimum. Reaching it is "
            "enough, at every level.",
            lambda data, m: merged(levels(data, m, m + 1)),
        ),
        Mistake(
            "counts each copy of a candidate",
            "Your results count a candidate once for each way in which it was made. A basket "
            "should add 1 to it, however many parents it has.",
            counts_each_copy,
        ),
    ],
)
