"""The comparisons of lesson 6."""

from collections import Counter
from fractions import Fraction
from typing import Any

from basketlab.judging import forms
from basketlab.judging.comparison import RIGHT, Arguments, Comparison, Verdict
from basketlab.judging.evidence import MOST_ROWS, basket_lines
from basketlab.judging.values import SameCounts, SameItems, SameRules, differences
from basketlab.notation import braces, listed, sorted_items, sorted_itemsets
from basketlab.structures import Counts, Item, Itemset, Rule

Pairs = dict[Itemset, tuple[float, ...]]


def _sides(rule: Rule) -> str:
    return f"{braces(rule.antecedent)} → {braces(rule.consequent)}"


class SameOrders(Comparison):
    """A dict from orders to baskets."""

    def read(self, result: Any) -> dict[Item, Itemset]:
        orders = forms.expect(result, dict, "a dict from orders to baskets")
        return {forms.read_item(order): self._basket(basket) for order, basket in orders.items()}

    def _basket(self, value: Any) -> Itemset:
        # A None among the items is a mistake to show, and not a wrong kind of result.
        if isinstance(value, set | frozenset) and None in value:
            return forms.read_itemset(value - {None}) | {None}
        return forms.read_itemset(value)

    def compare(self, arguments: Arguments, expected: Any, got: Any) -> Verdict:
        right, yours = ({key: braces(b) for key, b in side.items()} for side in (expected, got))
        faults = [
            f"order {order} should have {right.get(order, 'no basket')}, "
            f"and has {yours.get(order, 'no basket')}"
            for order in sorted_items({*expected, *got})
            if expected.get(order) != got.get(order)
        ]
        return Verdict(0, faults[:4]) if faults else RIGHT

    def show(self, result: dict[Item, Itemset]) -> str:
        return listed(f"{order!r}: {braces(result[order])}" for order in sorted_items(result))


class WholeCounts(SameCounts):
    """Here 28.999999999999996 is not 29: telling them apart is the exercise."""

    def compare(self, arguments: Arguments, expected: Counts, got: Counts) -> Verdict:
        right, yours = ({key: repr(n) for key, n in side.items()} for side in (expected, got))
        return differences(right, yours, braces, sorted_itemsets)

    def show(self, result: Counts) -> str:
        return listed(f"{braces(key)}: {result[key]!r}" for key in sorted_itemsets(result))


class SamePairs(Comparison):
    """A dict from itemsets to two counts."""

    def read(self, result: Any) -> Pairs:
        pairs = forms.expect(result, dict, "a dict from itemsets to pairs of counts")
        return {
            forms.read_itemset(key): tuple(
                map(forms.read_number, forms.read_row(pair, 2, "a pair of counts"))
            )
            for key, pair in pairs.items()
        }

    def compare(self, arguments: Arguments, expected: Pairs, got: Pairs) -> Verdict:
        return differences(expected, got, braces, sorted_itemsets)

    def show(self, result: Pairs) -> str:
        return listed(f"{braces(key)}: {result[key]}" for key in sorted_itemsets(result))


class RulesKept(SameRules):
    """Some of the rules given, with a table of them all as evidence."""

    def compare(self, arguments: Arguments, expected: list[Rule], got: list[Rule]) -> Verdict:
        verdict = super().compare(arguments, expected, got)
        table = _rule_lines(
            arguments[0], ["stays" if r in expected else "goes" for r in arguments[0]]
        )
        return verdict if verdict.share else Verdict(0, [*verdict.details, *table])


class RulesRetested(SameRules):
    """Rules measured on the baskets given."""

    def compare(self, arguments: Arguments, expected: list[Rule], got: list[Rule]) -> Verdict:
        verdict = super().compare(arguments, expected, got)
        rules, baskets = arguments
        if verdict.share or len(rules) != 1:
            return verdict
        return Verdict(0, [*verdict.details, "", *basket_lines(baskets, *rules[0][:2])])

    def show(self, result: list[Rule]) -> str:
        return listed(
            (f"{_sides(r)} ({r.support:.3g}, {r.confidence:.3g}, {r.lift:.3g})" for r in result), 4
        )


class Suggestions(SameItems):
    """Items in order, with the rules that apply as evidence."""

    def evidence(self, *arguments: Any) -> list[str]:
        basket, rules, _ = arguments
        fits = ["applies" if rule.antecedent <= basket else "does not apply" for rule in rules]
        return _rule_lines(rules, fits)[1:]


def _rule_lines(rules: list[Rule], remarks: list[str]) -> list[str]:
    width = max(map(len, map(_sides, rules)), default=0)
    lines = [
        f"{_sides(rule):<{width}}   confidence {rule.confidence:<5.3g}  {remark}"
        for rule, remark in zip(rules, remarks, strict=True)
    ]
    return ["", *lines] if 0 < len(lines) <= MOST_ROWS else []


class FragileExample(Comparison):
    """Any baskets in which one basket stands between a lift of 10 and a lift below 1."""

    shows_results = False

    def read(self, result: Any) -> Counter[tuple[bool, bool]]:
        """All that matters of a basket is whether it has tea, and whether it has jam."""
        baskets = forms.expect(result, (list, tuple), "a list of baskets")
        kinds = (set, frozenset, list, tuple)
        items = (forms.expect(basket, kinds, "a basket (a set of items)") for basket in baskets)
        return Counter(("tea" in basket, "jam" in basket) for basket in items)

    def compare(self, arguments: Arguments, expected: Any, got: Any) -> Verdict:
        lift = _tea_jam_lift(got)
        lifts = [_tea_jam_lift(got - Counter([kind])) for kind in got]
        lowest = min((value for value in lifts if value is not None), default=None)
        if lift is None:
            fault = 'tea → jam has no lift unless "tea" and "jam" are each in some basket.'
        elif lift < 10:
            fault = f"tea → jam has a lift of {float(lift):.4g}, and it needs 10 or more."
        elif lowest is not None and lowest < 1:
            return RIGHT
        elif None in lifts:
            fault = "without the basket that matters, tea or jam is gone and there is no lift."
        else:
            fault = f"with any one basket gone, the lift is still {float(lowest or 0):.4g} or more."
        counts = (
            f"{got.total()} baskets: {got[True, True]} with both, {got[True, False]} with tea but "
            f"no jam, {got[False, True]} with jam but no tea, {got[False, False]} with neither"
        )
        return Verdict(0, [counts], fault)

    def essence(self, arguments: Arguments, got: Any) -> Any:
        return self.compare(arguments, None, got).headline.partition(" of ")[0][:40]


def _tea_jam_lift(kinds: Counter[tuple[bool, bool]]) -> Fraction | None:
    both = kinds[True, True]
    margins = (both + kinds[True, False]) * (both + kinds[False, True])
    return Fraction(both * kinds.total(), margins) if margins else None
