"""Association rules: all of them as a scatter plot, and the strongest as a graph."""

import heapq
import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from basketlab.notation import braces
from basketlab.pictures.canvas import MARGIN, Canvas, Point, name_of, pill_width
from basketlab.pictures.charts import INK, SOFT, as_picture, axes_at, chart
from basketlab.pictures.picture import Picture
from basketlab.pictures.theme import colour_of
from basketlab.structures import Item, Itemset, Rule

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

GREY = "#8a93a0"
_MARKERS = {-1: "v", 0: "o", 1: "^"}
MOST_POINTS = 2_000
MOST_VECTOR_POINTS = 150
ROW = 32
RULE_WIDTH = 190
REACH = 64


def strongest(rules: Iterable[Rule], most: int) -> list[Rule]:
    """The rules of highest lift. Ties go to confidence, then support, then name."""
    listed = list(rules)
    least = min(heapq.nlargest(most, (rule.lift for rule in listed)), default=0)
    best = [rule for rule in listed if rule.lift >= least]
    return sorted(best, key=lambda r: (-r.lift, -r.confidence, -r.support, as_words(r)))[:most]


def as_words(rule: Rule) -> str:
    return f"{braces(rule.antecedent)} → {braces(rule.consequent)}"


def _side_of_one(lift: float) -> int:
    return 0 if math.isclose(lift, 1) else 1 if lift > 1 else -1


def _nothing() -> Picture:
    canvas = Canvas()
    canvas.note("There are no rules to draw.")
    return canvas.finish("There are no rules to draw.")


def rules_scatter(rules: Iterable[Rule], rejected: Iterable[Rule] = ()) -> Picture:
    """Support against confidence. Colour shows the lift, and shape its side of 1.

    Rules that are `rejected` are grey dots, and keep the axes still while a threshold moves.
    """
    listed, dots = list(rules), {(float(r.support), float(r.confidence)) for r in rejected}
    shown = heapq.nlargest(MOST_POINTS, listed, key=lambda rule: rule.lift)[::-1]
    if not shown and not dots:
        return _nothing()
    title = f"{len(listed):,} rule{'s' * (len(listed) != 1)}"
    if len(shown) < len(listed):
        title = f"The {len(shown):,} of highest lift, of {title}"
    alt = f"{title}, by support and confidence."
    with chart(430, 300) as figure:
        axes = axes_at(figure, 56, 62, 300, 210)
        if dots:
            axes.plot(*zip(*sorted(dots)[:MOST_POINTS], strict=True), ".", color=GREY)
        if shown:
            _plot_rules(figure, axes, shown)
            alt += f" Lift runs from {float(shown[0].lift):.2f} to {float(shown[-1].lift):.2f}."
        axes.set(xlabel="support", ylabel="confidence", title=title)
        axes.margins(0.08)
        axes.locator_params(nbins=5)
        return as_picture(figure, alt)


def _plot_rules(figure: "Figure", axes: "Axes", rules: Sequence[Rule]) -> None:
    """The rules come by rising lift, so that the strongest are on top."""
    from matplotlib.colors import TwoSlopeNorm

    highest = max(float(rules[-1].lift), 1.5)
    # Rules that share a place would only hide one another.
    visible = {(float(r.support), float(r.confidence)): float(r.lift) for r in rules}
    crowded = len(visible) > MOST_VECTOR_POINTS
    for side, marker in _MARKERS.items():
        some = {place: lift for place, lift in visible.items() if _side_of_one(lift) == side}
        points = axes.scatter(
            [support for support, _ in some],
            [confidence for _, confidence in some],
            24 if crowded else 100,
            list(some.values()),
            marker=marker,
            cmap="PuOr_r",
            norm=TwoSlopeNorm(1, 0, highest),
            edgecolors=GREY if crowded else INK,
            linewidths=0.3 if crowded else 0.7,
            rasterized=crowded,
        )
    figure.text(0.48, 0.03, "△ lift above 1     ○ at 1     ▽ below 1", ha="center", color=SOFT)
    scale = figure.colorbar(points, axes_at(figure, 374, 62, 12, 210), format="{x:.3g}")
    scale.set_ticks([0, 1, highest])
    scale.ax.set_title("lift", weight="normal", size=11)


def rules_graph(rules: Iterable[Rule], most: int = 8) -> Picture:
    """The rules of highest lift, each joined to the items of its two sides."""
    listed = list(rules)
    shown = strongest(listed, most)
    if not shown:
        return _nothing()
    cut = f"The {len(shown)} rules of highest lift, of {len(listed):,}"
    canvas = Canvas(cut if len(shown) < len(listed) else "The rules, by falling lift")
    ifs, thens = [r.antecedent for r in shown], [r.consequent for r in shown]
    lefts, rights = _by_mean_row(ifs), _by_mean_row(thens)
    height = ROW * max(len(shown), len(lefts), len(rights))

    def spread(number: int) -> list[float]:
        return [canvas.top + 18 + height * (n + 0.5) / number for n in range(number)]

    start = MARGIN + max([30, *(pill_width(name_of(item)) for item in lefts)])
    middle, rows = start + REACH + RULE_WIDTH / 2, spread(len(shown))
    _join(canvas, dict(zip(lefts, spread(len(lefts)), strict=True)), ifs, (middle, -1), rows)
    _join(canvas, dict(zip(rights, spread(len(rights)), strict=True)), thens, (middle, 1), rows)
    measures = [f"confidence {float(r.confidence):.2f}, lift {float(r.lift):.2f}" for r in shown]
    for text, y in zip(measures, rows, strict=True):
        canvas.box((middle, y), (RULE_WIDTH, 24), "wash", "faint")
        canvas.text((middle, y), text, size=12)
    words = (f"{as_words(rule)}, {text}" for rule, text in zip(shown, measures, strict=True))
    return canvas.finish("; ".join(words))


def _by_mean_row(sides: Sequence[Itemset]) -> list[Item]:
    """Each item near the rules that use it, which keeps crossings few."""
    rows: dict[Item, list[int]] = {}
    for row, side in enumerate(sides):
        for item in side:
            rows.setdefault(item, []).append(row)
    return sorted(rows, key=lambda item: (sum(rows[item]) / len(rows[item]), str(item)))


def _join(
    canvas: Canvas,
    heights: dict[Item, float],
    sides: Sequence[Itemset],
    column: Point,
    rows: Sequence[float],
) -> None:
    """One column of items, and their arrows. `column` is the rules' centre and -1 or 1."""
    middle, way = column
    inner = middle + way * RULE_WIDTH / 2
    outer, half = inner + way * REACH, inner + way * REACH / 2
    heading = "then also" if way > 0 else "if"
    canvas.text((outer + way * 16, canvas.top + 6), heading, "soft", size=11)
    for item, y in heights.items():
        for row in (row for side, row in zip(sides, rows, strict=True) if item in side):
            curve = [(inner, row), (half, row), (half, y), (outer, y)][:: int(way)]
            canvas.line(curve, colour_of(item), weight=2.2)
            canvas.arrowhead(curve[2], curve[3], "soft", 7)
        canvas.pill((outer + way * pill_width(name_of(item)) / 2, y), item, name_of(item))
