"""Misconceptions of hand work, each as the way in which it would fill in a part of the sheet.

One is named only if it accounts for the whole header, tree or column, and no rival does.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from basketlab.byhand.problem import Nodes, Problem, by_name, falling_order
from basketlab.byhand.working import Entries, patterns_in, trees_of
from basketlab.paths import base_in, in_order, leaves_of
from basketlab.truth import item_totals, once_each, prefix_counts

Make = TypeVar("Make")


@dataclass(frozen=True)
class Slip(Generic[Make]):
    name: str
    message: str
    make: Make


def _header(counts: dict[str, int], least: int) -> dict[str, int]:
    return {item: counts[item] for item in falling_order(counts) if counts[item] >= least}


def _distinct(problem: Problem) -> list[frozenset[str]]:
    return list(dict.fromkeys(map(frozenset, problem.rows.values())))


def _by_name(problem: Problem) -> dict[str, int]:
    return {item: problem.frequent[item] for item in sorted(problem.frequent, key=by_name)}


BY_NAME = (
    "orders items by name",
    "The items stand in the order of their names. An FP-tree puts the commonest first, so that as "
    "many baskets as possible share their first nodes.",
)
RARE_FIRST = (
    "orders items from rare to common",
    "The rarest item comes first here. Mining starts from the rare end, but the header and the "
    "tree start from the common one.",
)
UNFILTERED = (
    "keeps infrequent items",
    "An item below the minimum count is in no frequent pattern. It is dropped after the first "
    "scan, and never enters the header or the tree.",
)
MERGED = (
    "counts identical baskets once",
    "Two baskets with the same items are still two baskets, and each of them counts.",
)

HEADER: list[Slip[Callable[[Problem], dict[str, int]]]] = [
    Slip(
        "needs more than the minimum count",
        "The items that are missing have exactly the minimum count. To meet it is enough.",
        lambda p: _header(p.counts, p.min_count + 1),
    ),
    Slip(*BY_NAME, _by_name),
    Slip(*RARE_FIRST, lambda p: dict(reversed(_header(p.counts, p.min_count).items()))),
    Slip(*UNFILTERED, lambda p: _header(p.counts, 1)),
    Slip(
        *MERGED,
        lambda p: _header(dict(sorted(item_totals(once_each(_distinct(p))).items())), p.min_count),
    ),
]


def _one_node_each(problem: Problem, order: list[str]) -> Nodes:
    """Each item where it first appears, with its whole count."""
    places: dict[str, tuple[str, ...]] = {}
    for row in problem.rows.values():
        above: tuple[str, ...] = ()
        for item in in_order(row, order):
            above = places.setdefault(item, (*above, item))
    return {path: problem.counts[item] for item, path in places.items()}


def _ties_both_ways(problem: Problem, order: list[str]) -> Nodes:
    other = falling_order({item: problem.counts[item] for item in reversed(order)})
    rows = once_each(problem.rows.values())
    return dict(prefix_counts(rows[::2], order) + prefix_counts(rows[1::2], other))


TIES_BOTH_WAYS: Slip[Callable[[Problem, list[str]], Nodes]] = Slip(
    "breaks a tie differently from basket to basket",
    "Two items with the same count stand one way round on one branch and the other way on "
    "another. Choose once, in the header, and sort every basket by that.",
    _ties_both_ways,
)
TREE: list[Slip[Callable[[Problem, list[str]], Nodes]]] = [
    Slip(*BY_NAME, lambda p, _: p.tree(list(_by_name(p)))),
    Slip(*RARE_FIRST, lambda p, order: p.tree(order[::-1])),
    Slip(
        *UNFILTERED,
        lambda p, order: p.tree(list(dict.fromkeys([*order, *falling_order(p.counts)]))),
    ),
    Slip(*MERGED, lambda p, order: dict(prefix_counts(once_each(_distinct(p)), order))),
    Slip(
        "keeps one node for each item",
        "Each item has a single node here. A node stands for a whole path from the root, so an "
        "item that is reached by two different paths has two nodes.",
        _one_node_each,
    ),
    TIES_BOTH_WAYS,
]


def _whole_baskets(problem: Problem, tree: Nodes, item: str) -> Entries:
    order = falling_order({path[-1]: problem.counts.get(path[-1], 0) for path in tree}, tree)
    order = [other for other in order if other != item]
    rests = Counter(in_order(problem.rows[label], order) for label in problem.holders([item]))
    return [(path, count) for path, count in rests.items() if path]


BASE: list[Slip[Callable[[Problem, Nodes, str], Entries]]] = [
    Slip(
        "leaves the item in its own paths",
        "Each path ends with the row's own item. The base holds what comes before that item: the "
        "item is the condition, and is taken as given.",
        lambda _, tree, item: [(path, n) for path, n in tree.items() if path[-1] == item],
    ),
    Slip(
        "gives every path the count 1",
        "Every path counts 1 here. A node may stand for several baskets, and its path stands for "
        "just as many.",
        lambda _, tree, item: [(path, 1) for path, _ in base_in(tree, item)],
    ),
    Slip(
        "gives a path its parent's count",
        "Each path has the count of its own last node. That includes baskets which never reach "
        "the row's item. Which node counts just those that do?",
        lambda _, tree, item: [(path, tree[path]) for path, _ in base_in(tree, item)],
    ),
    Slip(
        "reads the base from whole baskets",
        "Your bases hold items that come later in the header. A base is read upwards from the "
        "item's nodes; patterns with a later item were found in that item's row.",
        _whole_baskets,
    ),
]

CONDITIONAL: list[Slip[Callable[[Entries, list[str], int, Nodes], list[Nodes]]]] = [
    Slip(
        "does not filter the base",
        "Every item of the base is in your conditional trees. The base is a small data set of its "
        "own, and an item must reach the minimum count again within it.",
        lambda base, order, _, like: trees_of(base, order, 1, like),
    ),
    Slip(
        "strikes out paths before adding them up",
        "Paths with a low count have been struck out whole. The minimum count is for items, after "
        "adding up all the paths that hold them.",
        lambda base, order, least, like: trees_of(
            [entry for entry in base if entry[1] >= least], order, least, like
        ),
    ),
]


def _one_branch(tree: Nodes, item: str, min_count: int) -> Entries:
    best: dict[frozenset[str], tuple[tuple[str, ...], int]] = {}
    for leaf in leaves_of(tree):
        branch = {path: count for path, count in tree.items() if leaf[: len(path)] == path}
        for items, count in patterns_in(branch, item, min_count):
            best.setdefault(frozenset(items), (items, count))
    return list(best.values())


PATTERNS: list[Slip[Callable[[Nodes, str, int], Entries]]] = [
    Slip(
        "lists whole paths but not their combinations",
        "Only whole branches are listed. Every basket that holds a branch holds each part of it "
        "too, so the parts are patterns as well.",
        lambda tree, item, least: [
            ((*leaf, item), tree[leaf]) for leaf in leaves_of(tree) if tree[leaf] >= least
        ],
    ),
    Slip(
        "reads one branch at a time",
        "Your counts come from one branch at a time. When an item sits on two branches of a "
        "conditional tree, the baskets of both count.",
        _one_branch,
    ),
    Slip(
        "leaves the row's item out of its patterns",
        "These are the itemsets of the conditional tree. Its counts are of baskets that also hold "
        "the row's item, so that item is part of each pattern.",
        lambda tree, item, least: [(items[:-1], n) for items, n in patterns_in(tree, item, least)],
    ),
]
