"""Lesson 4: FP-Growth."""

from collections import Counter

from basketlab import Counts, Item, Itemset, Node, Tree
from basketlab_reference.fp_tree import build_tree, insert, nodes_of, sort_basket


def prefix_path(node: Node) -> tuple[Item, ...]:
    """The items above the node, root end first."""
    items = []
    above = node.parent
    while above is not None and above.item is not None:
        items.append(above.item)
        above = above.parent
    return tuple(reversed(items))


def pattern_base(tree: Tree, item: Item) -> list[tuple[tuple[Item, ...], int]]:
    """The prefix path of each of the item's nodes, with that node's count."""
    return [(prefix_path(node), node.count) for node in nodes_of(tree, item)]


def conditional_tree(base: list[tuple[tuple[Item, ...], int]], min_count: int) -> Tree:
    """The FP-tree of a pattern base, holding only the items that are frequent in it."""
    counts: Counter[Item] = Counter()
    for prefix, count in base:
        for item in prefix:
            counts[item] += count
    tree = Tree({item: count for item, count in counts.most_common() if count >= min_count})
    for prefix, count in base:
        insert(tree, sort_basket(frozenset(prefix), tree.header), count)
    return tree


def mine_tree(tree: Tree, min_count: int, suffix: Itemset = frozenset()) -> Counts:
    """Each frequent itemset of the tree, joined with the suffix, with its count."""
    frequent = {}
    for item, count in reversed(tree.header.items()):
        if count >= min_count:
            pattern = suffix | {item}
            frequent[pattern] = count
            smaller_tree = conditional_tree(pattern_base(tree, item), min_count)
            frequent.update(mine_tree(smaller_tree, min_count, pattern))
    return frequent


def fp_growth(baskets: list[Itemset], min_count: int) -> Counts:
    """All frequent itemsets with their counts, found without candidates."""
    return mine_tree(build_tree(baskets, min_count), min_count)
