"""Itemsets in rows by size, each joined to its subsets one item smaller."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from basketlab.notation import braces, counted
from basketlab.pictures.canvas import (
    MARGIN,
    Canvas,
    Point,
    name_of,
    pill_width,
    text_width,
    through,
)
from basketlab.pictures.picture import Picture
from basketlab.pictures.theme import ON_ITEM, colour_of
from basketlab.structures import Item, Itemset

MOST_IN_A_ROW = 24
MOST_EDGES = 260
ROW = 80
HEIGHT = 42
LEFT = MARGIN + 56

Style = Literal["ghost", "plain", "new", "out", "doomed", "strong", "double"]
Pair = tuple[Itemset, Itemset]

# The fill, the outline, its weight, and whether it is dashed. No two differ by colour alone.
_BOXES: dict[Style, tuple[str, str, float, bool]] = {
    "ghost": ("paper", "faint", 1, True),
    "plain": ("wash", "soft", 1, False),
    "new": ("glow", "lit", 2, False),
    "out": ("paper", "soft", 1, True),
    "doomed": ("paper", "bad", 2, True),
    "strong": ("glow", "ink", 2, False),
    "double": ("glow", "ink", 2, False),
}


class Look(NamedTuple):
    """How one itemset is shown. `meaning` is its entry in the key, and goes in the alt text."""

    style: Style
    text: str = ""
    meaning: str = ""
    fault: str = ""


def short_names(items: Iterable[Item]) -> dict[Item, str]:
    """The shortest start of each name that no other name has. Numbers stay whole."""
    names = {item: str(item) for item in items}

    def shortest(item: Item, name: str) -> str:
        others = [text for other, text in names.items() if other != item]
        starts = (name[:end] for end in range(1, 5) if isinstance(item, str) and len(name) > 2)
        return next((s for s in starts if not any(o.startswith(s) for o in others)), name_of(name))

    return {item: shortest(item, name) for item, name in names.items()}


class Lattice:
    """Each row keeps the order of `looks`, and each itemset the order of `items`."""

    def __init__(self, looks: Mapping[Itemset, Look], items: Sequence[Item], title: str = ""):
        self.canvas = Canvas(title)
        rows = {size: list(row) for size, row in groupby(sorted(looks, key=len), len)}
        self.left_out = sum(len(row[MOST_IN_A_ROW:]) for row in rows.values())
        self.rows = {size: row[:MOST_IN_A_ROW] for size, row in rows.items()}
        self.looks = {itemset: looks[itemset] for row in self.rows.values() for itemset in row}
        used = frozenset().union(*self.looks)
        self.short = short_names(item for item in items if item in used)
        self.chip = {item: max(text_width(s, 12) + 5, 15) for item, s in self.short.items()}
        self.widths = {s: max(sum(self.chip[x] + 1 for x in s) + 9, 36) for s in self.looks}
        needs = [sum(self.widths[itemset] + 10 for itemset in row) for row in self.rows.values()]
        self.width = max([300, *needs]) * (1.25 if max(needs, default=0) < 600 else 1)
        self.canvas.reach(LEFT + self.width, self.canvas.top)
        self.paint_names()
        self.at = self._positions(self.canvas.bottom + HEIGHT / 2 + 10)

    def _positions(self, top: float) -> dict[Itemset, Point]:
        at = {}
        for number, (size, row) in enumerate(self.rows.items()):
            y, label = top + number * ROW, counted(size, "item")
            self.canvas.text((MARGIN, y), label, "soft", size=11, anchor="start")
            filled = sum(self.widths[itemset] for itemset in row)
            gap = min((self.width - filled) / len(row), 70)
            x = LEFT + (self.width - filled - gap * (len(row) - 1)) / 2
            for itemset in row:
                at[itemset] = (x + self.widths[itemset] / 2, y)
                x += self.widths[itemset] + gap
        return at

    def paint_names(self) -> None:
        if all(short == name_of(item) for item, short in self.short.items()):
            return
        x, y = float(LEFT), self.canvas.top + 12
        for item in self.short:
            width = pill_width(name_of(item))
            if x + width > LEFT + self.width:
                x, y = LEFT, y + 28
            self.canvas.pill((x + width / 2, y), item, name_of(item))
            x += width + 6

    def shows(self, pair: Pair) -> bool:
        return self.at.keys() >= set(pair)

    def ends(self, smaller: Itemset, larger: Itemset) -> list[Point]:
        (x0, y0), (x1, y1) = self.at[smaller], self.at[larger]
        return [(x1, y1 - HEIGHT / 2), (x0, y0 + HEIGHT / 2 + 1)]

    def paint_edges(self) -> None:
        pairs = [(s - {x}, s) for s in self.at for x in self.short if x in s and s - {x} in self.at]
        if len(pairs) <= MOST_EDGES:
            steps = "".join(through(self.ends(*pair)) for pair in pairs)
            self.canvas.path(steps, "faint", 0.8)

    def paint_border(self, inside: Collection[Itemset]) -> None:
        """A line round the itemsets inside, which must come first in their rows."""
        corners: list[Point] = []
        for row in self.rows.values():
            y, number = self.at[row[0]][1], sum(itemset in inside for itemset in row)
            if not number:
                break
            last = row[number - 1]
            x = self.at[last][0] + self.widths[last] / 2 + 6
            corners += [(x, y - HEIGHT / 2 - 6), (x, y + HEIGHT / 2 + 6)]
        if corners:
            self.canvas.path(f"{through(corners)}H{MARGIN}", "bad", 2.2)
            self.canvas.text(
                (MARGIN, corners[-1][1] + 10), "border", "bad", size=11, anchor="start"
            )
            self.canvas.reach(0, corners[-1][1] + 12)

    def paint_box(self, centre: Point, size: Point, style: Style) -> None:
        fill, edge, weight, dashed = _BOXES[style]
        if style == "double":
            self.canvas.box(centre, (size[0] + 6, size[1] + 6), "paper", edge, radius=8)
        self.canvas.box(centre, size, fill, edge, weight=weight, dashed=dashed)

    def paint_itemset(self, itemset: Itemset, look: Look) -> None:
        (x, y), dim = self.at[itemset], look.style in ("ghost", "out")
        self.paint_box((x, y), (self.widths[itemset], HEIGHT), look.style)
        left, row = x - sum(self.chip[item] + 1 for item in itemset) / 2, y - 8 * bool(look.text)
        for item in filter(itemset.__contains__, self.short):
            centre = (left + self.chip[item] / 2, row)
            if not dim:
                self.canvas.box(centre, (self.chip[item], 17), colour_of(item), radius=5)
            self.canvas.text(centre, self.short[item], "soft" if dim else ON_ITEM, size=12)
            left += self.chip[item] + 1
        if look.text:
            colour = "bad" if look.style == "doomed" else "soft" if dim else "ink"
            self.canvas.text((x, y + 10), look.text, colour, size=12, bold=not dim)

    def paint_key(self) -> None:
        x, y = float(MARGIN), self.canvas.bottom + 22
        key = {look.meaning: look.style for look in self.looks.values() if look.meaning}
        for meaning, style in sorted(key.items(), key=lambda entry: list(_BOXES).index(entry[1])):
            self.paint_box((x + 11, y), (20, 13), style)
            self.canvas.text((x + 29, y), meaning, "soft", size=12, anchor="start")
            x += text_width(meaning, 12) + 42

    def picture(
        self,
        *,
        lit: Iterable[Pair] = (),
        blamed: Iterable[Pair] = (),
        inside: Collection[Itemset] = (),
    ) -> Picture:
        """`lit` and `blamed` are (subset, superset) pairs. A blamed subset gets an arrow."""
        self.paint_edges()
        self.paint_border(inside)
        for pair in filter(self.shows, lit):
            self.canvas.line(self.ends(*pair), "lit", weight=2.2)
        for pair in filter(self.shows, blamed):
            (x0, y0), (x1, y1) = self.ends(*pair)
            curve = [(x0, y0), (x0, y0 - 24), (x1, y1 + 34), (x1, y1)]
            self.canvas.line(curve, "bad", weight=2, arrow=True)
        faults = list(dict.fromkeys(look.fault for look in self.looks.values() if look.fault))
        for itemset, look in self.looks.items():
            self.paint_itemset(itemset, look)
            if look.fault:
                x, y = self.at[itemset]
                corner = (x + self.widths[itemset] / 2, y - HEIGHT / 2)
                self.canvas.badge(corner, str(faults.index(look.fault) + 1))
        self.paint_key()
        for number, fault in enumerate(faults, 1):
            self.canvas.note(fault, str(number), "bad")
        cut = f"{self.left_out:,} more itemsets do not fit." if self.left_out else ""
        if cut:
            self.canvas.note(cut)
        words = "; ".join(
            " ".join(filter(None, [braces(itemset), look.text, look.meaning, look.fault]))
            for itemset, look in self.looks.items()
            if look.style != "ghost" or look.fault
        )
        return self.canvas.finish(f"Lattice of itemsets: {words or 'none'}. {cut}".strip())
