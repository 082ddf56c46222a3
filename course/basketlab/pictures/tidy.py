"""A tidy layout for an FP-tree, in which each item has a row of its own.

A node sits in its item's row of the header table, so the node links run straight across.
Subtrees are packed as closely as their outlines allow, as in Reingold and Tilford's method.
"""

from collections.abc import Mapping
from typing import NamedTuple

from basketlab.pictures.survey import Spot
from basketlab.structures import Item

SPACING = 26


class Place(NamedTuple):
    x: float
    row: int


class _Subtree(NamedTuple):
    places: dict[Spot, Place]
    outline: dict[int, tuple[float, float]]  # the left and right edge in each row

    def moved(self, by: float) -> "_Subtree":
        return _Subtree(
            {spot: Place(x + by, row) for spot, (x, row) in self.places.items()},
            {row: (left + by, right + by) for row, (left, right) in self.outline.items()},
        )


def tidy(root: Spot, widths: Mapping[Spot, float], row_of: Mapping[Item, int]) -> dict[Spot, Place]:
    """Where each spot in `widths` goes. The leftmost edge is at 0, and the root is in row 0."""

    def lay_out(spot: Spot, row_above: int) -> _Subtree:
        # In a wrong tree an item may hang below a later one. It then drops out of its own row.
        row = max(row_of.get(spot.item, 0) if spot.path else 0, row_above + 1)
        children = [child for child in spot.children if child in widths]
        below = _packed([lay_out(child, row) for child in children])
        if children:
            below = below.moved(-(below.places[children[0]].x + below.places[children[-1]].x) / 2)
        half = widths[spot] / 2
        edge = dict.fromkeys(range(row_above + 1, row), (0.0, 0.0))
        outline = below.outline | edge | {row: (-half, half)}
        return _Subtree({spot: Place(0, row)} | below.places, outline)

    whole = lay_out(root, -1)
    return whole.moved(-min(left for left, _ in whole.outline.values())).places


def _packed(subtrees: list[_Subtree]) -> _Subtree:
    places: dict[Spot, Place] = {}
    outline: dict[int, tuple[float, float]] = {}
    for subtree in subtrees:
        shared = outline.keys() & subtree.outline.keys()
        overlap = max((outline[row][1] - subtree.outline[row][0] for row in shared), default=0)
        moved = subtree.moved(overlap + SPACING)
        places |= moved.places
        for row, (left, right) in moved.outline.items():
            outline[row] = (outline[row][0] if row in outline else left, right)
    return _Subtree(places, outline)
