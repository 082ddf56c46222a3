"""Explorer: the rules, as the two thresholds move."""

import math
from collections.abc import Iterable
from itertools import permutations
from typing import Any

from basketlab.errors import BasketlabError
from basketlab.explorers.controls import decimal_of, row, slider
from basketlab.explorers.example import Example
from basketlab.explorers.panel import Panel
from basketlab.explorers.screen import grading
from basketlab.explorers.yours import as_itemset, as_number, verdict, yours
from basketlab.notation import counted
from basketlab.pictures import rules_graph, rules_scatter
from basketlab.pictures.rules import as_words
from basketlab.pictures.scene import Scene
from basketlab.structures import Item, Rule


def explore_rules(
    baskets: Iterable[Iterable[Item]],
    min_count: int | None = None,
    *,
    yours: bool = False,
    min_confidence: float = 0.7,
) -> None:
    """See every rule by support, confidence and lift, and the strongest as a graph."""
    if not 0 <= min_confidence <= 1:
        raise BasketlabError(f"min_confidence is from 0 to 1, not {min_confidence}.")
    if not grading():
        RulesPanel(Example(baskets, min_count), yours, min_confidence).open()


class RulesPanel(Panel):
    def __init__(self, example: Example, yours: bool, min_confidence: float) -> None:
        super().__init__(example, yours)
        self.confidence = slider("min confidence", float(min_confidence), min=0, max=1, step=0.05)
        self.watch(self.confidence)

    def controls(self) -> list[Any]:
        return [row(self.threshold, self.confidence)]

    def scene(self) -> Scene:
        return rules_scene(self.example, decimal_of(self.confidence), self.yours)


def _every_rule(example: Example) -> list[Rule]:
    """By definition: any two disjoint itemsets that are frequent together."""
    counts, total = example.frequent, len(example.baskets)
    return [
        Rule(x, y, both / total, both / counts[x], both * total / (counts[x] * counts[y]))
        for x, y in permutations(counts, 2)
        if x.isdisjoint(y) and (both := counts.get(x | y))
    ]


def rules_scene(example: Example, min_confidence: float, with_yours: bool = False) -> Scene:
    every = _every_rule(example)
    rules = [rule for rule in every if rule.confidence >= min_confidence]
    weak = [rule for rule in every if rule.confidence < min_confidence]
    caption = (
        f"The frequent itemsets split into {counted(len(every), 'rule')}. "
        f"Grey dots are those with a confidence below {min_confidence:g}."
    )
    if with_yours:
        arguments = (example.frequent, len(example.baskets), min_confidence)
        right, rules = rules, yours("association_rules", _as_rules, *arguments)
        difference = _first_difference(right, rules)
        caption = f"{verdict('association_rules', not difference)} {difference}"
    parts = [rules_scatter(rules, weak), *([rules_graph(rules)] if rules else [])]
    return Scene(f"{counted(len(rules), 'rule')}.", caption, parts)


def _as_rules(value: Any) -> list[Rule]:
    rules = [Rule(as_itemset(x), as_itemset(y), *map(as_number, rest)) for x, y, *rest in value]
    if not all(math.isfinite(rule.support + rule.confidence + rule.lift) for rule in rules):
        raise ValueError
    return rules


def _first_difference(right: list[Rule], got: list[Rule]) -> str:
    unmatched = {rule[:2]: rule for rule in right}
    for rule in sorted(got, key=as_words):
        twin = unmatched.pop(rule[:2], None)
        if twin is None:
            return f"It gives {as_words(rule)}, which is one rule too many."
        for name, value, wanted in zip(Rule._fields[2:], rule[2:], twin[2:], strict=True):
            if not math.isclose(value, wanted, abs_tol=1e-9):
                return f"The {name} of {as_words(rule)} is {wanted:.4g}, and it gives {value:.4g}."
    return f"It misses {min(map(as_words, unmatched.values()))}." if unmatched else ""
