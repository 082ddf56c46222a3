"""What is true of a few baskets, straight from the definitions.

The judge, the explorers and the by-hand sheets rest on this. It enumerates everything, so it
suits small inputs only, and it is not how the exercises are to be done.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations

from basketlab.errors import BasketlabError
from basketlab.structures import Item, Itemset, Node, Tree

Path = tuple[Item, ...]
Weighted = Iterable[tuple[Iterable[Item], int]]

MOST_SUBSETS = 1 << 18


def once_each(baskets: Iterable[Iterable[Item]]) -> list[tuple[Iterable[Item], int]]:
    """Plain baskets in the weighted form of a pattern base."""
    return [(basket, 1) for basket in baskets]


def item_totals(weighted: Weighted) -> Counter[Item]:
    """The weight behind each item."""
    return Counter(item for items, weight in weighted for item in [*set(items)] * weight)


def subset_counts(baskets: Iterable[Iterable[Item]]) -> Counter[Itemset]:
    """The count of every non-empty itemset that some basket holds."""
    distinct = [set(basket) for basket in baskets]
    if sum(1 << len(basket) for basket in distinct) > MOST_SUBSETS:
        raise BasketlabError("These baskets hold too many itemsets to list. Use shorter baskets.")
    return Counter(
        frozenset(subset)
        for basket in distinct
        for size in range(1, len(basket) + 1)
        for subset in combinations(basket, size)
    )


def prefix_counts(weighted: Weighted, order: Iterable[Item]) -> Counter[Path]:
    """An FP-tree by its definition: one node for each prefix of the baskets put in `order`."""
    place = {item: number for number, item in enumerate(order)}
    items = list(place)
    prefixes: Counter[Path] = Counter()
    for basket, weight in weighted:
        path = tuple(items[n] for n in sorted({place[item] for item in basket if item in place}))
        prefixes.update({path[:end]: weight for end in range(1, len(path) + 1)})
    return prefixes


def as_tree(header: Mapping[Item, int], prefixes: Mapping[Path, int]) -> Tree:
    """Prefix counts as a `Tree` to draw. Each prefix must come after its own prefixes."""
    tree = Tree(dict(header))
    nodes = {(): tree.root} | {path: Node(path[-1], count) for path, count in prefixes.items()}
    for path in prefixes:
        nodes[path].parent = nodes[path[:-1]]
        nodes[path[:-1]].children[path[-1]] = nodes[path]
    for path in reversed(list(prefixes)):
        nodes[path].link, tree.first[path[-1]] = tree.first.get(path[-1]), nodes[path]
    return tree
