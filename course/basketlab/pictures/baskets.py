"""Baskets as a grid: a row for each basket and a column for each item."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from basketlab.notation import braces, sorted_items
from basketlab.pictures.canvas import MARGIN, Canvas, name_of, pill_width, text_width
from basketlab.pictures.picture import Picture
from basketlab.pictures.theme import colour_of
from basketlab.structures import Item, Itemset

MOST_ROWS = 24
WIDEST = 820
ROW = 23


def labels_of(baskets: Sequence[object]) -> list[str]:
    """The names that a lesson's data set gives its baskets, or else their numbers."""
    labels = getattr(baskets, "labels", ())
    numbers = range(1, len(baskets) + 1)
    return [str(label) for label in (labels if len(labels) == len(baskets) else numbers)]


def baskets_picture(
    baskets: Sequence[Itemset],
    highlight: Itemset = frozenset(),
    remark: Callable[[Itemset], str] | None = None,
) -> Picture:
    """The baskets that hold all of `highlight` are lit. `remark` labels each row."""
    totals = Counter(item for basket in baskets for item in basket)
    columns = _columns(totals, highlight, getattr(baskets, "order", []))
    canvas = Canvas(_title(baskets, highlight))
    rows = list(zip(map(name_of, labels_of(baskets)), baskets[:MOST_ROWS], strict=False))
    start = MARGIN + 16 + max([32, *(text_width(label) for label, _ in rows)])
    at, end = _paint_items(canvas, columns, start, highlight)
    words = []
    for number, (label, basket) in enumerate(rows):
        y, lit = canvas.top + 42 + number * ROW, bool(highlight) and highlight <= basket
        said = remark(basket) if remark else "✓" if lit else ""
        if lit or number % 2 == 0:
            size = (end - MARGIN, ROW - 1)
            canvas.box(((MARGIN + end) / 2, y), size, "glow" if lit else "wash", radius=4)
        canvas.text((MARGIN + 6, y), label, anchor="start", bold=lit)
        for item in filter(basket.__contains__, columns):
            canvas.box((at[item], y), (14, 14), colour_of(item), "soft", radius=7)
        if said:
            canvas.text((end + 8, y), said, "lit" if lit else "soft", anchor="start", bold=lit)
        words.append(f"{label}: {braces(basket.intersection(columns))} {said}".strip())
    y = canvas.top + 44 + len(rows) * ROW
    canvas.text((MARGIN + 6, y), "count", "soft", size=12, anchor="start")
    for item in columns:
        canvas.text((at[item], y), f"{totals[item]:,}", "soft", size=12)
    canvas.reach(end + (76 if remark else 0), y)  # remarks come and go, and the size must not
    cut = ""
    if len(rows) < len(baskets) or len(columns) < len(totals):
        cut = (
            f"Showing {len(rows)} of {len(baskets):,} baskets and the {len(columns)} commonest "
            f"of {len(totals):,} items. Counts are over all baskets."
        )
        canvas.note(cut)
    return canvas.finish(f"Baskets. {'; '.join(words) or 'None'}. {cut}".strip())


def _title(baskets: Sequence[Itemset], highlight: Itemset) -> str:
    if not highlight:
        return ""
    holders = sum(highlight <= basket for basket in baskets)
    return f"{holders:,} of {len(baskets):,} hold {braces(highlight)}"


def _paint_items(
    canvas: Canvas, columns: list[Item], start: float, highlight: Itemset
) -> tuple[dict[Item, float], float]:
    """The heading. Returns the middle of each column, and where the last one ends."""
    end, at = start, {}
    for item in columns:
        width = pill_width(name_of(item)) + 4
        at[item], end = end + width / 2, end + width
        faded = bool(highlight) and item not in highlight
        canvas.pill((at[item], canvas.top + 12), item, name_of(item), faded=faded)
    return at, end


def _columns(totals: Counter[Item], highlight: Collection[Item], ties: list[Item]) -> list[Item]:
    """The items by falling count, as far as they fit. Those to highlight are always in."""
    columns, width = [], 0.0
    items = dict.fromkeys([*filter(totals.get, ties), *sorted_items({*totals, *highlight})])
    for item in sorted(items, key=lambda item: -totals[item]):
        width += pill_width(name_of(item)) + 4
        if width <= WIDEST or item in highlight:
            columns.append(item)
    return columns
