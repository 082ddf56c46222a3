"""Explorer: the FP-tree, basket by basket."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from basketlab import truth
from basketlab.explorers.example import Example, in_order
from basketlab.explorers.ordering import OrderControl
from basketlab.explorers.panel import SteppedPanel
from basketlab.explorers.scene import Html, Scene, Step, chips, counted, table
from basketlab.explorers.screen import grading
from basketlab.explorers.yours import as_tree, verdict, yours
from basketlab.pictures import tree_difference, tree_picture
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


def path_of(example: Example, order: Iterable[Item] | None, number: int) -> truth.Path:
    """Where a basket ends in the tree: the longest prefix that it counts towards."""
    return max(_prefixes(example, order, slice(number, number + 1)), key=len, default=())


def _prefixes(
    example: Example, order: Iterable[Item] | None, part: slice = slice(None)
) -> dict[truth.Path, int]:
    return truth.prefix_counts(truth.once_each(example.baskets[part]), example.header(order))


def _sizes(example: Example, order: list[Item]) -> str:
    size, usual = len(_prefixes(example, order)), len(_prefixes(example, None))
    compared = (
        ""
        if list(example.header(order)) == list(example.header())
        else f" ({usual} by falling count)"
    )
    return f"In this order the whole tree has {counted(size, 'node')}{compared}."


def _baskets_table(example: Example, order: list[Item], number: int | None) -> Html:
    rare = example.totals.keys() - example.header()
    rows = [
        (
            label,
            chips(
                in_order(basket - rare, order) + in_order(basket & rare, example.items), struck=rare
            ),
        )
        for label, basket in zip(example.baskets.labels, example.baskets, strict=True)
    ]
    start = (number or 0) // ROWS_IN_VIEW * ROWS_IN_VIEW
    lit = None if number is None else number - start
    return table(["Basket", "Sorted, rare items dropped"], rows[start : start + ROWS_IN_VIEW], lit)


def _insertion(example: Example, order: list[Item], number: int) -> Scene:
    path, before = path_of(example, order, number), _prefixes(example, order, slice(number))
    shared = sum(path[:end] in before for end in range(1, len(path) + 1))
    old, new = (" – ".join(map(str, part)) for part in (path[:shared], path[shared:]))
    sentences = [
        f"The tree already has {old}: add 1 along it." * bool(old),
        f"{'Then' if old else 'No branch starts this way, so'} add {new}, counting 1." * bool(new),
        "It has no frequent item, so the tree does not change." * (not path),
        _sizes(example, order),
    ]
    picture = tree_picture(example.tree(order, number + 1), lit=[path], frame=example.tree(order))
    heading = f"Basket {example.baskets.labels[number]}."
    parts = (_baskets_table(example, order, number), picture)
    return Scene(heading, " ".join(filter(None, sentences)), parts)


def _whole_tree(example: Example, order: list[Item]) -> Scene:
    stored = counted(sum(example.header().values()), "occurrence")
    caption = f"{_sizes(example, order)} They stand for {stored} of frequent items."
    parts = (_baskets_table(example, order, None), tree_picture(example.tree(order)))
    return Scene("Done.", caption, parts)


def _your_insertion(example: Example, order: list[Item], number: int) -> Scene:
    """Each basket goes into the right tree so far, so a fault shows at the step that has it."""
    path, header = path_of(example, order, number), example.header(order)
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
