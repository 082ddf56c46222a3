"""Association rules by support and confidence, coloured by lift."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from basketlab.notation import counted
from basketlab.pictures.canvas import Canvas, Point
from basketlab.pictures.charts import INK, SOFT, as_picture, axes_at, chart
from basketlab.pictures.picture import Picture
from basketlab.pictures.rules import no_rules, strongest
from basketlab.pictures.theme import GREY
from basketlab.structures import Rule

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKERS = {-1: "v", 0: "o", 1: "^"}
MOST_POINTS = 2_000
MOST_LABELS = 20
MOST_VECTOR_POINTS = 150


def _place(rule: Rule) -> Point:
    return float(rule.support), float(rule.confidence)


def _side_of_one(lift: float) -> int:
    return 0 if math.isclose(lift, 1) else 1 if lift > 1 else -1


def rules_scatter(rules: Iterable[Rule], rejected: Iterable[Rule] = ()) -> Picture:
    """Support against confidence. Colour shows the lift, and shape its side of 1.

    Rules that are `rejected` are grey dots, and keep the axes still while a threshold moves.
    """
    shown, total = strongest(rules, MOST_POINTS)
    shown.reverse()
    dots = set(map(_place, rejected))
    if not shown and not dots:
        return no_rules()
    title = counted(total, "rule")
    if len(shown) < total:
        title = f"The {len(shown):,} of highest lift, of {title}"
    alt = f"{title}, by support and confidence."
    highest = max([1.5, *(float(rule.lift) for rule in shown[-1:])])
    with chart(400, 300) as figure:
        axes = axes_at(figure, 56, 62, 276, 210)
        if dots:
            axes.plot(*zip(*sorted(dots)[:MOST_POINTS], strict=True), ".", color=GREY)
        if shown:
            _plot_rules(axes, shown, highest)
            alt += f" Lift runs from {float(shown[0].lift):.2f} to {float(shown[-1].lift):.2f}."
        axes.set(xlabel="support", ylabel="confidence", title=title)
        axes.margins(0.08)
        axes.locator_params(nbins=5)
        plot = as_picture(figure, alt)
    return replace(plot, shapes=plot.shapes + _key(highest))


def _plot_rules(axes: "Axes", rules: Sequence[Rule], highest: float) -> None:
    """The rules come by rising lift, so that the strongest are on top."""
    visible = {_place(rule): float(rule.lift) for rule in rules}  # the others would be hidden
    crowded = len(visible) > MOST_VECTOR_POINTS
    for side, marker in _MARKERS.items():
        if some := {at: lift for at, lift in visible.items() if _side_of_one(lift) == side}:
            axes.scatter(
                [support for support, _ in some],
                [confidence for _, confidence in some],
                24 if crowded else 110,
                _colours([_height(lift, highest) for lift in some.values()]),
                marker=marker,
                edgecolors=GREY if crowded else INK,
                linewidths=0.3 if crowded else 0.7,
                rasterized=crowded,
            )
    if len(visible) <= MOST_LABELS:
        for place, number in Counter(map(_place, rules)).items():
            if number > 1:
                axes.annotate(f"×{number}", place, (8, -3), textcoords="offset points", color=SOFT)


def _height(lift: float, highest: float) -> float:
    """Where a lift is on the colour scale, which has a lift of 1 half way up."""
    return lift / 2 if lift < 1 else 0.5 + (lift - 1) / (highest - 1) / 2


def _colours(heights: Sequence[float]) -> Any:
    from matplotlib import colormaps

    return colormaps["PuOr_r"]([0.12 + 0.76 * height for height in heights])  # no near-black ends


def _key(highest: float) -> str:
    """Drawn by hand, as matplotlib's colour bar would take as long as the plot does."""
    from matplotlib.colors import to_hex

    canvas, steps = Canvas(), 21
    for step, colour in enumerate(_colours([n / (steps - 1) for n in range(steps)])):
        canvas.box((354, 233 - 10 * step), (12, 10), to_hex(colour), radius=0)
    for label, y in (("0", 233), ("1", 133), (f"{highest:.3g}", 33)):
        canvas.text((365, y), label, "soft", size=11, anchor="start")
    canvas.text((354, 17), "lift", size=11)
    canvas.text((194, 288), "lift: △ above 1, ○ at 1, ▽ below 1", "soft", size=11)
    return "".join(canvas.shapes)
