"""Boxes, lines and words as SVG.

Diagrams are drawn with this and not with matplotlib, whose import alone takes longer than a whole
check may. `benchmarks/explorers.py` compares the two.
"""

import math
import textwrap
from collections.abc import Iterable, Sequence
from html import escape

from basketlab.pictures.picture import Picture
from basketlab.pictures.theme import ON_ITEM, colour_of, tone
from basketlab.structures import Item

Point = tuple[float, float]

MARGIN = 12
LONGEST_NAME = 24
PILL_HEIGHT = 24
_END_OF_LATIN, _START_OF_WIDE_SCRIPTS = 0x250, 0x1100
_EMS = {
    **dict.fromkeys(" ijlI.,:;'|!ft/", 0.28),
    **dict.fromkeys("r(){}-", 0.34),
    **dict.fromkeys("mwMW%@", 0.9),
    **dict.fromkeys("ABCDEFGHKNOPQRSUVXY&", 0.74),
}


def text_width(text: str, size: float = 13) -> float:
    """About how wide the text is in Helvetica, erring on the wide side."""
    return size * sum(_EMS.get(character) or _ems_by_script(character) for character in text)


def _ems_by_script(character: str) -> float:
    if ord(character) < _END_OF_LATIN:
        return 0.58
    return 0.8 if ord(character) < _START_OF_WIDE_SCRIPTS else 1.2


def name_of(item: object) -> str:
    """The item's name, cut to a length that fits in a picture."""
    name = str(item)
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 7]}…{name[-6:]}"


def pill_width(label: str) -> float:
    return max(text_width(label) + 16, 28)


def through(corners: Iterable[Sequence[float]]) -> str:
    """The steps of a path that joins the corners with straight lines."""
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in corners)


def _stroke(colour: str, weight: float, dashed: bool) -> str:
    return (
        (f" stroke='{tone(colour)}'" if colour else "")
        + (f" stroke-width='{weight}'" if weight != 1 else "")
        + (" stroke-dasharray='4 3'" if dashed else "")
    )


class Canvas:
    """Shapes in the order of painting. The picture grows to the right and down to hold them."""

    def __init__(self, title: str = "") -> None:
        self.shapes: list[str] = []
        self.right = self.bottom = 0.0
        self.title = title
        self.top = MARGIN + (26 if title else 0)
        if title:
            self.text((MARGIN, MARGIN + 7), title, anchor="start", bold=True)

    def reach(self, x: float, y: float) -> None:
        self.right, self.bottom = max(self.right, x), max(self.bottom, y)

    def text(
        self,
        at: Point,
        text: str,
        colour: str = "ink",
        *,
        size: int = 13,
        anchor: str = "middle",
        bold: bool = False,
    ) -> None:
        """One line, centred on the height of `at`."""
        x, y = at
        width = text_width(text, size) * (1.07 if bold else 1)
        self.reach(x + width * {"start": 1, "middle": 0.5, "end": 0}[anchor], y + size / 2)
        extras = (
            (f" font-size='{size}'" if size != 13 else "")
            + (f" text-anchor='{anchor}'" if anchor != "middle" else "")
            + (" font-weight='bold'" if bold else "")
        )
        # XML has no way to write a control character, and one would blank the whole picture.
        legible = "".join(c if c.isprintable() else " " for c in text)
        self.shapes.append(
            f"<text x='{x:.0f}' y='{y + size * 0.35:.0f}' fill='{tone(colour)}'{extras}>"
            f"{escape(legible, quote=False)}</text>"
        )

    def box(
        self,
        centre: Point,
        size: Point,
        fill: str = "none",
        edge: str = "",
        *,
        weight: float = 1,
        dashed: bool = False,
        radius: float = 6,
    ) -> None:
        (x, y), (width, height) = centre, size
        self.reach(x + width / 2, y + height / 2)
        self.shapes.append(
            f"<rect x='{x - width / 2:.0f}' y='{y - height / 2:.0f}' width='{width:.0f}' "
            f"height='{height:.0f}' rx='{radius:.0f}' fill='{tone(fill)}'"
            f"{_stroke(edge, weight, dashed)}/>"
        )

    def pill(self, centre: Point, item: Item, label: str, *, faded: bool = False) -> None:
        """A label in the item's colour."""
        fill, ink = ("wash", "soft") if faded else (colour_of(item), ON_ITEM)
        self.box(centre, (pill_width(label), PILL_HEIGHT), fill, radius=12)
        self.text(centre, label, ink)

    def line(
        self,
        points: list[Point],
        colour: str = "soft",
        *,
        weight: float = 1,
        dashed: bool = False,
        arrow: bool = False,
    ) -> None:
        """A line through two points, or a Bézier curve of four."""
        start, *rest = [f"{x:.0f} {y:.0f}" for x, y in points]
        self.path(f"M{start}{'C' if rest[1:] else 'L'}{' '.join(rest)}", colour, weight, dashed)
        if arrow:
            self.arrowhead(points[-2], points[-1], colour, 5 + 1.5 * weight)

    def path(self, steps: str, colour: str, weight: float = 1, dashed: bool = False) -> None:
        self.shapes.append(f"<path d='{steps}'{_stroke(colour, weight, dashed)}/>")

    def arrowhead(self, behind: Point, tip: Point, colour: str, length: float) -> None:
        angle = math.atan2(behind[1] - tip[1], behind[0] - tip[0])
        barbs = " ".join(
            f"{tip[0] + length * math.cos(turn):.1f} {tip[1] + length * math.sin(turn):.1f}"
            for turn in (angle - 0.45, angle + 0.45)
        )
        self.shapes.append(f"<path d='M{tip[0]:.0f} {tip[1]:.0f} {barbs}' fill='{tone(colour)}'/>")

    def badge(self, centre: Point, label: str, colour: str = "bad") -> None:
        """A small disc that refers to a note."""
        self.box(centre, (max(15, text_width(label, 10) + 6), 15), colour, radius=8)
        self.text(centre, label, "paper", size=10, bold=True)

    def note(self, text: str, badge: str = "", colour: str = "soft") -> None:
        """A remark below everything so far, wrapped to the picture's width."""
        left, y = MARGIN + (21 if badge else 0), self.bottom + 16
        if badge:
            self.badge((MARGIN + 7, y), badge, colour)
        columns = int(min(max(self.right - left, 250), 760) / 6)
        for number, line in enumerate(textwrap.wrap(text, columns)):
            self.text((left, y + 15 * number), line, colour, size=12, anchor="start")

    def finish(self, alt: str) -> Picture:
        size = math.ceil(self.right + MARGIN), math.ceil(self.bottom + MARGIN)
        return Picture("".join(self.shapes), *size, f"{self.title}. {alt}" if self.title else alt)
