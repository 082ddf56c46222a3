"""A finished picture, which shows itself in a notebook and can be put in any page."""

from dataclasses import dataclass
from html import escape
from urllib.parse import quote

from basketlab.pictures.theme import STYLE

GAP = 12
# A picture shrinks to fit its page, but past this share of its size it scrolls instead.
LEAST_SCALE = 0.72


@dataclass(frozen=True, repr=False)
class Picture:
    """SVG shapes with their size in pixels, and the same content in words."""

    shapes: str
    width: int
    height: int
    alt: str
    parts: tuple["Picture", ...] = ()

    @property
    def svg(self) -> str:
        """A complete SVG file."""
        return (
            f"<svg xmlns='http://www.w3.org/2000/svg' width='{self.width}' height='{self.height}' "
            f"viewBox='0 0 {self.width} {self.height}'><style>{STYLE}</style>"
            f"<rect width='100%' height='100%' rx='6' fill='var(--paper)'/>{self.shapes}</svg>"
        )

    @property
    def html(self) -> str:
        """A fragment that loads nothing. It is an `img`, as untrusted notebooks lose inline SVG."""
        if self.parts:
            return "<div>" + "".join(part.html for part in self.parts) + "</div>"
        source = "data:image/svg+xml," + quote(self.svg, safe=" '=:/;,(){}@")
        return (
            '<div style="display:inline-block;vertical-align:top;max-width:100%;overflow-x:auto">'
            f'<img alt="{escape(self.alt)}" width="{self.width}" height="{self.height}" '
            f'style="max-width:100%;min-width:{self.width * LEAST_SCALE:.0f}px;height:auto;'
            f'margin:2px" src="{source}"></div>'
        )

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.alt


def side_by_side(*pictures: Picture) -> Picture:
    """The pictures in a row, which wraps on a narrow page."""
    shapes, left = "", 0
    for picture in pictures:
        shapes += f"<g transform='translate({left})'>{picture.shapes}</g>"
        left += picture.width + GAP
    height = max((picture.height for picture in pictures), default=0)
    alt = "\n".join(picture.alt for picture in pictures)
    return Picture(shapes, max(left - GAP, 0), height, alt, pictures)
