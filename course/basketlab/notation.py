"""Values written out for people: as the lessons write them, or as code to paste."""

import json
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from basketlab.structures import Item, Node, Rule, Tree

LONGEST_CALL = 90  # characters on one line
DEEPEST_NODE = 100


def sorted_items(items: Iterable[Item]) -> list[Item]:
    """Numbers in order, then names in order. It copes with the mixtures in wrong answers."""
    return sorted(items, key=_item_order)


def _item_order(item: Item) -> tuple[int, Any]:
    return (0, item) if isinstance(item, int) else (1, str(item))


def sorted_itemsets(itemsets: Iterable[Iterable[Item]]) -> list[Any]:
    """Smallest first, as in the lessons' tables."""

    def place(itemset: Iterable[Item]) -> tuple[int, list[tuple[int, Any]]]:
        items = sorted(map(_item_order, itemset))
        return len(items), items

    return sorted(itemsets, key=place)


def braces(itemset: Iterable[Item]) -> str:
    """An itemset as in {jam, tea}."""
    return "{" + ", ".join(map(str, sorted_items(itemset))) + "}"


def arrows(path: Iterable[Item]) -> str:
    """A place in a tree, as in root → f → c."""
    return " → ".join(["root", *map(str, path)])


def listed(texts: Iterable[str], most: int = 8) -> str:
    """The first few with commas between, and how many more there are."""
    rest = iter(texts)
    shown = ", ".join(islice(rest, most))
    more = sum(1 for _ in rest)
    return f"{shown} and {more} more" if more else shown or "nothing"


def counted(number: int, noun: str) -> str:
    """A number with its noun, as in 1 rule or 2,000 rules."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def as_python(value: Any) -> str:
    """Code that makes the value again. Trees and nodes need `basketlab.truth.as_tree`."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, frozenset):
        return f"frozenset({as_python(set(value)) if value else ''})"
    if isinstance(value, set):
        nested = all(isinstance(member, frozenset) for member in value)
        order: Callable[[Any], list[Any]] = sorted_itemsets if nested else sorted_items
        return "{" + _each(order(value)) + "}" if value else "set()"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_python(k)}: {as_python(v)}" for k, v in value.items()) + "}"
    if isinstance(value, Rule):
        return f"Rule({_each(value)})"
    if isinstance(value, tuple):
        return f"({_each(value)},)" if len(value) == 1 else f"({_each(value)})"
    return f"[{_each(value)}]" if isinstance(value, list) else repr(value)


def as_call(name: str, arguments: Iterable[Any], in_place: bool = False) -> str:
    """Code that makes a call, with the tree that it needs, if any, built first."""
    lines, written = [], []
    for argument in arguments:
        if isinstance(argument, Tree | Node):
            lines = ["from basketlab.truth import as_tree", f"tree = {_tree_code(argument)}"]
            steps = path_to(argument) if isinstance(argument, Node) else ()
            way = "".join(f".children[{as_python(item)}]" for item in steps)
            written.append(f"tree.root{way}" if way else "tree")
        else:
            written.append(as_python(argument))
    call = f"{name}({', '.join(written)})"
    if len(call) > LONGEST_CALL and len(written) > 1:
        call = f"{name}(\n" + "".join(f"    {text},\n" for text in written) + ")"
    return "\n".join([*lines, call, *(["tree"] if in_place and lines else [])])


def path_to(node: Node) -> tuple[Item, ...]:
    """Where a node stands, itself included. Parents that run in a circle are cut short."""
    line = [node]
    while isinstance(line[0].parent, Node) and len(line) < DEEPEST_NODE:
        line.insert(0, line[0].parent)
    return tuple(step.item for step in line[1:])


def _tree_code(part: Tree | Node) -> str:
    root = part.root if isinstance(part, Tree) else part
    while root.parent:
        root = root.parent
    nodes = list(root.children.values())
    for node in nodes:
        nodes += node.children.values()
    header = part.header if isinstance(part, Tree) else {}
    return f"as_tree({_each([header, {path_to(node): node.count for node in nodes}])})"


def _each(values: Iterable[Any]) -> str:
    return ", ".join(map(as_python, values))
