"""What a tree really holds, and what is wrong with its wiring. No tree is too broken to survey."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Number
from typing import Any

from basketlab.pictures.canvas import name_of
from basketlab.structures import Item, Tree
from basketlab.truth import Path

MOST_VISITED = 20_000
DEEPEST = 500


@dataclass(eq=False)
class Spot:
    """A place in the drawing: a node, or a stub for a child that cannot be followed."""

    path: Path
    label: str
    count: Any = None
    node: Any = None
    children: list["Spot"] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    @property
    def item(self) -> Item:
        return self.path[-1] if self.path else None


class Survey:
    """The spots of a tree, nearest the root first, and the links that join them."""

    def __init__(self, tree: Tree) -> None:
        self.faults: list[str] = []  # those that belong to no one node
        self.header = self._table(tree, "header")
        self.root = Spot((), "root", node=getattr(tree, "root", None))
        self.spots = [self.root]
        self._spot_of = {id(self.root.node): self.root}
        self.complete = self._walk()
        self.links: list[tuple[Spot | None, Spot]] = []  # None stands for the header table
        if self.complete:
            self._follow_links(self._table(tree, "first"))

    @property
    def sound(self) -> bool:
        return not self.faults and not any(spot.faults for spot in self.spots)

    def _table(self, tree: Tree, name: str) -> Mapping[Item, Any]:
        table = getattr(tree, name, None)
        if isinstance(table, Mapping):
            return table
        self.faults.append(f"tree.{name} is not a dict")
        return {}

    def _walk(self) -> bool:
        waiting = deque([self.root])
        while waiting and len(self.spots) < MOST_VISITED and len(waiting[0].path) < DEEPEST:
            spot = waiting.popleft()
            children = getattr(spot.node, "children", None)
            if not isinstance(children, Mapping):
                spot.faults.append("its children are not a dict")
                continue
            spot.children = [self._visit(spot, key, child) for key, child in children.items()]
            self.spots += spot.children
            waiting += [child for child in spot.children if child.node is not None]
        return not waiting

    def _visit(self, above: Spot, key: Item, node: Any) -> Spot:
        if not all(hasattr(node, name) for name in ("item", "count", "children")):
            return Spot((*above.path, key), f"{name_of(key)}?", faults=["this is not a Node"])
        if seen := self._spot_of.get(id(node)):
            is_above = above.path[: len(seen.path)] == seen.path
            fault = "a cycle: this node is its own descendant" if is_above else "a node used twice"
            return Spot((*above.path, key), f"{seen.label} again", faults=[fault])
        item, count = _plain(node.item), _plain(node.count)
        spot = Spot((*above.path, item), f"{name_of(item)}:{name_of(count)}", count, node)
        self._spot_of[id(node)] = spot
        parent = getattr(node, "parent", None)
        if parent is None:
            spot.faults.append("its parent is not set")
        elif parent is not above.node:
            spot.faults.append("its parent is not the node above it")
        if key != item:
            spot.faults.append("it is filed in children under a key that is not its item")
        if item not in self.header:
            spot.faults.append("its item is not in the header table")
        return spot

    def _follow_links(self, first: Mapping[Item, Any]) -> None:
        nodes = [spot for spot in self.spots[1:] if spot.node is not None]
        if nodes and not first:
            self.faults.append("tree.first is empty, so no node links can be followed")
            return
        reached: set[Spot] = set()
        for item, start in first.items():
            self._follow_chain(item, start, reached)
        for spot in nodes:
            if spot not in reached:
                spot.faults.append("its item's chain of links never reaches it")

    def _follow_chain(self, item: Item, node: Any, reached: set[Spot]) -> None:
        last: Spot | None = None
        while node is not None:
            spot = self._spot_of.get(id(node))
            if spot is None or spot.item != item or spot in reached:
                fault = f"the chain of {name_of(item)} leads {_astray(spot, item)}"
                (last.faults if last else self.faults).append(fault)
                return
            self.links.append((last, spot))
            reached.add(spot)
            last, node = spot, getattr(node, "link", None)


def _astray(spot: Spot | None, item: Item) -> str:
    if spot is None:
        return "out of the tree"
    return "round in a loop" if spot.item == item else "to a node of another item"


def _plain(value: object) -> Any:
    """A value that is safe to look up and print, where a slip has put a list or a node there."""
    return value if isinstance(value, str | Number | None) else f"<{type(value).__name__}>"
