"""The recursion, and FP-Growth as a whole."""

from collections.abc import Callable
from itertools import combinations
from random import Random

from basketlab import Counts, Itemset, Tree
from basketlab.judging.trees import CountsFromTree
from basketlab.judging.values import SameCounts
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import itemset, small_problem, tree, tree_of, wide_problem
from basketlab_grader.exercises.lesson_04_fp_growth.bases import CARRIED_OVER
from basketlab_grader.exercises.miner_cases import MINER_CASES
from basketlab_reference import build_tree, conditional_tree, fp_growth, mine_tree, pattern_base

EARLIER = [*CARRIED_OVER, "prefix_path", "pattern_base", "conditional_tree"]


def some_tree(random: Random) -> tuple[Tree, int]:
    data, min_count = small_problem(random)
    return tree_of(data, min_count, random), min_count


def with_suffix(random: Random) -> tuple[Tree, int, Itemset]:
    drawn, min_count = some_tree(random)
    numbers = any(isinstance(item, int) for item in drawn.header)
    suffixes = ["7", "5,7"] if numbers else ["yam,", "yam,kale"]
    return drawn, min_count, itemset(random.choice(suffixes))


def longest(drawn: Tree, min_count: int, *_: Itemset) -> int:
    return max(map(len, mine_tree(drawn, min_count)), default=0)


def faulty(fault: str) -> Callable[..., Counts]:
    """`mine_tree` with one thing wrong."""

    def variant(tree: Tree, min_count: int, suffix: Itemset = frozenset()) -> Counts:
        found = {}
        for item, count in tree.header.items():
            pattern = suffix | {item}
            base = pattern_base(tree, item)
            smaller = conditional_tree(base, 1 if fault == "no filter" else min_count)
            if fault != "ends only" or not smaller.header:
                found[pattern] = tree.first[item].count if fault == "first node" else count
            if fault == "combinations":
                for size in range(1, len(smaller.header) + 1):
                    for items in combinations(smaller.header, size):
                        found[pattern | set(items)] = min(smaller.header[i] for i in items)
            elif fault == "one level":
                found |= {pattern | {other}: n for other, n in smaller.header.items()}
            else:
                passed = frozenset({item}) if fault == "newest" else pattern
                found |= variant(smaller, min_count, passed)
        return found

    return variant


def no_overwriting(drawn: Tree, min_count: int, *_: Itemset) -> bool:
    """Where a variant writes one key twice, what it keeps depends on the order of its loop."""
    return len(set(mine_tree(drawn, min_count).values())) < 2


MINE_TREE = Exercise(
    mine_tree,
    points=4,
    comparison=CountsFromTree,
    builds_on=EARLIER,
    cases=[
        Cases(
            "items and pairs",
            some_tree,
            [(tree("ab"), 1), (tree("ab a b"), 2), (tree("tea,jam tea,jam tea,"), 2)],
            keep=lambda *problem: longest(*problem) == 2,
            number=4,
            weight=2,
        ),
        Cases(
            "deeper recursion",
            some_tree,
            [
                (tree("abc"), 1),
                (tree("abc ab a"), 1),
                (tree("abc abc ab ab"), 2),
                (tree("abc ab ac bc"), 1),
                (tree("ac ac bc bc ab ab ab"), 2),
                (tree("0,1,2,3 0,1,2,3 0,1,2 0,1,3 0,2,3 1,2,3"), 2),
            ],
            keep=lambda *problem: longest(*problem) > 2,
            number=5,
            weight=3,
        ),
        Cases(
            "with a suffix",
            with_suffix,
            [
                (tree("a"), 1, itemset("z")),
                (tree("ab"), 1, itemset("z")),
                (tree("ab ab a"), 2, itemset("yz")),
            ],
            keep=longest,
            number=3,
            weight=2,
        ),
        Cases(
            "an empty tree",
            fixed=[(tree(""), 1), (tree(""), 1, itemset("z"))],
            weight=0.5,
            boundary=True,
        ),
        Cases(
            "too many items to try every itemset",
            fixed=[(tree_of(*wide_problem(width)), 2) for width in (19, 22)],
            weight=0.5,
            boundary=True,
            large=True,
        ),
    ],
    hints=[
        "Take one item of the header. Which single pattern can you write down at once, and with "
        "what count?",
        "Every longer pattern that ends in that one is a pattern of its conditional tree. Trust "
        "`mine_tree` to find those, and tell it the suffix to add.",
        "For each item: record `suffix | {item}` with the header's count. Build the item's base "
        "and conditional tree. Mine that tree with the longer suffix, and merge in what comes "
        "back.",
    ],
    reasoning="Each pattern has one last item in header order, so the items split the work with no "
    "overlap. An empty header ends the recursion without a special case.",
    mistakes=[
        Mistake(
            "omits a pattern that grows",
            "Your results keep a pattern only when its conditional tree is empty. A pattern that "
            "can grow is frequent itself too.",
            faulty("ends only"),
            predictable=lambda drawn, *rest: longest(drawn, *rest) < 3,
        ),
        Mistake(
            "newest item as the suffix",
            "Your patterns lose items as the recursion goes down. The suffix is everything chosen "
            "so far, not only the newest item.",
            faulty("newest"),
            predictable=lambda drawn, m, *suffix: (
                no_overwriting(drawn, m) or (not suffix and longest(drawn, m) < 3)
            ),
        ),
        Mistake(
            "never grows",
            "Your patterns never grow past one item of the tree. Do the deeper calls know the item "
            "that they are about, and do their results reach yours?",
            lambda tree, m, suffix=frozenset(): {suffix | {i}: n for i, n in tree.header.items()},
        ),
        Mistake(
            "one level only",
            "Your patterns stop at two items of the tree. A conditional tree is mined just as the "
            "main tree is, with conditional trees of its own.",
            faulty("one level"),
        ),
        Mistake(
            "every combination",
            "Your results take every combination of a conditional tree's items. That holds only "
            "for a single path: items on different branches need not occur together.",
            faulty("combinations"),
        ),
        Mistake(
            "no second filter",
            "Your results hold patterns below the threshold. It applies in every conditional tree, "
            "not only the first.",
            faulty("no filter"),
        ),
        Mistake(
            "one node's count",
            "Your counts come from one node. An item on several branches has the sum of its nodes.",
            faulty("first node"),
            predictable=lambda drawn, *rest: longest(drawn, *rest) < 2 or len(drawn.header) < 3,
        ),
        Mistake(
            "ignores the suffix",
            "Your patterns lack the suffix that was passed in. Every basket of a conditional tree "
            "holds it, so every pattern does.",
            lambda tree, m, suffix=None: faulty("")(tree, m),
        ),
    ],
)

FP_GROWTH = Exercise(
    fp_growth,
    points=2,
    comparison=SameCounts,
    builds_on=[*EARLIER, "mine_tree"],
    cases=MINER_CASES,
    hints=[
        "Two functions that you already have, one after the other.",
        "One turns baskets into a tree, and the other a tree into itemsets. Both need `min_count`.",
    ],
    reasoning="Two scans build the tree. All the rest happens in memory, with an empty suffix.",
    mistakes=[
        Mistake(
            "mines with no threshold",
            "Your results hold rare combinations of frequent items. The threshold is needed for "
            "mining as well as for building.",
            lambda data, m: mine_tree(build_tree(data, m), 1),
        ),
        Mistake(
            "merges identical baskets",
            "Your results count identical baskets once. Each basket is a sale of its own.",
            lambda data, m: mine_tree(build_tree(list(set(data)), m), m),
        ),
        Mistake(
            "strictly above the threshold",
            "Your results lose itemsets whose count equals the minimum. Reaching it is enough.",
            lambda data, m: mine_tree(build_tree(data, m + 1), m + 1),
        ),
    ],
)
