"""Explorer: Apriori on the itemset lattice.

The story is told from the true counts of all itemsets, which Apriori itself never has.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from basketlab.explorers.apriori_stages import Stage, stages
from basketlab.explorers.example import Example
from basketlab.explorers.lattices import GHOST, differences, lattice_of, marked
from basketlab.explorers.order_control import OrderControl
from basketlab.explorers.panel import SteppedPanel
from basketlab.explorers.screen import grading
from basketlab.explorers.yours import as_counts, as_itemsets, verdict, yours
from basketlab.notation import sorted_items
from basketlab.pictures.scene import Scene, Step
from basketlab.structures import Item, Itemset


def explore_apriori(
    baskets: Iterable[Iterable[Item]],
    min_count: int | None = None,
    *,
    yours: bool = False,
    order: Iterable[Item] | None = None,
) -> None:
    """Step through join, prune, count and filter. Items sort by name, unless `order` is given."""
    if not grading():
        example = Example(baskets, min_count)
        AprioriPanel(example, yours, example.checked(order)).open()


class AprioriPanel(SteppedPanel):
    def __init__(self, example: Example, yours: bool, first: list[Item]) -> None:
        super().__init__(example, yours)
        self.order = OrderControl(self, [*([] if yours else first), *sorted_items(example.items)])

    def controls(self) -> list[Any]:
        return [self.stepper()] if self.yours else [self.stepper(), self.order.widget]

    def steps(self) -> Sequence[Step]:
        # The exercise fixes the order of the join, so the learner's own run has no choice of it.
        order = sorted_items(self.example.items) if self.yours else self.order.current()
        return apriori_steps(self.example, order, self.yours)


def apriori_steps(example: Example, order: list[Item], with_yours: bool = False) -> list[Step]:
    story = list(stages(example, order))
    met = story[-1].looks

    def scene(stage: Stage) -> Scene:
        looks, caption = dict.fromkeys(met, GHOST) | stage.looks, stage.caption
        if with_yours and stage.name:
            faults = _your_faults(stage)
            looks = marked(looks, faults)
            caption = f"{verdict(stage.name, not faults)} {caption}"
        lattice = lattice_of(example, looks, order)
        return Scene(stage.heading, caption, [lattice.picture(lit=stage.lit, blamed=stage.blamed)])

    return [partial(scene, stage) for stage in story]


def _your_faults(stage: Stage) -> Mapping[Itemset, str]:
    """Each function gets the right input, so that one fault does not show in every later step."""
    if isinstance(stage.result, dict):
        got = yours(stage.name, as_counts, *stage.arguments)
        if stage.name == "count_candidates":
            got = {s: 0 for s, count in stage.result.items() if not count} | got
        return differences(stage.name, stage.result, got)
    itemsets = yours(stage.name, as_itemsets, *stage.arguments)
    return differences(stage.name, dict.fromkeys(stage.result), dict.fromkeys(itemsets))
