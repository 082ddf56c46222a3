"""Plots with axes. These are matplotlib's, dressed in the theme and kept clear of pyplot."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from warnings import catch_warnings, filterwarnings

from basketlab.pictures.picture import Picture
from basketlab.pictures.theme import TONES, tone

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Series = Mapping[str, Mapping[float, float]]

MOST_ON_A_PLAIN_SCALE = 50  # past this, the small series would lie flat on the axis

INK, SOFT, FAINT, LIT, BAD = (TONES[name][0] for name in ("ink", "soft", "faint", "lit", "bad"))
# Series differ in marker and dash as well as in colour.
SERIES: list[dict[str, Any]] = [
    {"color": LIT, "marker": "o", "linestyle": "-"},
    {"color": BAD, "marker": "s", "linestyle": "--"},
    {"color": INK, "marker": "^", "linestyle": ":"},
]
_SETTINGS: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "basketlab",
    "font.size": 11,
    "text.color": INK,
    "text.parse_math": False,
    "axes.labelcolor": INK,
    "axes.edgecolor": SOFT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 12,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titley": 1.02,  # a fixed height saves measuring every label
    "xtick.color": SOFT,
    "ytick.color": SOFT,
    "legend.frameon": False,
    "lines.markersize": 5,
}


@contextmanager
def chart(width: int, height: int) -> Iterator["Figure"]:
    """A figure of that many pixels, in our style whatever the learner has set in matplotlib."""
    from matplotlib import style
    from matplotlib.figure import Figure

    with style.context(["default", _SETTINGS]), catch_warnings():
        filterwarnings("ignore", "Glyph .* missing")  # the browser sets the text, in its own fonts
        yield Figure((width / 72, height / 72), dpi=72)


def axes_at(figure: "Figure", left: float, bottom: float, width: float, height: float) -> "Axes":
    """Axes placed in pixels. Automatic layout would double the time to draw them."""
    across, up = figure.bbox.size
    axes = figure.add_axes((left / across, bottom / up, width / across, height / up))
    axes.xaxis.set_label_coords(0.5, -26 / height)
    axes.yaxis.set_label_coords(-38 / width, 0.5)
    return axes


def plot_series(axes: "Axes", series: Series) -> None:
    for (name, points), look in zip(series.items(), SERIES, strict=False):
        axes.plot(list(points), list(points.values()), label=name, clip_on=False, **look)


def as_picture(figure: "Figure", alt: str) -> Picture:
    """The figure as a picture. Call it inside `chart`."""
    file = io.StringIO()
    figure.savefig(file, format="svg", transparent=True, dpi=144, metadata={"Date": None})
    svg = file.getvalue()
    shapes = svg[svg.index("</metadata>") + len("</metadata>") : svg.rindex("</svg>")]
    for name, (light, _) in TONES.items():
        shapes = shapes.replace(f": {light}", f": {tone(name)}")
    group = (
        "<g xmlns:xlink='http://www.w3.org/1999/xlink' text-anchor='start'>"
        f"{' '.join(shapes.split())}</g>"
    )
    width, height = map(round, figure.bbox.size)
    return Picture(group, width, height, alt)


def sizes_chart(sizes: Series, at: int) -> Picture:
    """How many itemsets of each kind there are at each minimum count, with one count marked."""
    with chart(400, 230) as figure:
        axes = axes_at(figure, 56, 44, 330, 160)
        axes.axvline(at, color=FAINT, linewidth=12)
        plot_series(axes, sizes)
        axes.locator_params(integer=True, nbins=7)
        most = max(y for points in sizes.values() for y in points.values())
        if steep := most > MOST_ON_A_PLAIN_SCALE:
            axes.set_yscale("symlog", linthresh=1, linscale=0.3)
            ticks = [0, *(10**power for power in range(len(f"{most:.0f}")))]
            axes.set_yticks(ticks, [f"{tick:,}" for tick in ticks])
        label = "itemsets (log scale)" if steep else "itemsets"
        axes.set(xlabel="minimum count", ylabel=label, ylim=(0, most * 1.1))
        axes.set_title("The three sizes")
        axes.legend(loc="upper right")
        return as_picture(figure, f"Itemsets at each minimum count. {series_in_words(sizes)}")


def panels_chart(panels: Mapping[str, Series], min_counts: Sequence[int]) -> Picture:
    """One small plot for each measure, with the minimum count falling from left to right."""
    from matplotlib.ticker import EngFormatter

    with chart(215 * len(panels) + 10, 235) as figure:
        for number, (title, series) in enumerate(panels.items()):
            axes = axes_at(figure, 48 + 215 * number, 66, 162, 140)
            plot_series(axes, series)
            highest = max((y for points in series.values() for y in points.values()), default=0)
            axes.set(title=title, xlabel="minimum count, falling", ylim=(0, max(highest, 1) * 1.05))
            axes.set_xlim(max(min_counts) + 1, min(min_counts) - 1)
            axes.locator_params(integer=True, nbins=4)
            axes.yaxis.set_major_formatter(EngFormatter(sep=""))
        figure.legend(handles=list(axes.lines), loc="lower center", ncols=2, borderaxespad=0.2)
        words = (f"{title}. {series_in_words(series)}" for title, series in panels.items())
        return as_picture(figure, f"The race, by minimum count. {' '.join(words)}")


def series_in_words(series: Series) -> str:
    def in_words(points: Mapping[float, float]) -> str:
        return ", ".join(f"{y:.0f} at {x:.0f}" for x, y in points.items()) or "none"

    return " ".join(f"{name}: {in_words(points)}." for name, points in series.items())
