"""Explorer: FP-Growth, down the recursion and back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from basketlab import truth
from basketlab.explorers.conditional import Conditional
from basketlab.explorers.controls import ItemButtons, button, row
from basketlab.explorers.example import Example, in_braces, neat_tree
from basketlab.explorers.lattices import differences, lattice_of, marked
from basketlab.explorers.panel import SteppedPanel
from basketlab.explorers.screen import grading
from basketlab.explorers.stills import base_table, conditional_parts, title_of
from basketlab.explorers.yours import as_counts, as_number, as_tree, verdict, yours
from basketlab.notation import counted
from basketlab.paths import in_order, leaves_of
from basketlab.pictures import Picture, tree_difference, tree_picture
from basketlab.pictures.lattice import Look
from basketlab.pictures.scene import (
    GROWTH_HEADINGS,
    Html,
    Scene,
    Step,
    below,
    branches_view,
    chips,
    joined,
    table,
)
from basketlab.structures import Item


def explore_fp_growth(
    baskets: Iterable[Iterable[Item]], min_count: int | None = None, *, yours: bool = False
) -> None:
    """Follow an item's links to its pattern base and conditional tree, and recurse into that."""
    if not grading():
        GrowthPanel(Example(baskets, min_count), yours).open()


class GrowthPanel(SteppedPanel):
    def __init__(self, example: Example, yours: bool) -> None:
        super().__init__(example, yours)
        self.suffixes: list[truth.Path] = []
        self.picker = ItemButtons("Pick an item", lambda item: self.visit((item, *self.here[1:])))
        self.down = button("Go down", lambda: self.go(self.position.value), icon="arrow-down")
        self.up = button("Go back up", lambda: self.visit(self.here[1:]), icon="arrow-up")

    @property
    def here(self) -> truth.Path:
        return next(iter(self.suffixes[self.position.value - 1 :]), ())

    def visit(self, suffix: truth.Path) -> None:
        if suffix in self.suffixes:  # a click can arrive after its button has gone
            self.go(self.suffixes.index(suffix))

    def controls(self) -> list[Any]:
        return [self.stepper(), row(self.down, self.up, self.picker.widget)]

    def steps(self) -> Sequence[Step]:
        self.suffixes = visiting_order(self.example)
        return growth_steps(self.example, self.yours)

    def scene(self) -> Scene:
        try:
            return super().scene()
        finally:
            here = self.here
            self.picker.show([s[0] for s in self.suffixes[::-1] if s[1:] == here[1:]], here[:1])
            self.down.disabled = not here or all(s[1:] != here for s in self.suffixes)
            self.up.disabled = len(here) < 2


def visiting_order(example: Example) -> list[truth.Path]:
    """The frequent itemsets as FP-Growth meets them: depth first, and bottom to top."""
    order = example.items
    paths = [in_order(itemset, order) for itemset in example.frequent]
    return sorted(paths, key=lambda path: [-order.index(item) for item in reversed(path)])


def growth_steps(example: Example, with_yours: bool = False) -> list[Step]:
    suffixes = visiting_order(example)
    each, last = (_your_visit, _your_result) if with_yours else (_visit, _result)
    steps: list[Step] = [partial(each, example, suffixes[: n + 1]) for n in range(len(suffixes))]
    return [*steps, partial(last, example, suffixes)] if steps else []


def _heading(here: Conditional) -> str:
    return f"{in_braces(here.suffix)} has count {here.count}."


def _visit(example: Example, visited: list[truth.Path]) -> Scene:
    here = Conditional(example, visited[-1])
    item, where = here.suffix[0], title_of(here.outer).replace("Conditional", "conditional", 1)
    went_up = len(visited) > 1 and len(visited[-2]) > len(here.suffix)
    links = sum(path[-1] == item for path in here.outer.prefixes)
    caption = (
        f"{'Back in' if went_up else 'In'} the {where}, "
        f"the links of {item} reach {counted(links, 'node')}. {_outlook(here)}"
    )
    parts = [*conditional_parts(here), below(_results(example, visited, lit=True))]
    return Scene(_heading(here), caption, parts)


def _outlook(here: Conditional) -> str:
    if not here.base:
        return "Only the root is above, so there is nothing to add to this pattern."
    if not here.header:
        return "No item is frequent in the prefix paths, so the recursion stops here."
    if len(leaves_of(here.prefixes)) > 1:
        return "The conditional tree branches, so it has to be mined in the same way."
    more = counted(2 ** len(here.header) - 1, "more pattern")
    return f"The conditional tree is one path, so every choice of its items is frequent: {more}."


def _result(example: Example, visited: list[truth.Path]) -> Scene:
    found = counted(len(visited), "frequent itemset")
    caption = f"FP-Growth found {found}, with two scans and no candidates."
    return Scene("Done.", caption, [_results(example, visited, lit=False)])


def _results(example: Example, visited: list[truth.Path], lit: bool) -> Html:
    rows = []
    for item, group in groupby(visited, key=lambda path: path[-1]):
        top = Conditional(example, (item,))
        patterns = joined(chips(path, example.counts[frozenset(path)]) for path in group)
        base = joined(chips(*entry) for entry in top.base)
        rows.append([chips([item]), base, branches_view(top.prefixes), patterns])
    return table(GROWTH_HEADINGS, rows, len(rows) - 1 if lit else None)


def _as_base(value: Any) -> Counter[truth.Path]:
    base: Counter[truth.Path] = Counter()
    for prefix, count in value.items() if isinstance(value, dict) else value:
        if prefix:
            base.update({tuple(prefix): as_number(count)})
    return base


def _your_visit(example: Example, visited: list[truth.Path]) -> Scene:
    """Each function gets the right input, so that a fault shows in the function that has it."""
    here = Conditional(example, visited[-1])
    base = yours("pattern_base", _as_base, here.outer.tree, here.suffix[0])
    got = yours("conditional_tree", as_tree, here.base, example.min_count)
    header = {x: here.header[x] for x in [*got.header, *here.header] if x in here.header}
    trees = tree_difference(neat_tree(header, truth.prefix_counts(here.base, header)), got)
    right_base, right_tree = base == Counter(dict(here.base)), len(trees.parts) == 1
    caption = f"{verdict('pattern_base', right_base)} {verdict('conditional_tree', right_tree)}"
    parts: list[Picture | Html] = [
        tree_picture(here.outer.tree, title=title_of(here.outer), item=here.suffix[0]),
        base_table("Your pattern base", base.items()),
        *([] if right_base else [base_table("The right one", here.base)]),
        trees,
    ]
    return Scene(_heading(here), caption, parts)


def _your_result(example: Example, visited: list[truth.Path]) -> Scene:
    got = yours("fp_growth", as_counts, example.baskets, example.min_count)
    notes = differences("fp_growth", example.frequent, got)
    looks = {s: Look("plain", str(count), "frequent") for s, count in example.frequent.items()}
    picture = lattice_of(example, marked(looks, notes), example.items).picture()
    caption = f"{verdict('fp_growth', not notes)} It finds {len(got)} itemsets of {len(visited)}."
    return Scene("All at once.", caption, [picture])
