"""Association rules: all of them as a scatter plot, and the strongest as a graph."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence, Sized
from typing import TYPE_CHECKING, Any

from basketlab.notation import braces, sorted_items
from basketlab.pictures.canvas import MARGIN, Canvas, Point, name_of, pill_width, text_width
from basketlab.pictures.charts import INK, SOFT, as_picture, axes_at, chart
from basketlab.pictures.lattice import short_names
from basketlab.pictures.picture import Picture
from basketlab.pictures.theme import colour_of
from basketlab.structures import Item, Itemset, Rule

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

GREY = "#8a93a0"
_MARKERS = {-1: "v", 0: "o", 1: "^"}
MOST_POINTS = 2_000
MOST_LABELS = 20
MOST_VECTOR_POINTS = 150
ROW = 31
RULE_WIDTH = 200
REACH = 52


def _strongest(rules: Iterable[Rule], most: int) -> tuple[list[Rule], int]:
    """That many rules by falling lift, then confidence and support, and how many there were."""
    every: Any = rules if isinstance(rules, Sized) else list(rules)
    best = list(every.best(most) if hasattr(every, "best") else every)  # `mine` decodes only those

    def rank(rule: Rule) -> tuple[float, float, float]:
        return -rule.lift, -rule.confidence, -rule.support

    last = max(heapq.nsmallest(most, map(rank, best)), default=(0, 0, 0))
    level = [rule for rule in best if rank(rule) <= last]
    return sorted(level, key=lambda rule: (rank(rule), as_words(rule)))[:most], len(every)


def as_words(rule: Rule) -> str:
    return f"{braces(rule.antecedent)} → {braces(rule.consequent)}"


def _place(rule: Rule) -> Point:
    return float(rule.support), float(rule.confidence)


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
    shown, total = _strongest(rules, MOST_POINTS)
    shown.reverse()
    dots = set(map(_place, rejected))
    if not shown and not dots:
        return _nothing()
    title = f"{total:,} rule{'s' * (total != 1)}"
    if len(shown) < total:
        title = f"The {len(shown):,} of highest lift, of {title}"
    alt = f"{title}, by support and confidence."
    with chart(400, 300) as figure:
        axes = axes_at(figure, 56, 62, 276, 210)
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
    visible = {_place(rule): float(rule.lift) for rule in rules}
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
    if len(visible) <= MOST_LABELS:
        for place, number in Counter(map(_place, rules)).items():
            if number > 1:
                axes.annotate(f"×{number}", place, (8, -3), textcoords="offset points", color=SOFT)
    figure.text(0.48, 0.03, "lift: △ above 1, ○ at 1, ▽ below 1", ha="center", color=SOFT)
    scale = figure.colorbar(points, axes_at(figure, 348, 62, 12, 210), format="{x:.3g}")
    scale.set_ticks([0, 1, highest])
    scale.ax.set_title("lift", weight="normal", size=11)


def rules_graph(rules: Iterable[Rule], most: int = 8) -> Picture:
    """The rules of highest lift, each joined to the items of its two sides."""
    shown, total = _strongest(rules, most)
    if not shown:
        return _nothing()
    cut = f"The {len(shown)} rules of highest lift, of {total:,}"
    canvas = Canvas(cut if len(shown) < total else "The rules, by falling lift")
    ifs, thens = [r.antecedent for r in shown], [r.consequent for r in shown]
    lefts, rights = _by_mean_row(ifs), _by_mean_row(thens)
    height = ROW * max(len(shown), len(lefts), len(rights))

    def spread(number: int) -> list[float]:
        return [canvas.top + 18 + height * (n + 0.5) / number for n in range(number)]

    start = MARGIN + max([30, *(pill_width(name_of(item)) for item in lefts)])
    middle, rows = start + REACH + RULE_WIDTH / 2, spread(len(shown))
    _join(canvas, dict(zip(lefts, spread(len(lefts)), strict=True)), ifs, (middle, -1), rows)
    _join(canvas, dict(zip(rights, spread(len(rights)), strict=True)), thens, (middle, 1), rows)
    short = short_names({*lefts, *rights})
    canvas.text((middle + RULE_WIDTH / 2 - 60, canvas.top + 6), "confidence", "soft", size=11)
    canvas.text((middle + RULE_WIDTH / 2 - 19, canvas.top + 6), "lift", "soft", size=11)
    for number, (rule, y) in enumerate(zip(shown, rows, strict=True), 1):
        _paint_rule(canvas, (middle, y), rule, _caption(rule, short) or f"rule {number}")
    measures = [f"confidence {float(r.confidence):.2f}, lift {float(r.lift):.2f}" for r in shown]
    words = (f"{as_words(rule)}, {text}" for rule, text in zip(shown, measures, strict=True))
    return canvas.finish("; ".join(words))


def _caption(rule: Rule, short: dict[Item, str]) -> str:
    """The rule in initials, if that fits in its box."""
    text = " → ".join(" ".join(short[item] for item in sorted_items(side)) for side in rule[:2])
    return text if text_width(text, 12) <= RULE_WIDTH - 90 else ""


def _paint_rule(canvas: Canvas, centre: Point, rule: Rule, caption: str) -> None:
    x, y = centre
    canvas.box(centre, (RULE_WIDTH, 24), "wash", "faint")
    canvas.text((x - RULE_WIDTH / 2 + 8, y), caption, size=12, anchor="start")
    canvas.text((x + RULE_WIDTH / 2 - 60, y), f"{float(rule.confidence):.2f}", size=12)
    canvas.text(
        (x + RULE_WIDTH / 2 - 19, y), f"{float(rule.lift):#.3g}".rstrip("."), size=12, bold=True
    )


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
