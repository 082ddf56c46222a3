"""Explorer: closed and maximal itemsets on the lattice."""

from collections.abc import Iterable
from typing import Any

from basketlab.explorers.controls import row
from basketlab.explorers.example import Example
from basketlab.explorers.lattices import differences, lattice_of, marked, whole_lattice
from basketlab.explorers.panel import Panel
from basketlab.explorers.screen import grading
from basketlab.explorers.yours import as_counts, verdict, yours
from basketlab.pictures.charts import sizes_chart
from basketlab.pictures.lattice import Look
from basketlab.pictures.scene import Scene
from basketlab.structures import Item, Itemset


def explore_closed(
    baskets: Iterable[Iterable[Item]], min_count: int | None = None, *, yours: bool = False
) -> None:
    """Move the threshold, and watch the border and the closed and maximal itemsets follow."""
    if not grading():
        ClosedPanel(Example(baskets, min_count), yours).open()


class ClosedPanel(Panel):
    def controls(self) -> list[Any]:
        return [row(self.threshold)]

    def scene(self) -> Scene:
        return closed_scene(self.example, self.yours)


def _spans(example: Example) -> dict[Itemset, range]:
    """The minimum counts at which each itemset is maximal: above all its extensions' counts.

    An itemset that is maximal at some minimum count is closed, and no other is.
    """
    best = dict.fromkeys(example.counts, 0)
    for itemset, count in example.counts.items():
        for item in itemset if len(itemset) > 1 else ():
            best[itemset - {item}] = max(best[itemset - {item}], count)
    return {s: range(best[s] + 1, count + 1) for s, count in example.counts.items()}


def _sizes(spans: Iterable[range], highest: int) -> dict[str, dict[float, float]]:
    listed, thresholds = list(spans), range(1, highest + 1)
    return {
        "frequent": {n: sum(n < span.stop for span in listed) for n in thresholds},
        "closed": {n: sum(n < span.stop for span in listed if span) for n in thresholds},
        "maximal": {n: sum(n in span for span in listed) for n in thresholds},
    }


def _look(example: Example, itemset: Itemset, span: range) -> Look:
    count = example.counts[itemset]
    if count < example.min_count:
        return Look("out", str(count), "not frequent")
    if example.min_count in span:
        return Look("double", f"{count} ★", "maximal, and so closed")
    return (
        Look("strong", str(count), "closed") if span else Look("plain", str(count), "frequent only")
    )


def closed_scene(example: Example, with_yours: bool = False) -> Scene:
    frequent, spans, min_count = example.frequent, _spans(example), example.min_count
    shown = [*frequent, *whole_lattice(example), *_just_outside(example)]
    looks = {itemset: _look(example, itemset, spans.get(itemset, range(0))) for itemset in shown}
    caption = (
        "A thick line joins two itemsets that are in the very same baskets. The largest of each "
        "such group is closed. A maximal itemset has no superset inside the border."
    )
    if with_yours:
        looks, caption = _with_your_faults(example, looks)
    pairs = [(s - {item}, s) for s in frequent for item in example.items if item in s]
    same = [(small, large) for small, large in pairs if frequent.get(small) == frequent[large]]
    lattice = lattice_of(example, looks, example.items, by_count=True)
    sizes = _sizes(spans.values(), max(*example.totals.values(), min_count))
    heading = ", ".join(f"{series[min_count]} {kind}" for kind, series in sizes.items())
    parts = [lattice.picture(lit=same, inside=frequent), sizes_chart(sizes, min_count)]
    return Scene(f"{heading}.", caption, parts)


def _just_outside(example: Example) -> set[Itemset]:
    """The items, and the itemsets whose subsets are all inside the border."""
    inside = {frozenset(), *example.frequent}
    above = {itemset | {item} for itemset in inside for item in example.items}
    return {s for s in above if inside.issuperset(s - {item} for item in s)}


def _with_your_faults(
    example: Example, looks: dict[Itemset, Look]
) -> tuple[dict[Itemset, Look], str]:
    verdicts = []
    styles = {"closed_itemsets": ("strong", "double"), "maximal_itemsets": ("double",)}
    for name, wanted in styles.items():
        right = {s: count for s, count in example.frequent.items() if looks[s].style in wanted}
        notes = differences(name, right, yours(name, as_counts, example.frequent))
        looks = marked(looks, notes)
        verdicts.append(verdict(name, not notes))
    return looks, " ".join(verdicts)
