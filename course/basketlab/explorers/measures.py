"""Explorer: support, confidence and lift of a rule that the learner picks."""

import math
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import Any

from basketlab.errors import BasketlabError
from basketlab.explorers.controls import ItemButtons, button, row
from basketlab.explorers.example import Example
from basketlab.explorers.panel import Panel
from basketlab.explorers.screen import grading, widgets
from basketlab.explorers.yours import as_number, yours
from basketlab.notation import braces
from basketlab.pictures.baskets import baskets_picture
from basketlab.pictures.contingency import Cells, contingency_picture
from basketlab.pictures.scene import Html, Scene, below, table
from basketlab.structures import Item, Itemset


def explore_measures(
    baskets: Iterable[Iterable[Item]],
    min_count: int | None = None,
    *,
    yours: bool = False,
    x: Iterable[Item] | None = None,
    y: Iterable[Item] | None = None,
) -> None:
    """Pick X and Y, and see the baskets behind the three measures of X → Y."""
    if not grading():
        example = Example(baskets, min_count)
        MeasuresPanel(example, yours, example.checked(x), example.checked(y)).open()


class MeasuresPanel(Panel):
    def __init__(self, example: Example, yours: bool, x: list[Item], y: list[Item]) -> None:
        super().__init__(example, yours)
        spare = [item for item in example.items if item not in x + y]
        y = y or spare[:1]
        x = x or [item for item in spare if item not in y][:1]
        self.side_of = dict.fromkeys(x, "X") | dict.fromkeys(y, "Y")
        self.buttons = {
            side: ItemButtons(label, partial(self.toggle, side))
            for side, label in (("X", "X (if)"), ("Y", "Y (then)"))
        }

    def controls(self) -> list[Any]:
        advice = widgets().Label("Click an item to add or remove it.")
        first = row(advice, button("Swap X and Y", self.swap, icon="exchange"), self.threshold)
        return [first, self.buttons["X"].widget, self.buttons["Y"].widget]

    def swap(self) -> None:
        with self.change():
            self.side_of = {item: "Y" if s == "X" else "X" for item, s in self.side_of.items()}

    def toggle(self, side: str, item: Item) -> None:
        """An item is on one side at most, so X and Y stay disjoint."""
        with self.change():
            if self.side_of.pop(item, None) != side:
                self.side_of[item] = side

    def scene(self) -> Scene:
        items = self.example.items
        x, y = (frozenset(i for i in items if self.side_of.get(i) == side) for side in "XY")
        self.buttons["X"].show(items, x)
        self.buttons["Y"].show(items, y)
        return measures_scene(self.example, x, y, self.yours)


def measures_scene(example: Example, x: Itemset, y: Itemset, with_yours: bool = False) -> Scene:
    if not x or not y:
        picture = baskets_picture(example.baskets, x | y)
        return Scene("Pick X and Y.", "A rule needs at least one item on each side.", [picture])
    kinds = Counter((x <= basket, y <= basket) for basket in example.baskets)
    cells = Cells(kinds[True, True], kinds[True, False], kinds[False, True], kinds[False, False])
    remarks = {(True, True): "X and Y", (True, False): "X only", (False, True): "Y only"}
    grid = baskets_picture(example.baskets, x | y, lambda b: remarks.get((x <= b, y <= b), ""))
    often = "frequent" if cells.both >= example.min_count else "not frequent"
    caption = f"{_reading(cells)} X ∪ Y is {often} at a minimum count of {example.min_count}."
    parts = [below(_your_measures(example, x, y, cells))] if with_yours else []
    return Scene(
        f"The rule {braces(x)} → {braces(y)}.", caption, [grid, contingency_picture(cells), *parts]
    )


def _reading(cells: Cells) -> str:
    lift = cells.measures["lift"]
    if lift is None:
        return f"No basket holds {'Y' if cells.with_x else 'X'}, so the rule cannot be judged."
    compared = "more often than" if lift > 1 else "less often than" if lift < 1 else "as often as"
    return (
        f"Y is in {cells.both} of the {cells.with_x} baskets with X: {compared} in all baskets "
        f"({cells.with_y} of {sum(cells)})."
    )


def _your_measures(example: Example, x: Itemset, y: Itemset, cells: Cells) -> Html:
    def line(name: str, right: Fraction | None) -> list[str]:
        if right is None:
            return [name, "undefined", ""]
        sides = (x, y) if name in ("confidence", "lift") else (x | y,)
        try:
            got = yours(name, as_number, *sides, example.baskets)
        except BasketlabError as error:
            return [name, f"{float(right):.4g}", str(error)]
        mark = "✓" if math.isclose(got, right, abs_tol=1e-9) else "✗"
        return [name, f"{float(right):.4g}", f"{got:.4g} {mark}"]

    measures = {"support_count": Fraction(cells.both)} | cells.measures
    return table(["Function", "Right", "Yours"], [line(*entry) for entry in measures.items()])
