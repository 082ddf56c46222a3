"""Lesson 3: the FP-tree."""

from collections import Counter

from basketlab import Counts, Item, Itemset, Node, Tree


def header_table(baskets: list[Itemset], min_count: int) -> dict[Item, int]:
    """The frequent items with their counts, by falling count."""
    counts = Counter(item for basket in baskets for item in basket)
    order = sorted(counts, key=lambda item: (-counts[item], item))
    return {item: counts[item] for item in order if counts[item] >= min_count}


def sort_basket(basket: Itemset, header: dict[Item, int]) -> list[Item]:
    """The basket's frequent items, in header order."""
    return [item for item in header if item in basket]


def insert(tree: Tree, path: list[Item], count: int = 1) -> None:
    """Add a sorted path to the tree `count` times, with parents and links."""
    node = tree.root
    for item in path:
        if item not in node.children:
            child = Node(item, parent=node)
            node.children[item] = child
            child.link = tree.first.get(item)  # the new node goes to the front of the chain
            tree.first[item] = child
        node = node.children[item]
        node.count += count


def build_tree(baskets: list[Itemset], min_count: int) -> Tree:
    """The FP-tree of the baskets, from two scans."""
    tree = Tree(header_table(baskets, min_count))
    for basket in baskets:
        insert(tree, sort_basket(basket, tree.header))
    return tree


def nodes_of(tree: Tree, item: Item) -> list[Node]:
    """The item's nodes, found by following their links."""
    nodes = []
    node = tree.first.get(item)
    while node is not None:
        nodes.append(node)
        node = node.link
    return nodes


def tree_baskets(tree: Tree) -> Counts:
    """The non-empty filtered baskets in the tree, and how often each went in."""
    baskets = {}
    to_visit = [(node, frozenset({node.item})) for node in tree.root.children.values()]
    while to_visit:
        node, items = to_visit.pop()
        ended_here = node.count - sum(child.count for child in node.children.values())
        if ended_here > 0:
            baskets[items] = ended_here
        to_visit += [(child, items | {child.item}) for child in node.children.values()]
    return baskets
