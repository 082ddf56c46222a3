"""Prefix paths and conditional pattern bases."""

from itertools import takewhile
from random import Random

from basketlab import Item, Node, Tree
from basketlab.judging.trees import PathAbove, SameBase
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import tree
from basketlab_grader.exercises.lesson_03_fp_tree.reading import some_item
from basketlab_reference import nodes_of, pattern_base, prefix_path, tree_baskets

# The notebook carries these over from lesson 3 at its start, so any answer in it may call them.
CARRIED_OVER = ["header_table", "sort_basket", "insert", "build_tree", "nodes_of"]


def some_node(random: Random) -> tuple[Node]:
    return (random.choice(nodes_of(*some_item(random))),)


PREFIX_PATH = Exercise(
    prefix_path,
    points=2,
    comparison=PathAbove,
    builds_on=CARRIED_OVER,
    cases=[
        Cases(
            "nodes deep in the tree",
            some_node,
            [
                (tree("abc").first["c"],),
                (tree("tea,jam tea,").first["jam"],),
                (tree("0,1,2,3 0,2 2,").first[1],),
            ],
            keep=prefix_path,
            number=6,
            weight=3,
        ),
        Cases("a child of the root", fixed=[(tree("ab").first["a"],)], boundary=True),
    ],
    hints=[
        "Climb through `parent`. "
        "Where do you start, and how do you know the root when you meet it?",
        "Start at the node's parent, and collect items until you stand on the node whose item is "
        "None. You have then met them in reverse.",
    ],
    reasoning="Parents lead to the root in one line, so no search is needed. The test is "
    "`is not None`, because an item may be 0.",
    mistakes=[
        Mistake(
            "includes the node",
            "Your path ends with the node's own item. A prefix is what stands above the node.",
            lambda node: (*prefix_path(node), node.item),
        ),
        Mistake(
            "includes the root",
            "Your path starts with None, which is the root's item. The root stands for no item, "
            "so the climb should collect nothing there.",
            lambda node: (None, *prefix_path(node)),
        ),
        Mistake(
            "leaf end first",
            "Your path is in the order of the climb. A path is read from the root end.",
            lambda node: prefix_path(node)[::-1],
        ),
        Mistake(
            "includes the node, leaf end first",
            "Your path starts at the node itself and runs upwards. A prefix is what stands above "
            "the node, read from the root end.",
            lambda node: (node.item, *prefix_path(node)[::-1]),
        ),
        Mistake(
            "stops short of the top",
            "Your path lacks its top item. Only the root is left out, not the root's child.",
            lambda node: prefix_path(node)[1:],
        ),
        Mistake(
            "parent only",
            "Your path holds only the parent. It should go all the way up.",
            lambda node: prefix_path(node)[-1:],
        ),
        Mistake(
            "takes item 0 for the root",
            "Your climb stops at the item 0. "
            "Python treats 0 as false, but only None marks the root.",
            lambda node: tuple(takewhile(bool, prefix_path(node)[::-1]))[::-1],
        ),
    ],
)


def from_whole_baskets(tree: Tree, item: Item) -> list[tuple[list[Item], int]]:
    return [
        ([other for other in tree.header if other in basket - {item}], count)
        for basket, count in tree_baskets(tree).items()
        if item in basket
    ]


def paths_in_base(drawn: Tree, item: Item) -> int:
    return sum(bool(prefix) for prefix, _ in pattern_base(drawn, item))


PATTERN_BASE = Exercise(
    pattern_base,
    points=2,
    comparison=SameBase,
    builds_on=[*CARRIED_OVER, "prefix_path"],
    cases=[
        Cases(
            "one path",
            some_item,
            [(tree("ab ab a"), "b"), (tree("abc ab a"), "b"), (tree("tea,jam"), "tea")],
            keep=lambda *query: paths_in_base(*query) == 1,
            number=3,
        ),
        Cases(
            "several paths",
            some_item,
            [(tree("ac bc a a b b"), "c"), (tree("abc abc acd ab a b b b c"), "c")],
            keep=lambda *query: paths_in_base(*query) > 1,
            number=5,
            weight=2,
        ),
        Cases("the top item", fixed=[(tree("ab a"), "a")], boundary=True),
    ],
    hints=[
        "You have a function that finds the item's nodes, and one that reads the path above a "
        "node.",
        "Make one pair for each node. "
        "Which count says how many baskets hold the path and the item?",
    ],
    reasoning="The baskets that reach one of the item's nodes are exactly those with that prefix "
    "and the item. So the path takes that node's count, not its own larger ones.",
    mistakes=[
        Mistake(
            "item in its own prefix",
            "Your paths end with the item itself. Every basket of the base holds it, so it is left "
            "out.",
            lambda tree, item: [((*prefix_path(n), item), n.count) for n in nodes_of(tree, item)],
        ),
        Mistake(
            "every path counts 1",
            "Your paths all count 1. One node can stand for many baskets.",
            lambda tree, item: [(prefix_path(node), 1) for node in nodes_of(tree, item)],
        ),
        Mistake(
            "the parent's count",
            "Your paths carry the count of the node above. That includes baskets that never reach "
            "the item.",
            lambda tree, item: [
                (prefix_path(n), n.parent.count) for n in nodes_of(tree, item) if n.parent
            ],
        ),
        Mistake(
            "the header's count",
            "Your paths each carry the item's total. That total is shared out among its nodes.",
            lambda tree, item: [(prefix_path(n), tree.header[item]) for n in nodes_of(tree, item)],
        ),
        Mistake(
            "first node only",
            "Your base has the path of one node. The item's other nodes stand for baskets too.",
            lambda tree, item: [(prefix_path(tree.first[item]), tree.first[item].count)],
        ),
        Mistake(
            "leaves only",
            "Your base skips nodes that have children. "
            "Baskets that go on past the item hold it too.",
            lambda tree, item: [
                (prefix_path(n), n.count) for n in nodes_of(tree, item) if not n.children
            ],
        ),
        Mistake(
            "whole baskets",
            "Your paths hold items from below the node. Patterns with those items are found on "
            "their own turn, so a base looks only upwards.",
            from_whole_baskets,
        ),
    ],
)
