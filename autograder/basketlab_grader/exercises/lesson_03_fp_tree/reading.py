"""Reading a tree: along the links, and down the branches."""

from collections.abc import Callable
from random import Random

from basketlab import Counts, Item, Itemset, Node, Tree
from basketlab.judging.trees import CountsFromTree, SameNodes
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import some_baskets, tree, tree_of
from basketlab_reference import nodes_of, tree_baskets


def some_tree(random: Random) -> Tree:
    return tree_of(some_baskets(random, (4, 6), (4, 10)), random=random)


def some_item(random: Random) -> tuple[Tree, Item]:
    drawn = some_tree(random)
    return drawn, random.choice(list(drawn.header))


NODES_OF = Exercise(
    nodes_of,
    points=2,
    comparison=SameNodes,
    cases=[
        Cases(
            "several nodes",
            some_item,
            [(tree("ab a b"), "b"), (tree("abc ac bc a b ab"), "c")],
            keep=lambda *query: len(nodes_of(*query)) > 1,
            number=6,
            weight=3,
        ),
        Cases("one node", fixed=[(tree("a"), "a"), (tree("0,1 1,"), 0)], boundary=True),
    ],
    hints=[
        "`tree.first[item]` is one of the nodes. How do you get from it to the next? How do you "
        "know that there is no next?",
        "While the node is not None: put it in a list, and move to its `link`.",
    ],
    reasoning="The links make a chain that ends in None, so an item's nodes are found without "
    "searching the tree.",
    mistakes=[
        Mistake(
            "first node only",
            "Your results hold only the start of the chain. Its link leads to more.",
            lambda tree, item: [tree.first[item]],
        ),
        Mistake(
            "loses the last node",
            "Your results lack the chain's last node. A node with no link still belongs to it.",
            lambda tree, item: nodes_of(tree, item)[:-1],
        ),
        Mistake(
            "loses the first node",
            "Your results lack the chain's first node, as if you stepped before you collected.",
            lambda tree, item: nodes_of(tree, item)[1:],
        ),
        Mistake(
            "one step only",
            "Your results follow one link and stop. A chain can be of any length.",
            lambda tree, item: nodes_of(tree, item)[:2],
        ),
    ],
)


def read_off(tree: Tree, amount: Callable[[Node], int | None]) -> Counts:
    """The items down to each node, with its amount unless that is None."""
    found = {}
    places: list[tuple[Node, Itemset]] = [(tree.root, frozenset())]
    for node, items in places:
        places += [(child, items | {child.item}) for child in node.children.values()]
        if items and (count := amount(node)) is not None:
            found[items] = count
    return found


def below(node: Node) -> list[int]:
    return [child.count for child in node.children.values()]


def ends_inside(drawn: Tree) -> bool:
    return tree_baskets(drawn) != read_off(drawn, lambda n: None if n.children else n.count)


TREE_BASKETS = Exercise(
    tree_baskets,
    points=3,
    comparison=CountsFromTree,
    builds_on=["nodes_of"],
    cases=[
        Cases(
            "baskets that end at leaves",
            lambda random: (some_tree(random),),
            [(tree("ab"),), (tree("tea,jam tea,jam tea,bun"),), (tree("0,1 0,2 3,"),)],
            keep=lambda drawn: not ends_inside(drawn),
            number=3,
            weight=2,
        ),
        Cases(
            "baskets that end higher up",
            lambda random: (some_tree(random),),
            [(tree("ab a"),), (tree("ab ac a a"),), (tree("abc ab ab a bc"),)],
            keep=ends_inside,
            number=6,
            weight=3,
        ),
        Cases("an empty tree", fixed=[(tree(""),)], boundary=True),
    ],
    hints=[
        "Five baskets pass through a node, and its children count 2 and 1. "
        "Where did the others go?",
        "Visit every node, carrying the items from the root down to it. A helper `visit(node, "
        "items)` that calls itself on each child will do. Let it fill a dict and return nothing, "
        "since a `return` in its loop would stop at the first child. Then call it to start.",
        "At each node but the root, take the children's counts from its own. If something is left, "
        "that many baskets were exactly the items so far.",
    ],
    reasoning="A basket that passes through a node either goes on to one child or ends there. So "
    "the node's count less its children's is the number that end there.",
    mistakes=[
        Mistake(
            "leaves only",
            "Your results hold only the paths to leaves. A basket that is the start of a longer "
            "one ends higher up.",
            lambda tree: read_off(tree, lambda node: None if node.children else node.count),
        ),
        Mistake(
            "every prefix",
            "Your results treat every node's count as baskets that end there. It includes those "
            "that go further down.",
            lambda tree: read_off(tree, lambda node: node.count),
        ),
        Mistake(
            "keeps counts of 0",
            "Your results list paths at which no basket ends. Those were never baskets.",
            lambda tree: read_off(tree, lambda node: node.count - sum(below(node))),
        ),
        Mistake(
            "subtracts one child",
            "Your results allow for only the largest child. Baskets go on through every child.",
            lambda tree: read_off(tree, lambda n: n.count - max(below(n), default=0) or None),
        ),
        Mistake(
            "counts children, not baskets",
            "Your results take off 1 for each child. "
            "More than one basket can go on through a child.",
            lambda tree: read_off(tree, lambda node: node.count - len(node.children) or None),
        ),
        Mistake(
            "each basket once",
            "Your baskets are right, but each has the count 1. "
            "The tree knows how often each went in.",
            lambda tree: read_off(tree, lambda n: 1 if n.count > sum(below(n)) else None),
        ),
    ],
)
