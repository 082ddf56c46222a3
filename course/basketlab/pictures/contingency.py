"""The 2×2 table of a rule X → Y, and the three measures as bars."""

from fractions import Fraction
from typing import NamedTuple

from basketlab.pictures.canvas import MARGIN, Canvas
from basketlab.pictures.picture import Picture

BAR = 290


class Cells(NamedTuple):
    """How many baskets there are of each kind."""

    both: int
    x_only: int
    y_only: int
    neither: int

    @property
    def with_x(self) -> int:
        return self.both + self.x_only

    @property
    def with_y(self) -> int:
        return self.both + self.y_only

    @property
    def measures(self) -> dict[str, Fraction | None]:
        """None stands for a division by zero."""
        ratios = {
            "support": (self.both, sum(self)),
            "confidence": (self.both, self.with_x),
            "lift": (self.both * sum(self), self.with_x * self.with_y),
        }
        return {name: Fraction(*ratio) if ratio[1] else None for name, ratio in ratios.items()}


def contingency_picture(cells: Cells) -> Picture:
    canvas, total = Canvas(), sum(cells)
    _paint_table(canvas, cells)
    shares = {
        "support of X ∪ Y": (cells.both, total),
        "confidence": (cells.both, cells.with_x),
        "support of Y": (cells.with_y, total),
    }
    lines = [_paint_share(canvas, name, *share) for name, share in shares.items()]
    lift = cells.measures["lift"]
    value = "undefined" if lift is None else f"{float(lift):.2f}"
    y = canvas.bottom + 20
    canvas.text((MARGIN, y), "lift = confidence ÷ support of Y", anchor="start")
    canvas.text((MARGIN + BAR, y), value, anchor="end", bold=True)
    return canvas.finish(
        f"X and Y {cells.both}, X only {cells.x_only}, Y only {cells.y_only}, "
        f"neither {cells.neither}. {'; '.join(lines)}; lift {value}."
    )


def _paint_table(canvas: Canvas, cells: Cells) -> None:
    rows: list[list[object]] = [
        ["", "Y", "not Y", "all"],
        ["X", cells.both, cells.x_only, cells.with_x],
        ["not X", cells.y_only, cells.neither, cells.y_only + cells.neither],
        ["all", cells.with_y, cells.x_only + cells.neither, sum(cells)],
    ]
    for down, row in enumerate(rows):
        for across, entry in enumerate(row):
            at = (MARGIN + 30 + across * 70, canvas.top + 10 + down * 34)
            inner, both = {down, across} <= {1, 2}, down == across == 1
            if inner:
                canvas.box(at, (66, 30), *(("glow", "lit") if both else ("wash",)))
            canvas.text(at, str(entry), "ink" if inner else "soft", bold=both)


def _paint_share(canvas: Canvas, name: str, part: int, whole: int) -> str:
    value = f"{part}/{whole} = {part / whole:.2f}" if whole else "undefined"
    y = canvas.bottom + 20
    canvas.text((MARGIN, y), name, anchor="start")
    canvas.text((MARGIN + BAR, y), value, anchor="end", bold=True)
    canvas.box((MARGIN + BAR / 2, y + 15), (BAR, 8), "faint", radius=3)
    if part:
        length = BAR * part / whole
        canvas.box((MARGIN + length / 2, y + 15), (length, 8), "lit", radius=3)
    return f"{name} {value}"
