"""The strongest association rules, as a graph from items to rules to items."""

import heapq
from collections.abc import Iterable, Sequence, Sized
from typing import Any

from basketlab.notation import braces, sorted_items
from basketlab.pictures.canvas import MARGIN, Canvas, Point, name_of, pill_width, text_width
from basketlab.pictures.lattice import short_names
from basketlab.pictures.picture import Picture
from basketlab.pictures.theme import colour_of
from basketlab.structures import Item, Itemset, Rule

ROW = 31
RULE_WIDTH = 200
REACH = 52
LEFT, RIGHT = -1, 1


def strongest(rules: Iterable[Rule], most: int) -> tuple[list[Rule], int]:
    """That many rules by lift, then confidence, support and brevity, and how many there were."""
    every: Any = rules if isinstance(rules, Sized) else list(rules)
    best = list(every.best(most) if hasattr(every, "best") else every)  # `mine` decodes only those

    def rank(rule: Rule) -> tuple[float, ...]:
        return -rule.lift, -rule.confidence, -rule.support, len(rule[0]) + len(rule[1])

    last = max(heapq.nsmallest(most, map(rank, best)), default=())
    level = [rule for rule in best if rank(rule) <= last]
    return sorted(level, key=lambda rule: (rank(rule), as_words(rule)))[:most], len(every)


def as_words(rule: Rule) -> str:
    return f"{braces(rule.antecedent)} → {braces(rule.consequent)}"


def no_rules() -> Picture:
    canvas = Canvas()
    canvas.note("There are no rules to draw.")
    return canvas.finish("There are no rules to draw.")


def rules_graph(rules: Iterable[Rule], most: int = 8) -> Picture:
    """The rules of highest lift, each joined to the items of its two sides."""
    shown, total = strongest(rules, most)
    if not shown:
        return no_rules()
    cut = f"The {len(shown)} rules of highest lift, of {total:,}"
    canvas = Canvas(cut if len(shown) < total else "The rules, by falling lift")
    ifs, thens = [r.antecedent for r in shown], [r.consequent for r in shown]
    lefts, rights = _by_mean_row(ifs), _by_mean_row(thens)
    height = ROW * max(len(shown), len(lefts), len(rights))

    def spread(number: int) -> list[float]:
        return [canvas.top + 18 + height * (n + 0.5) / number for n in range(number)]

    start = MARGIN + max([30, *(pill_width(name_of(item)) for item in lefts)])
    middle, rows = start + REACH + RULE_WIDTH / 2, spread(len(shown))
    _join(canvas, dict(zip(lefts, spread(len(lefts)), strict=True)), ifs, middle, LEFT, rows)
    _join(canvas, dict(zip(rights, spread(len(rights)), strict=True)), thens, middle, RIGHT, rows)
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
    middle: float,
    way: int,
    rows: Sequence[float],
) -> None:
    """One column of items, and their arrows. `middle` is the centre of the rules' boxes."""
    inner = middle + way * RULE_WIDTH / 2
    outer, half = inner + way * REACH, inner + way * REACH / 2
    heading = "then also" if way == RIGHT else "if"
    canvas.text((outer + way * 16, canvas.top + 6), heading, "soft", size=11)
    for item, y in heights.items():
        for row in (row for side, row in zip(sides, rows, strict=True) if item in side):
            curve = [(inner, row), (half, row), (half, y), (outer, y)][::way]
            canvas.line(curve, colour_of(item), weight=2.2)
            canvas.arrowhead(curve[2], curve[3], "soft", 7)
        canvas.pill((outer + way * pill_width(name_of(item)) / 2, y), item, name_of(item))
