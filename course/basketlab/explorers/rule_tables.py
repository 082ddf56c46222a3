"""Rules as tables, for data whose names are too long and too many for a graph."""

from collections.abc import Iterable

from basketlab.explorers.scene import Html, Scene, counted, table
from basketlab.notation import sorted_items
from basketlab.structures import Item, Rule

SHOWN = 8


def _side(items: Iterable[Item]) -> str:
    return " + ".join(map(str, sorted_items(items)))


def _measures(rule: Rule, n_baskets: int) -> list[str]:
    count = round(rule.support * n_baskets)
    return [f"{count:,}", f"{float(rule.confidence):.2f}", f"{float(rule.lift):,.1f}"]


def rule_rows(rules: Iterable[Rule], n_baskets: int) -> Html:
    """Each rule with the number of baskets behind it, which says more than a support of 0.001."""
    rows = ([_side(r.antecedent), _side(r.consequent), *_measures(r, n_baskets)] for r in rules)
    return table(["if", "then", "count", "confidence", "lift"], rows)


def rule_table(rules: Iterable[Rule], n_baskets: int) -> Scene:
    """How many rules there are, and those of highest lift."""
    ranked = sorted(map(Rule._make, rules), key=lambda r: (-r.lift, *map(_side, r[:2])))
    cut = f"The {SHOWN} of highest lift:" if len(ranked) > SHOWN else ""
    parts = [rule_rows(ranked[:SHOWN], n_baskets)] if ranked else []
    return Scene(f"{counted(len(ranked), 'rule')}.", cut, parts)


def then_and_now(before: Iterable[Rule], after: Iterable[Rule]) -> Scene:
    """Each rule's confidence and lift where it was found, beside those on other baskets."""
    retested = {tuple(map(frozenset, rule[:2])): rule for rule in map(Rule._make, after)}
    rows = []
    for old in before:
        new = retested.get(old[:2])
        confidence, lift = _measures(new, 0)[1:] if new else ["?", "?"]
        was = _measures(old, 0)[1:]
        rows.append([*map(_side, old[:2]), f"{was[0]} → {confidence}", f"{was[1]} → {lift}"])
    unknown = " A ? means that a side is in none of them." * (len(retested) < len(rows))
    caption = f"Before each arrow is the measure as found; after it, on the new baskets.{unknown}"
    return Scene("Retested.", caption, [table(["if", "then", "confidence", "lift"], rows)])
