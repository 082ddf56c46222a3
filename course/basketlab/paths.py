"""Reading a tree that is written as the count at the end of each path, parents first."""

from collections.abc import Iterable, Mapping

from basketlab.structures import Item
from basketlab.truth import Path


def in_order(items: Iterable[Item], order: Iterable[Item]) -> Path:
    """The items as they stand in `order`. Those that are not in it are left out."""
    wanted = set(items)
    return tuple(item for item in order if item in wanted)


def top_down(tree: Mapping[Path, int]) -> list[Path]:
    """The paths as an indented list has them: each node, then all that is below it."""
    place = {path: number for number, path in enumerate(tree)}
    return sorted(tree, key=lambda path: [place[path[: end + 1]] for end in range(len(path))])


def leaves_of(tree: Mapping[Path, int]) -> list[Path]:
    parents = {path[:-1] for path in tree}
    return [path for path in top_down(tree) if path not in parents]


def base_in(tree: Mapping[Path, int], item: Item) -> list[tuple[Path, int]]:
    """The item's conditional pattern base, without the empty prefix."""
    return [(path[:-1], count) for path, count in tree.items() if path[-1] == item and path[:-1]]
