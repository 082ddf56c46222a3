"""An FP-tree with its header table and node links."""

from collections.abc import Collection, Mapping

from basketlab.pictures.canvas import (
    MARGIN,
    PILL_HEIGHT,
    Canvas,
    Point,
    name_of,
    pill_width,
    through,
)
from basketlab.pictures.picture import Picture
from basketlab.pictures.survey import Spot, Survey
from basketlab.pictures.tidy import tidy
from basketlab.structures import Item, Tree
from basketlab.truth import Path

MOST_NODES = 60
MOST_UNUSED_ROWS = 20
MOST_NOTES = 8
WIDEST = 1100
ROW = 46
HALF = PILL_HEIGHT / 2


def tree_picture(
    tree: Tree,
    marked: Mapping[Path, str] | None = None,
    title: str = "",
    *,
    lit: Collection[Path] = (),
    item: Item = None,
    frame: Tree | None = None,
) -> Picture:
    """The tree, with any fault in its wiring marked. A node is named by its path from the root.

    `marked` puts a numbered note on nodes, and `lit` lights paths. `item` lights that item's
    links and prefix paths. `frame` is a tree that this one grows into, and lends it its layout.
    """
    survey = Survey(tree)
    for spot in survey.spots:
        if marked and spot.path in marked:
            spot.faults.insert(0, marked[spot.path])
    return TreeDrawing(survey, title, lit, item, Survey(frame) if frame else survey).picture()


class TreeDrawing:
    """Paints a surveyed tree: rows, header table, links, edges, nodes and notes, in that order."""

    def __init__(
        self, survey: Survey, title: str, lit: Collection[Path], item: Item, frame: Survey
    ) -> None:
        self.survey, self.item, self.canvas = survey, item, Canvas(title)
        self.spots = survey.spots[: MOST_NODES + 1]
        ends = list(lit)
        if item is not None:
            ends += [spot.path for spot in self.spots if spot.item == item]
        self.lit = {path[:end] for path in ends for end in range(1, len(path) + 1)}
        framed = frame.spots[: MOST_NODES + 1]
        if not {spot.path for spot in self.spots} <= {spot.path for spot in framed}:
            frame, framed = survey, self.spots
        used = {spot.item for spot in framed}
        items = [x for n, x in enumerate(survey.header) if n < MOST_UNUSED_ROWS or x in used]
        self.rows = {item: row for row, item in enumerate(items, 1)}
        self.names = max([44, *(pill_width(name_of(item)) for item in items)])
        counts = max([36, *(pill_width(name_of(survey.header[item])) for item in items)])
        self.table_edge = MARGIN + 6 + self.names + counts + 14
        self.terse = False
        self.at = self._positions(frame, framed)
        # Where each node is in its item's row, a wide tree can do without the names.
        if self.right > WIDEST and all(map(self._in_own_row, self.spots[1:])):
            self.terse = True
            self.at = self._positions(frame, framed)
        for spot in self.spots:
            self.canvas.reach(*self.at[spot])

    def _in_own_row(self, spot: Spot) -> bool:
        return spot.node is not None and self.at[spot][1] == self.y(self.rows.get(spot.item, 0))

    def label(self, spot: Spot) -> str:
        return name_of(spot.count) if self.terse and spot.path else spot.label

    def width(self, spot: Spot) -> float:
        return pill_width(self.label(spot))

    def _positions(self, frame: Survey, framed: list[Spot]) -> dict[Spot, Point]:
        places = tidy(frame.root, {spot: self.width(spot) for spot in framed}, self.rows)
        at = {spot: (self.table_edge + 36 + x, self.y(row)) for spot, (x, row) in places.items()}
        self.right = max(x + self.width(spot) / 2 for spot, (x, _) in at.items()) + 10
        if frame is self.survey:
            return at
        by_path = {spot.path: point for spot, point in at.items()}
        return {spot: by_path[spot.path] for spot in self.spots}

    def y(self, row: int) -> float:
        return self.canvas.top + HALF + row * ROW

    def picture(self) -> Picture:
        faults = [*(fault for spot in self.spots for fault in spot.faults), *self.survey.faults]
        numbers = {fault: str(number) for number, fault in enumerate(dict.fromkeys(faults), 1)}
        self.paint_header()
        for source, target in self.survey.links:
            if target in self.at and target.item in self.rows and source in (None, *self.at):
                self.paint_link(source, target)
        self.paint_edges()
        for spot in self.spots:
            self.paint_node(spot, ",".join(numbers[fault] for fault in spot.faults))
        for fault, number in list(numbers.items())[:MOST_NOTES]:
            self.canvas.note(fault, number, "bad")
        if len(numbers) > MOST_NOTES:
            self.canvas.note(f"There are {len(numbers) - MOST_NOTES} more notes.")
        if cut := self.footnote():
            self.canvas.note(cut)
        return self.canvas.finish(f"{self.words()} {cut}".strip())

    def paint_header(self) -> None:
        canvas, left = self.canvas, MARGIN + 6
        middle = (left + self.names + self.table_edge - 10) / 2
        canvas.text((left + self.names / 2, self.y(0) + 14), "item", "soft", size=11)
        canvas.text((middle, self.y(0) + 14), "count", "soft", size=11)
        for item, row in self.rows.items():
            y, chosen = self.y(row), item == self.item
            band = (self.right if chosen else self.table_edge + 6) - MARGIN
            canvas.box((MARGIN + band / 2, y), (band, ROW - 8), "glow" if chosen else "wash")
            canvas.pill((left + self.names / 2, y), item, name_of(item))
            canvas.text((middle, y), name_of(self.survey.header[item]))
        canvas.reach(self.right, 0)

    def paint_link(self, source: Spot | None, target: Spot) -> None:
        start = self.at[source] if source else (self.table_edge, self.y(self.rows[target.item]))
        (x0, y0), (x1, y1) = start, self.at[target]
        way = 1 if x1 > x0 else -1
        x0 += way * self.width(source) / 2 if source else 0
        x1 -= way * (self.width(target) / 2 + 2)
        colour, weight = ("lit", 1.6) if target.item == self.item else ("link", 1)
        if not any(y == y1 and min(x0, x1) < x < max(x0, x1) for x, y in self.at.values()):
            self.canvas.line([(x0, y0), (x1, y1)], colour, weight=weight, dashed=True, arrow=True)
            return
        # It passes over the nodes between when going right, and under them when going left.
        lane, turn = y1 - way * (HALF + 4), (x1 - way * 9, y1 - way * (HALF + 4))
        tip = (x1 + way * 3, y1 - way * 7)
        corners = [(x0, y0), (x0 + way * 12, lane), turn, tip]
        self.canvas.path(through(corners), colour, weight, dashed=True)
        self.canvas.arrowhead(turn, tip, colour, 7)

    def paint_edges(self) -> None:
        steps = {False: "", True: ""}
        for spot in self.spots:
            x, y = self.at[spot]
            for child in filter(self.at.__contains__, spot.children):
                across, gap = self.at[child][0] - x, ROW - PILL_HEIGHT
                bend = f"c0 {gap * 0.7:.0f} {across:.0f} {gap * 0.2:.0f} {across:.0f} {gap}"
                steps[child.path in self.lit] += (
                    f"M{x:.0f} {y + HALF:.0f}{bend}V{self.at[child][1]:.0f}"
                )
        self.canvas.path(steps[False], "soft" if self.lit else "ink", 1.4)
        self.canvas.path(steps[True], "lit", 3)

    def paint_node(self, spot: Spot, badge: str) -> None:
        (x, y), width = self.at[spot], self.width(spot)
        if badge or spot.path in self.lit:
            ring, size = "bad" if badge else "lit", (width + 4, PILL_HEIGHT + 4)
            self.canvas.box((x, y), size, "paper", ring, weight=2, radius=14)
        if spot.path and spot.node is not None:
            self.canvas.pill((x, y), spot.item, self.label(spot))
        else:
            self.canvas.box((x, y), (width, PILL_HEIGHT), "wash", "soft", radius=12)
            self.canvas.text((x, y), spot.label)
        if badge:
            self.canvas.badge((x + width / 2, y - HALF - 1), badge)
        if any(child not in self.at for child in spot.children):
            self.canvas.text((x + 14, y + HALF + 4), "…", "soft", bold=True)

    def footnote(self) -> str:
        survey = self.survey
        notes = ["A node shows its count, in its item's row."] if self.terse else []
        if len(survey.spots) > len(self.spots):
            total = f"{'' if survey.complete else 'over '}{len(survey.spots) - 1:,}"
            notes.append(f"Showing the {MOST_NODES} nodes nearest the root, of {total}.")
            if unseen := sum(bool(spot.faults) for spot in survey.spots[len(self.spots) :]):
                notes.append(f"Marked nodes not shown: {unseen:,}.")
        if len(survey.header) > len(self.rows):
            notes.append(f"Showing {len(self.rows)} of {len(survey.header):,} header items.")
        return " ".join(notes)

    def words(self) -> str:
        def outline(spot: Spot) -> str:
            inside = ", ".join(outline(child) for child in spot.children if child in self.at)
            faults = "".join(f" [{fault}]" for fault in spot.faults)
            return spot.label + faults + (f" ({inside})" if inside else "")

        header = ", ".join(f"{name_of(x)}:{name_of(self.survey.header[x])}" for x in self.rows)
        faults = "".join(f" [{fault}]" for fault in self.survey.faults)
        return (
            f"FP-tree with header {header or 'empty'}. Nodes: {outline(self.survey.root)}.{faults}"
        )
