"""Explorer: the rules of a full-size data set, mined again as the controls move."""

from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain
from math import ceil, floor, log2
from typing import Any

from basketlab.errors import BasketlabError
from basketlab.explorers.controls import decimal_of, row, slider
from basketlab.explorers.rule_tables import SHOWN, rule_rows
from basketlab.explorers.screen import Screen, grading, widgets
from basketlab.mining import mine
from basketlab.notation import counted, listed
from basketlab.pictures import rules_scatter
from basketlab.pictures.scene import Scene, below
from basketlab.structures import Item

# Without a cap on size, a slider's low end could ask for billions of itemsets.
MAX_SIZE = 4
MOST_PLOTTED = 300
MOST_SUGGESTED = 3_000  # items in the drop-down list
STARTING_ITEMSETS = 3_000


def live_rules(baskets: Iterable[Iterable[Item]], min_count: int | None = None) -> None:
    """Filter the rules of any baskets by count, confidence, lift and item."""
    if not grading():
        LiveRules(baskets, min_count).open()


class LiveRules:
    """The controls, and the scene that follows them."""

    def __init__(self, baskets: Iterable[Iterable[Item]], min_count: int | None = None) -> None:
        if isinstance(baskets, str) or hasattr(baskets, "columns"):
            raise BasketlabError("live_rules takes baskets: call read_baskets on this first.")
        self.baskets = list(baskets)
        self.found = lru_cache(maxsize=4)(lambda n: mine(self.baskets, n, max_size=MAX_SIZE))
        start = self._sensible_count() if min_count is None else self.found(min_count).min_count
        self.totals = Counter(chain.from_iterable(map(set, self.baskets)))
        self.items = {str(item): item for item, _ in self.totals.most_common()}

        make, wide = widgets(), {"style": {"description_width": "initial"}}
        lowest, highest = max(1, start // 4), max([start + 1, *self.totals.values()])
        # Counts matter by their ratios, so the scale is one of powers. Its ends are whole ones.
        ends = {"base": 2, "min": floor(log2(lowest)), "max": ceil(log2(highest)), "step": 0.125}
        self.count = make.FloatLogSlider(
            start, description="min count", readout_format=".0f", **ends, **wide
        )
        self.confidence = slider("min confidence", 0.3, min=0, max=1, step=0.05)
        self.lift = slider("min lift", 1.0, min=0, max=20, step=0.5)
        self.item = make.Combobox(
            options=list(self.items)[:MOST_SUGGESTED], placeholder="any", description="item", **wide
        )
        self.order = make.Dropdown(
            options=["lift", "confidence", "count", "leverage"], description="best by", **wide
        )
        for control in (self.count, self.confidence, self.lift):
            control.continuous_update = False

    def _sensible_count(self) -> int:
        top = mine(self.baskets, min_count=2, max_size=MAX_SIZE, top_k=STARTING_ITEMSETS)
        return int(top.counts.min()) if len(top) else 2

    def open(self) -> None:
        rows = [row(self.count, self.confidence, self.lift), row(self.item, self.order)]
        screen = Screen(self.scene, widgets().VBox(rows).add_class("basketlab-controls"))
        for control in (self.count, self.confidence, self.lift, self.item, self.order):
            control.observe(lambda _: screen.refresh(), "value")

    def scene(self) -> Scene:
        wanted, found = self._wanted_item(), self.found(round(self.count.value))
        confidence = decimal_of(self.confidence)
        rules = found.rules(confidence, min_lift=self.lift.value, containing=wanted)
        heading = f"{counted(len(rules), 'rule')}."
        support = found.min_count / found.n_baskets
        caption = (
            f"A count of {found.min_count:,} is a support of {support:.2g}, "
            f"and gives {counted(len(found), 'itemset')} of up to {MAX_SIZE} items."
        )
        if wanted:
            (item,) = wanted
            caption += f" {item} is in {counted(self.totals[item], 'basket')}."
        if not len(rules):
            return Scene(heading, f"{caption} Lower a threshold.")
        best = list(rules.best(MOST_PLOTTED, by=self.order.value))
        if len(rules) > SHOWN:
            caption += f" The table has the best {SHOWN} by {self.order.value}"
            caption += f", and the plot the best {len(best)}." if len(rules) > len(best) else "."
        parts = [below(rule_rows(best[:SHOWN], found.n_baskets)), below(rules_scatter(best))]
        return Scene(heading, caption, parts)

    def _wanted_item(self) -> set[Any] | None:
        typed = self.item.value.strip()
        if not typed:
            return None
        if typed in self.items:
            return {self.items[typed]}
        holding = [name for name in self.items if typed.casefold() in name.casefold()]
        if len(holding) == 1:
            return {self.items[holding[0]]}
        close = holding or get_close_matches(typed, self.items)
        offer = f" Choose from: {listed(close)}." if close else ""
        raise BasketlabError(f"No item is called {typed!r}.{offer}")
