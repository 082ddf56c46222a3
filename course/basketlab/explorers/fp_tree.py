"""Explorer: the FP-tree, basket by basket."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from basketlab.explorers.example import Example
from basketlab.explorers.order_control import OrderControl
from basketlab.explorers.panel import SteppedPanel
from basketlab.explorers.screen import grading
from basketlab.explorers.yours import as_tree, verdict, yours
from basketlab.notation import counted
from basketlab.paths import in_order
from basketlab.pictures import tree_difference, tree_picture
from basketlab.pictures.scene import Html, Scene, Step, chips, table
from basketlab.structures import Item

ROWS_IN_VIEW = 10


def explore_fp_tree(
    baskets: Iterable[Iterable[Item]],
    min_count: int | None = None,
    *,
    yours: bool = False,
    order: Iterable[Item] | None = None,
) -> None:
    """Insert the baskets one by one, and see how the order of the items changes the tree."""
    if not grading():
        example = Example(baskets, min_count)
        TreePanel(example, yours, example.checked(order)).open()


class TreePanel(SteppedPanel):
    def __init__(self, example: Example, yours: bool, order: list[Item]) -> None:
        super().__init__(example, yours)
        self.order = OrderControl(self, order)

    def controls(self) -> list[Any]:
        return [self.stepper(), self.order.widget]

    def steps(self) -> Sequence[Step]:
        return tree_steps(self.example, self.order.current(), self.yours)


def tree_steps(example: Example, order: list[Item], with_yours: bool = False) -> list[Step]:
    if not example.header():
        return []
    each, last = (_your_insertion, _your_tree) if with_yours else (_insertion, _whole_tree)
    steps: list[Step] = [partial(each, example, order, n) for n in range(len(example.baskets))]
    return [*steps, partial(last, example, order)]


def _sizes(example: Example, order: list[Item]) -> str:
    sentence = f"In this order the whole tree has {counted(len(example.prefixes(order)), 'node')}"
    if list(example.header(order)) == list(example.header()):
        return f"{sentence}."
    return f"{sentence} ({len(example.prefixes())} by falling count)."


def _baskets_table(example: Example, order: list[Item], number: int | None) -> Html:
    rare = example.totals.keys() - example.header()
    rare_last = [*example.header(order), *in_order(rare, example.items)]
    rows = [
        (label, chips(in_order(basket, rare_last), struck=rare))
        for label, basket in zip(example.baskets.labels, example.baskets, strict=True)
    ]
    start = (number or 0) // ROWS_IN_VIEW * ROWS_IN_VIEW
    lit = None if number is None else number - start
    return table(["Basket", "Sorted, rare items dropped"], rows[start : start + ROWS_IN_VIEW], lit)


def _insertion(example: Example, order: list[Item], number: int) -> Scene:
    path, before = example.path_of(number, order), example.prefixes(order, number)
    shared = sum(path[:end] in before for end in range(1, len(path) + 1))
    old, new = (" – ".join(map(str, part)) for part in (path[:shared], path[shared:]))
    sentences = []
    if old:
        sentences.append(f"The tree already has {old}: add 1 along it.")
    if new:
        opening = "Then" if old else "No branch starts this way, so"
        sentences.append(f"{opening} add {new}, counting 1.")
    if not path:
        sentences.append("It has no frequent item, so the tree does not change.")
    picture = tree_picture(example.tree(order, number + 1), lit=[path], frame=example.tree(order))
    heading = f"Basket {example.baskets.labels[number]}."
    parts = (_baskets_table(example, order, number), picture)
    return Scene(heading, " ".join([*sentences, _sizes(example, order)]), parts)


def _whole_tree(example: Example, order: list[Item]) -> Scene:
    stored = counted(sum(example.header().values()), "occurrence")
    caption = f"{_sizes(example, order)} They stand for {stored} of frequent items."
    parts = (_baskets_table(example, order, None), tree_picture(example.tree(order)))
    return Scene("Done.", caption, parts)


def _your_insertion(example: Example, order: list[Item], number: int) -> Scene:
    """Each basket goes into the right tree so far, so a fault shows at the step that has it."""
    path, header = example.path_of(number, order), example.header(order)
    sorted_by_you = yours("sort_basket", tuple, example.baskets[number], header)
    got = yours("insert", as_tree, example.tree(order, number), list(path), in_place=True)
    picture = tree_difference(example.tree(order, number + 1), got, lit=[path])
    caption = (
        f"{verdict('sort_basket', sorted_by_you == path)} It gives {list(sorted_by_you)}. "
        f"{verdict('insert', len(picture.parts) == 1)}"
    )
    parts = (_baskets_table(example, order, number), picture)
    return Scene(f"Basket {example.baskets.labels[number]}.", caption, parts)


def _your_tree(example: Example, order: list[Item]) -> Scene:
    got = yours("build_tree", as_tree, example.baskets, example.min_count)
    own_order = sorted(example.ordered(got.header), key=lambda item: -example.totals[item])
    right = example.tree(own_order)
    picture = tree_difference(right, got)
    same = len(picture.parts) == 1 and list(got.header) == list(right.header)
    caption = (
        f"{verdict('build_tree', same)} It picks its own order, which must be by falling count."
    )
    return Scene("All at once.", caption, [picture])
