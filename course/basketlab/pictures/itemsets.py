"""Itemsets with their counts: a lattice where that fits on a page, and otherwise bars."""

import heapq
from collections import Counter
from collections.abc import Collection, Mapping

from basketlab.notation import braces, counted, sorted_items
from basketlab.pictures.canvas import MARGIN, Canvas, name_of, pill_width
from basketlab.pictures.lattice import Lattice, Look
from basketlab.pictures.picture import Picture
from basketlab.structures import Itemset

WIDEST_LATTICE = 15
MOST_BARS = 20
LONGEST_BAR = 220
ROW = 28


def itemsets_picture(
    counts: Mapping[Itemset, int | None], highlight: Collection[Itemset] = ()
) -> Picture:
    """A count is None where it is not known."""
    sizes = Counter(map(len, counts))
    known = {itemset: count for itemset, count in counts.items() if count is not None}
    if known and (len(sizes) == 1 or max(sizes.values()) > WIDEST_LATTICE):
        return _bars(known, highlight)
    looks = {
        itemset: Look("plain", "" if counts[itemset] is None else str(counts[itemset]))
        for itemset in sorted(counts, key=braces)
    }
    for itemset in looks.keys() & highlight:
        looks[itemset] = Look("new", looks[itemset].text, "highlighted")
    items = sorted_items(frozenset().union(*counts))
    return Lattice(looks, items, counted(len(counts), "itemset")).picture()


def _bars(counts: Mapping[Itemset, int], highlight: Collection[Itemset]) -> Picture:
    shown = heapq.nlargest(MOST_BARS, counts, key=counts.__getitem__)
    shown.sort(key=lambda itemset: (-counts[itemset], len(itemset), braces(itemset)))
    is_cut = len(shown) < len(counts)
    canvas = Canvas(f"The {len(shown)} commonest of {len(counts):,}" if is_cut else "")
    start = MARGIN + max(sum(pill_width(name_of(x)) + 2 for x in itemset) for itemset in shown)
    for row, itemset in enumerate(shown):
        right, y, lit = start, canvas.top + 12 + row * ROW, itemset in highlight
        for item in reversed(sorted_items(itemset)):
            width = pill_width(name_of(item))
            canvas.pill((right - width / 2, y), item, name_of(item))
            right -= width + 2
        length = max(LONGEST_BAR * counts[itemset] / max(counts[shown[0]], 1), 1)
        canvas.box((start + 8 + length / 2, y), (length, 14), "lit" if lit else "faint", radius=3)
        canvas.text((start + 14 + length, y), f"{counts[itemset]:,}", anchor="start", bold=lit)
    words = "; ".join(f"{braces(itemset)} {counts[itemset]}" for itemset in shown)
    return canvas.finish(f"Itemsets by count: {words}.")
