"""The types that the exercises take and return."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

# The items of one data set are all strings or all integers, which no annotation can say.
Item: TypeAlias = Any
Itemset: TypeAlias = frozenset[Item]
Counts: TypeAlias = dict[Itemset, int]


class Rule(NamedTuple):
    """Baskets that hold the antecedent tend to hold the consequent too."""

    antecedent: Itemset
    consequent: Itemset
    support: float
    confidence: float
    lift: float


class Node:
    """One node of an FP-tree. It is equal only to itself."""

    def __init__(self, item: Item, count: int = 0, parent: Node | None = None) -> None:
        self.item = item
        self.count = count
        self.parent = parent
        self.children: dict[Item, Node] = {}
        self.link: Node | None = None

    def __repr__(self) -> str:
        return "<root>" if self.item is None else f"<{self.item}:{self.count}>"


class Tree:
    """An FP-tree. `Tree(header)` is an empty one.

    `header` holds the frequent items with their counts, in tree order.
    `first` holds the node at which each item's chain of links starts.
    """

    def __init__(self, header: dict[Item, int]) -> None:
        self.root = Node(None)
        self.header = dict(header)
        self.first: dict[Item, Node] = {}

    def __repr__(self) -> str:
        return f"<Tree with header {self.header}>"

    def _repr_html_(self) -> str:
        from basketlab.pictures import picture_of

        return picture_of(self).html
