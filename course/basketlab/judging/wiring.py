"""Reading a learner's tree, however it is wired."""

from dataclasses import dataclass, field
from typing import Any

from basketlab.judging import forms
from basketlab.judging.comparison import WrongForm
from basketlab.notation import arrows
from basketlab.structures import Item, Node, Tree
from basketlab.truth import Path

MOST_NODES = 2_000


@dataclass
class Shape:
    """A tree as its header, the count at each path, and the first fault of each kind."""

    tree: Tree
    header: dict[Item, Any]
    prefixes: dict[Path, Any] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)


def read_header(value: Any) -> dict[Item, Any]:
    header = forms.expect(value, dict, "a dict from items to counts")
    return {forms.read_item(item): forms.read_number(count) for item, count in header.items()}


def shape_of(value: Any) -> Shape:
    tree = forms.expect(value, Tree, "a Tree")
    shape = Shape(tree, read_header(tree.header))
    places = _walk(shape)
    _follow_links(shape, places)
    return shape


def _walk(shape: Shape) -> dict[Node, Path]:
    nodes = [forms.expect(shape.tree.root, Node, "the root Node")]
    places: dict[Node, Path] = {nodes[0]: ()}
    fault = shape.faults.setdefault
    for node in nodes:
        for key, child in forms.expect(node.children, dict, "a dict of children").items():
            path = (*places[node], forms.read_item(key))
            if forms.expect(child, Node, "a child Node") in places:
                fault("shared", f"The node at {arrows(path)} is also at {arrows(places[child])}.")
                continue
            if forms.read_item(child.item) != key:
                fault("item", f"The node at {arrows(path)} holds the item {child.item}.")
            if child.parent is not node:
                fault("parent", f"The parent of {arrows(path)} is not the node above it.")
            places[child], shape.prefixes[path] = path, forms.read_number(child.count)
            nodes.append(child)
        if len(nodes) > MOST_NODES:
            raise WrongForm("gives a tree that is far too large")
    return places


def _follow_links(shape: Shape, places: dict[Node, Path]) -> None:
    linked: set[Node] = set()
    fault = shape.faults.setdefault
    for item, node in forms.expect(shape.tree.first, dict, "the dict tree.first").items():
        while node is not None:
            if forms.expect(node, Node, "a linked Node") not in places or node.item != item:
                fault("stray", f"The links of {item} lead to a node that is not one of its own.")
                break
            if node in linked:
                fault("circle", f"The links of {item} run in a circle.")
                break
            linked.add(node)
            node = node.link
    for node, path in places.items():
        if path and node not in linked:
            fault("unlinked", f"The links from tree.first never reach the node {arrows(path)}.")
