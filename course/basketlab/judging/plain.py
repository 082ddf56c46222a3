"""Arguments and results as JSON text, which is all that passes between an answer and the judge.

Packing also forgives what does not matter: a generator becomes a list, a `Counter` a dict and a
NumPy number or `Fraction` a plain number. No method of the learner's survives it.
"""

import json
import numbers
from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from itertools import islice
from typing import Any

from basketlab.structures import Node, Rule, Tree

MOST_VALUES = 200_000
MOST_CHARACTERS = 2_000_000
DEEPEST = 20
_ATOMS = {str, int, float, bool, type(None)}


class TooLarge(Exception):
    """A result is past the limits above. Every right result is far below them."""


@dataclass(frozen=True)
class Unknown:
    """Stands for an object that no exercise asks for."""

    kind: str

    def __repr__(self) -> str:
        return f"<{self.kind}>"


def pack(value: object) -> str:
    """The value as JSON text. A tree keeps its exact wiring, even if that is broken."""
    packer = _Packer()
    body = packer.plain(value, 0)
    # The list grows during the loop, as nodes lead to more nodes.
    nodes = [
        [packer.plain(getattr(node, field, None), 1) for field in _NODE_FIELDS]
        for node in packer.nodes
    ]
    try:
        text = json.dumps([body, nodes], separators=(",", ":"))
    except ValueError as error:  # an integer of thousands of digits
        raise TooLarge from error
    if len(text) > MOST_CHARACTERS:
        raise TooLarge
    return text


def unpack(text: str) -> Any:
    """A fresh copy of the value that was packed."""
    nodes: defaultdict[int, Node] = defaultdict(lambda: Node(None))

    def revive(tagged: dict[str, Any]) -> Any:
        ((tag, content),) = tagged.items()
        return nodes[content] if tag == "node" else _REVIVERS[tag](content)

    body, rows = json.loads(text, object_hook=revive)
    for number, row in enumerate(rows):
        # An item or count that held nodes could make a node's repr endless.
        row[:2] = [v if type(v) in _ATOMS else Unknown(type(v).__name__) for v in row[:2]]
        vars(nodes[number]).update(zip(_NODE_FIELDS, row, strict=True))
    return body


def _tree(parts: list[Any]) -> Tree:
    tree = Tree({})
    tree.header, tree.root, tree.first = parts
    return tree


_NODE_FIELDS = ("item", "count", "parent", "children", "link")
_REVIVERS: dict[str, Any] = {
    "f": frozenset,
    "set": set,
    "tuple": tuple,
    "dict": dict,
    "rule": Rule._make,
    "tree": _tree,
    "unknown": Unknown,
}


class _Packer:
    def __init__(self) -> None:
        self.nodes: list[object] = []
        self.numbers: dict[int, int] = {}
        self.room = MOST_VALUES

    def plain(self, value: Any, depth: int, hashable: bool = False) -> Any:
        kind = type(value)
        if kind in _ATOMS:
            return value
        if kind is frozenset or isinstance(value, Set):
            members = self.each(value, depth, hashable=True)
            atoms = set(map(type, members)) in ({str}, {int})
            members.sort(key=None if atoms else repr)
            return {"f" if hashable or isinstance(value, frozenset) else "set": members}
        if kind is Node or (hasattr(value, "children") and hasattr(value, "link")):
            if id(value) not in self.numbers:
                self.numbers[id(value)] = len(self.nodes)
                self.nodes.append(value)
            return {"node": self.numbers[id(value)]}
        if isinstance(value, tuple):
            is_rule = getattr(value, "_fields", None) == Rule._fields
            return {"rule" if is_rule else "tuple": self.each(value, depth, hashable)}
        if isinstance(value, Mapping) and not hashable:
            keys = self.each(value, depth, hashable=True)
            return {"dict": list(zip(keys, self.each(value.values(), depth), strict=True))}
        return self.rarer(value, depth, hashable)

    def rarer(self, value: Any, depth: int, hashable: bool) -> Any:
        if isinstance(value, str):
            return str.__str__(value)
        if isinstance(value, numbers.Integral):
            return int(value)
        if isinstance(value, numbers.Real) or type(value).__name__ == "Decimal":
            return float(value)
        if getattr(value, "ndim", None) == 0:  # NumPy's booleans and arrays of one number
            return self.each([value.item()], depth, hashable)[0]
        if hasattr(value, "root") and hasattr(value, "header"):
            parts = [value.header, value.root, getattr(value, "first", None)]
            return {"tree": self.each(parts, depth)}
        if isinstance(value, Iterable) and not isinstance(value, type) and not hashable:
            return self.each(value, depth)
        return {"unknown": type(value).__name__}

    def each(self, values: Iterable[Any], depth: int, hashable: bool = False) -> list[Any]:
        members = list(islice(values, self.room))
        self.room -= len(members)
        if self.room <= 0 or depth > DEEPEST:
            raise TooLarge
        if _ATOMS.issuperset(map(type, members)):
            return members
        return [self.plain(member, depth + 1, hashable) for member in members]
