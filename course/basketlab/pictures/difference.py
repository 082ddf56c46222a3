"""A wrong tree beside the right one."""

from collections.abc import Collection

from basketlab.pictures.canvas import name_of
from basketlab.pictures.picture import Picture, side_by_side
from basketlab.pictures.survey import Survey
from basketlab.pictures.trees import TreeDrawing
from basketlab.structures import Tree
from basketlab.truth import Path

MOST_NAMED = 5  # items in one note


def tree_difference(right: Tree, yours: Tree, lit: Collection[Path] = ()) -> Picture:
    """Both trees with each difference marked, or yours alone where it is the same and sound."""
    wanted, got = Survey(right), Survey(yours)
    _mark_nodes(wanted, got)
    _mark_header(wanted, got)
    _match_sibling_order(wanted, got)
    pictures = [TreeDrawing(got, "Your tree", lit, None, got).picture()]
    if not (got.sound and wanted.sound):
        pictures.append(TreeDrawing(wanted, "The right tree", lit, None, wanted).picture())
    return side_by_side(*pictures)


def _mark_nodes(wanted: Survey, got: Survey) -> None:
    unmatched = {spot.path: spot for spot in wanted.spots[1:]}
    for spot in got.spots[1:]:
        twin = unmatched.pop(spot.path, None)
        if spot.node is None:
            continue  # a stub, which has its own note
        if twin is None:
            spot.faults.insert(0, "the right tree has no such node")
        elif spot.count != twin.count:
            spot.faults.insert(0, f"the count should be {twin.count}")
    for spot in unmatched.values():
        spot.faults.append("missing from your tree")


def _mark_header(wanted: Survey, got: Survey) -> None:
    items = dict.fromkeys([*wanted.header, *got.header])
    wrong = [name_of(item) for item in items if wanted.header.get(item) != got.header.get(item)]
    if wrong:
        more = " and more" if len(wrong) > MOST_NAMED else ""
        got.faults.append(f"the header tables differ at {', '.join(wrong[:MOST_NAMED])}{more}")


def _match_sibling_order(wanted: Survey, got: Survey) -> None:
    """Siblings may stand in any order, and the eye compares best when both trees use the same."""
    place = {spot.path: number for number, spot in enumerate(got.spots)}
    for spot in wanted.spots:
        spot.children.sort(key=lambda child: place.get(child.path, len(place)))
