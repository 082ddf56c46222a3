"""A whole tree, and its size."""

from collections.abc import Iterable

from basketlab import Item, Itemset, Tree
from basketlab.judging.examples import SmallerTree
from basketlab.judging.trees import TreeOfBaskets
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import baskets, deep_problem, small_problem, totals
from basketlab_reference import build_tree, header_table, insert, smaller_tree, sort_basket


def grown(header: dict[Item, int], paths: Iterable[list[Item]]) -> Tree:
    tree = Tree(header)
    for path in paths:
        insert(tree, path)
    return tree


def from_part(baskets: list[Itemset], min_count: int, part: Iterable[Itemset]) -> Tree:
    header = header_table(baskets, min_count)
    return grown(header, (sort_basket(basket, header) for basket in part))


def with_rare_items(baskets: list[Itemset], min_count: int) -> Tree:
    everything = header_table(baskets, 1)
    paths = (sort_basket(basket, everything) for basket in baskets)
    return grown(header_table(baskets, min_count), paths)


def until_nothing_frequent(baskets: list[Itemset], min_count: int) -> Tree:
    header = header_table(baskets, min_count)
    ends = [number for number, basket in enumerate(baskets) if basket.isdisjoint(header)]
    return from_part(baskets, min_count, baskets[: min(ends, default=len(baskets))])


BUILD_TREE = Exercise(
    build_tree,
    points=3,
    comparison=TreeOfBaskets,
    builds_on=["header_table", "sort_basket", "insert"],
    cases=[
        Cases(
            "every item frequent",
            lambda random: (small_problem(random)[0], 1),
            [(baskets("ab b"), 1), (baskets("tea,jam tea,jam"), 1), (baskets("ab a b"), 1)],
            number=5,
            weight=2,
        ),
        Cases(
            "some items infrequent",
            small_problem,
            [(baskets("ab a"), 2), (baskets("c ab bd ab b"), 2)],
            keep=lambda data, m: min(totals(data).values()) < m <= max(totals(data).values()),
            number=5,
            weight=2,
        ),
        Cases("larger trees", deep_problem, [(baskets("abc abd acd bcd cd d"), 2)], number=3),
        Cases(
            "nothing frequent, and empty baskets",
            fixed=[([], 1), (baskets("ab"), 2), (baskets("- a"), 1)],
            boundary=True,
        ),
    ],
    hints=[
        "You have written all the parts. Which belongs to the first scan, and which to the second?",
        "Make the header, and an empty `Tree` from it. Sort and insert each basket. "
        "Return the tree.",
    ],
    reasoning="The first scan fixes the order of the items, and the second inserts each basket in "
    "that order. The baskets are never read again.",
    mistakes=[
        Mistake(
            "inserts infrequent items",
            "Your tree has nodes for items that are not in its header. A basket is filtered before "
            "it goes in.",
            with_rare_items,
        ),
        Mistake(
            "ignores the threshold",
            "Your tree holds every item, whatever min_count is.",
            lambda data, m: build_tree(data, 1),
        ),
        Mistake(
            "merges identical baskets",
            "Identical baskets go into your tree once. They share a path, but each adds to its "
            "counts.",
            lambda data, m: from_part(data, m, dict.fromkeys(data)),
        ),
        Mistake(
            "first basket only",
            "Your tree holds the first basket alone, as if the loop ended on its first turn.",
            lambda data, m: from_part(data, m, data[:1]),
        ),
        Mistake(
            "last basket only",
            "Your tree holds the last basket alone. All the baskets go into one and the same tree.",
            lambda data, m: from_part(data, m, data[-1:]),
        ),
        Mistake(
            "no second scan",
            "Your tree has its header and no nodes. The second scan puts the baskets in.",
            lambda data, m: Tree(header_table(data, m)),
        ),
        Mistake(
            "stops at an empty path",
            "Your tree stops growing at a basket with nothing frequent in it. Later baskets still "
            "count.",
            until_nothing_frequent,
        ),
    ],
)

SMALLER_TREE = Exercise(
    smaller_tree,
    points=1,
    comparison=SmallerTree,
    cases=[Cases("the example", fixed=[()])],
    hints=[
        "An item can be common without helping others to share: it may be bought mostly alone.",
        "Let b and c always come together, sometimes with a. If a stands first, the pair is drawn "
        "twice. Three items and four baskets are enough.",
    ],
    reasoning="a is the most common item, but mostly alone. Put first, it splits b and c over two "
    "branches: 5 nodes. Put last, it lets them share one: 4 nodes.",
)
