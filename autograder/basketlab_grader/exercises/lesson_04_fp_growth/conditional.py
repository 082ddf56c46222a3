"""Conditional FP-trees."""

from collections import Counter
from random import Random

from basketlab import Item, Tree
from basketlab.judging.examples import BranchingTree
from basketlab.judging.trees import TreeOfBase
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import some_items, weighted
from basketlab_grader.exercises.lesson_04_fp_growth.bases import CARRIED_OVER
from basketlab_reference import branching_baskets, conditional_tree, insert, sort_basket

Base = list[tuple[tuple[Item, ...], int]]


def some_base(random: Random, most: int) -> tuple[Base, int]:
    items = some_items(random, random.randint(3, 5))
    paths = (tuple(i for i in items if random.random() < 0.55) for _ in range(random.randint(2, 6)))
    base = [(path, random.randint(1, most)) for path in dict.fromkeys(paths) if path]
    return base, random.randint(2, 2 * most)


def filters(base: Base, min_count: int) -> bool:
    return 0 < len(conditional_tree(base, min_count).header) < len(conditional_tree(base, 1).header)


def filled(header: dict[Item, int], base: Base) -> Tree:
    tree = Tree(header)
    for prefix, count in base:
        insert(tree, sort_basket(frozenset(prefix), header), count)
    return tree


def unweighted_header(base: Base, min_count: int) -> Tree:
    counts = Counter(item for prefix, _ in base for item in prefix)
    return filled({item: n for item, n in counts.most_common() if n >= min_count}, base)


def unfiltered_paths(base: Base, min_count: int) -> Tree:
    tree = conditional_tree(base, 1)
    tree.header = conditional_tree(base, min_count).header
    return tree


def once_each(base: Base) -> Base:
    return [(prefix, 1) for prefix, _ in base]


CONDITIONAL_TREE = Exercise(
    conditional_tree,
    points=3,
    comparison=TreeOfBase,
    builds_on=CARRIED_OVER,
    cases=[
        Cases(
            "paths that count 1",
            lambda random: some_base(random, 1),
            [
                (weighted("ab:1 a:1"), 2),
                (weighted("tea,jam:1"), 1),
                (weighted("b:1 ab:1 ac:1 bc:1 c:1"), 2),
            ],
            keep=filters,
            number=4,
        ),
        Cases(
            "paths with larger counts",
            lambda random: some_base(random, 3),
            [
                (weighted("a:2"), 2),
                (weighted("ab:2 b:3 c:1"), 2),
                (weighted("0,1:1 0,2:2 1,2:2"), 3),
            ],
            keep=filters,
            weight=3,
        ),
        Cases(
            "nothing frequent, and empty prefixes",
            fixed=[([], 1), (weighted("a:1 b:1"), 2), (weighted("-:2 a:1"), 1)],
            boundary=True,
        ),
    ],
    hints=[
        "A base is a small data set, in which each path stands for `count` baskets. What would "
        "`build_tree` do with it?",
        "First add up each item's count over the paths, and keep the items that reach the "
        "threshold.",
        "Make a `Tree` with that header. Put each prefix through `sort_basket`, and `insert` it "
        "with its count.",
    ],
    reasoning="These are the two scans of `build_tree`, with a weight on each basket. Items are "
    "counted afresh, because one that is frequent overall may be rare beside this suffix.",
    mistakes=[
        Mistake(
            "no second filter",
            "Your tree keeps items that are rare in this base. Being frequent in the main tree "
            "does not make an item frequent here.",
            lambda base, m: conditional_tree(base, 1),
        ),
        Mistake(
            "filters the header alone",
            "Your header is right, but items that are not in it still get nodes.",
            unfiltered_paths,
        ),
        Mistake(
            "strikes out rare paths",
            "Your results drop a path whose own count is low. Paths share items, so add up first: "
            "the threshold is for items, not paths.",
            lambda base, m: conditional_tree([pair for pair in base if pair[1] >= m], m),
        ),
        Mistake(
            "every path counts 1",
            "Your results treat each path as one basket. It stands for as many as its count.",
            lambda base, m: conditional_tree(once_each(base), m),
        ),
        Mistake(
            "header counts paths",
            "Your header counts the paths that hold an item, not the baskets that they stand for.",
            unweighted_header,
        ),
        Mistake(
            "inserts each path once",
            "Your header is right, but each path goes into the tree once, whatever its count.",
            lambda base, m: filled(conditional_tree(base, m).header, once_each(base)),
        ),
        Mistake(
            "strictly above the threshold",
            "Your tree loses items whose count equals the minimum. Reaching it is enough.",
            lambda base, m: conditional_tree(base, m + 1),
        ),
    ],
)

BRANCHING_BASKETS = Exercise(
    branching_baskets,
    points=1,
    comparison=BranchingTree,
    builds_on=CARRIED_OVER,
    cases=[Cases("the example", fixed=[()])],
    hints=[
        "You need two items that are each frequent beside z, but that do not always come together.",
        "Baskets without z do not change its base. Use them to lift the other items above z.",
    ],
    reasoning="a and b are each with z twice, but never in the same basket, so they start two "
    "branches. The baskets without z only keep z last in the header.",
)
