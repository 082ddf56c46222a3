"""Rules as tables, for data whose names are too long and too many for a graph."""

from collections.abc import Iterable

from basketlab.notation import counted, sorted_items
from basketlab.pictures.scene import Html, Scene, table
from basketlab.structures import Rule

SHOWN = 8


def _sides(rule: Rule) -> tuple[str, ...]:
    sides = (rule.antecedent, rule.consequent)
    return tuple(" + ".join(map(str, sorted_items(side))) for side in sides)


def _measures(rule: Rule) -> list[str]:
    return [f"{float(rule.confidence):.2f}", f"{float(rule.lift):,.1f}"]


def rule_rows(rules: Iterable[Rule], n_baskets: int) -> Html:
    """Each rule with the number of baskets behind it, which says more than a support of 0.001."""
    rows = ([*_sides(r), f"{round(r.support * n_baskets):,}", *_measures(r)] for r in rules)
    return table(["if", "then", "count", "confidence", "lift"], rows)


def rule_table(rules: Iterable[Rule], n_baskets: int) -> Scene:
    """How many rules there are, and those of highest lift."""
    ranked = sorted(map(Rule._make, rules), key=lambda r: (-r.lift, _sides(r)))
    cut = f"The {SHOWN} of highest lift:" if len(ranked) > SHOWN else ""
    parts = [rule_rows(ranked[:SHOWN], n_baskets)] if ranked else []
    return Scene(f"{counted(len(ranked), 'rule')}.", cut, parts)


def then_and_now(before: Iterable[Rule], after: Iterable[Rule]) -> Scene:
    """Each rule's confidence and lift where it was found, beside those on other baskets."""
    retested = {_sides(rule): rule for rule in map(Rule._make, after)}
    rows, unknown = [], ""
    for old in map(Rule._make, before):
        if new := retested.get(_sides(old)):
            now = _measures(new)
        else:
            now, unknown = ["?", "?"], " A ? means that a side is in none of them."
        changes = (f"{was} → {became}" for was, became in zip(_measures(old), now, strict=True))
        rows.append([*_sides(old), *changes])
    caption = f"Before each arrow is the measure as found; after it, on the new baskets.{unknown}"
    return Scene("Retested.", caption, [table(["if", "then", "confidence", "lift"], rows)])
