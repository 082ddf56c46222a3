"""Adding one path to a tree."""

from collections.abc import Callable
from random import Random

from basketlab import Item, Node, Tree, truth
from basketlab.judging.trees import SameTree
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import baskets, path, some_baskets, totals, tree_of
from basketlab_reference import insert


def some_insertion(random: Random) -> tuple[Tree, list[Item]]:
    tree = tree_of(some_baskets(random, (4, 6), (2, 7)), random=random)
    return tree, [item for item in tree.header if random.random() < 0.6]


def some_first_insertion(random: Random) -> tuple[Tree, list[Item]]:
    tree, items = some_insertion(random)
    return Tree(tree.header), items


def insertion(before: str, items: str, *count: int) -> tuple[object, ...]:
    """The tree of the baskets `before`, under a header that allows for the new path too."""
    header = totals(baskets(before) + baskets(items) * max(count, default=1))
    prefixes = truth.prefix_counts(truth.once_each(baskets(before)), header)
    return truth.as_tree(header, prefixes), [i for i in header if i in path(items)], *count


def faulty(fault: str) -> Callable[..., None]:
    """`insert` with one thing wrong."""

    def variant(tree: Tree, path: list[Item], count: int = 1) -> None:
        node = tree.root
        for item in path:
            new = item not in node.children or fault == "always new"
            if new and fault == "one node" and item in tree.first:
                node.children[item] = tree.first[item]
            elif new:
                child = node.children[item] = Node(item, parent=None if fault == "parent" else node)
                child.count = count if fault == "twice" else 0
                if fault == "no chain yet" and item not in tree.first:
                    raise KeyError(item)
                child.link = None if fault == "overwrite" else tree.first.get(item)
                if fault != "no links" and (fault != "first only" or item not in tree.first):
                    tree.first[item] = child
                if fault == "self link":
                    child.link = child
            child = node.children[item]
            if fault == "one for old" and not new:
                child.count += 1
            elif (fault != "old unchanged" or new) and (fault != "last only" or item == path[-1]):
                child.count += count
            node = node if fault == "stays" else child

    return variant


INSERT = Exercise(
    insert,
    points=4,
    comparison=SameTree,
    in_place=True,
    cases=[
        Cases(
            "into an empty tree",
            some_first_insertion,
            [insertion("", "a"), insertion("", "tea,jam")],
            keep=lambda tree, items: items,
            number=3,
        ),
        Cases(
            "sharing and branching",
            some_insertion,
            [
                insertion("a", "ab"),
                insertion("ab a", "b"),
                insertion("abc", "ab"),
                insertion("abc ac a b", "bc"),
                insertion("0,1 0,", "0,2"),
            ],
            keep=lambda tree, items: items,
            weight=4,
        ),
        Cases(
            "several times at once",
            lambda random: (*some_insertion(random), random.randint(2, 5)),
            [insertion("", "a", 2), insertion("a", "ab", 3)],
            keep=lambda tree, items, count: items,
            number=4,
            weight=2,
        ),
        Cases("an empty path", fixed=[insertion("a", "-"), insertion("", "-", 2)], boundary=True),
    ],
    hints=[
        "Keep one variable for where you stand, starting at the root. For each item there are two "
        "cases: the child is there, or it is not.",
        "A new node needs three connections: its parent, its place in the parent's `children`, and "
        "a place in the item's chain. The front of the chain is the easiest place.",
        "For each item: if there is no such child, make one with count 0, point its `link` at the "
        "chain's old start, and make it the new start. In either case step to the child and add "
        "`count`.",
    ],
    reasoning="A new node starts at 0, so old and new nodes are then treated alike. Putting it at "
    "the front of its chain takes two assignments, however long the chain is.",
    mistakes=[
        Mistake(
            "overwrites the link",
            "Each new node replaces the start of its chain, and the older nodes drop out. A chain "
            "must reach every node of its item.",
            faulty("overwrite"),
        ),
        Mistake(
            "no links",
            "The nodes are right, but no new node joins a chain. Mining will find an item's nodes "
            "only through tree.first and the links.",
            faulty("no links"),
        ),
        Mistake(
            "links only an item's first node",
            "An item's first node starts a chain, but later nodes never join it.",
            faulty("first only"),
        ),
        Mistake(
            "links a node to itself",
            "Each new node links to itself. By the time its link is set, the old start of the "
            "chain has been lost.",
            faulty("self link"),
        ),
        Mistake(
            "expects a chain already",
            "It fails whenever an item gets its first node. That item has no chain yet, so it is "
            "not in tree.first. A dict's `get` gives None for a missing key.",
            faulty("no chain yet"),
        ),
        Mistake(
            "no parent",
            "Your new nodes do not know their parent. Mining climbs from a node to the root.",
            faulty("parent"),
        ),
        Mistake(
            "never shares a node",
            "A new node replaces the child that was already there, and all below it is lost. "
            "Baskets that start alike share nodes.",
            faulty("always new"),
        ),
        Mistake(
            "one node for each item",
            "Your tree reuses an item's node from another branch. A node stands for one whole "
            "prefix, so an item needs a node on each branch where it occurs.",
            faulty("one node"),
        ),
        Mistake(
            "never steps down",
            "Every item hangs from the root. Each item of a path belongs under the one before it.",
            faulty("stays"),
        ),
        Mistake(
            "counts a new node twice",
            "New nodes count double, as if they were given the count when made and again after.",
            faulty("twice"),
        ),
        Mistake(
            "shared nodes keep their count",
            "Nodes that were already there keep their old count. The new basket passes through "
            "them too.",
            faulty("old unchanged"),
        ),
        Mistake(
            "counts only at the end",
            "Only the path's last node gains. A count is of the baskets that pass through a node, "
            "not only those that end there.",
            faulty("last only"),
        ),
        Mistake(
            "shared nodes gain 1",
            "Nodes that were already there gain 1, whatever `count` is. The path goes through them "
            "that many times as well.",
            faulty("one for old"),
        ),
        Mistake(
            "ignores the count",
            "Your results add the path once, whatever `count` is.",
            lambda tree, path, count=1: insert(tree, path),
        ),
    ],
)
