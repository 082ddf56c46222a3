"""Comparisons of numbers, itemsets, counts and rules."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from basketlab.judging import forms
from basketlab.judging.comparison import RIGHT, Arguments, Comparison, Verdict
from basketlab.notation import as_python, braces, listed, sorted_itemsets
from basketlab.structures import Counts, Item, Itemset, Rule


class SameValue(Comparison):
    """Equal, within 1e-9 for numbers. A set may stand for a frozenset, and a tuple for a list."""

    def compare(self, arguments: Arguments, expected: Any, got: Any) -> Verdict:
        return RIGHT if _same(expected, got) else Verdict(0, self.evidence(*arguments))

    def evidence(self, *arguments: Any) -> list[str]:
        """Lines from which the learner can work out the right result by eye."""
        return []


def _same(a: Any, b: Any) -> bool:
    if forms.is_number(a) and forms.is_number(b):
        return forms.close(a, b)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(_same, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_same(a[key], b[key]) for key in a)
    return bool(a == b)


def differences(
    expected: Mapping[Any, Any],
    got: Mapping[Any, Any],
    name: Callable[[Any], str],
    order: Callable[[Iterable[Any]], Iterable[Any]] = list,
) -> Verdict:
    """What is missing, extra or miscounted between two tables of counts."""
    faults = {
        "missing": [name(key) for key in order(k for k in expected if k not in got)],
        "extra": [name(key) for key in order(k for k in got if k not in expected)],
        "miscounted": [
            f"{name(key)} should be {expected[key]}; yours is {got[key]}"
            for key in order(k for k in expected if k in got and not _same(expected[k], got[k]))
        ],
    }
    lines = [f"{kind + ':':<12}{listed(texts, 6)}" for kind, texts in faults.items() if texts]
    return Verdict(0, lines) if lines else RIGHT


class SameNumber(SameValue):
    def read(self, result: Any) -> float:
        return forms.read_number(result)

    def show(self, result: float) -> str:
        return f"{result:.12g}"


class SameItems(SameValue):
    """Items in one right order."""

    def read(self, result: Any) -> tuple[Item, ...]:
        return forms.read_items(result)

    def show(self, result: tuple[Item, ...]) -> str:
        return listed(map(str, result), 20)


class SameItemset(SameValue):
    def read(self, result: Any) -> Itemset:
        return forms.read_itemset(result)

    def show(self, result: Itemset) -> str:
        return braces(result)


class SameBaskets(SameValue):
    """Itemsets in one right order."""

    def read(self, result: Any) -> list[Itemset]:
        baskets = forms.expect(result, (list, tuple), "a list of baskets")
        return [forms.read_itemset(basket) for basket in baskets]

    def show(self, result: list[Itemset]) -> str:
        return f"[{listed(map(braces, result), 12)}]" if result else "[]"


class SameMembers(Comparison):
    """The same things in any order, each as often as it should be there."""

    wanted = "a set or list"

    def member(self, value: Any) -> Any:
        """One member in a standard, hashable form."""
        raise NotImplementedError

    def name(self, member: Any) -> str:
        return as_python(member)

    def order(self, members: Iterable[Any]) -> Iterable[Any]:
        return sorted(members, key=self.name)

    def read(self, result: Any) -> Counter[Any]:
        return Counter(map(self.member, forms.read_collection(result, self.wanted)))

    def compare(self, arguments: Arguments, expected: Any, got: Any) -> Verdict:
        if expected.keys() != got.keys():
            return differences(dict.fromkeys(expected), dict.fromkeys(got), self.name, self.order)
        repeated = listed(map(self.name, self.order((got - expected) + (expected - got))))
        return RIGHT if got == expected else Verdict(0, [f"repeated:   {repeated}"])

    def show(self, result: Counter[Any]) -> str:
        return listed(map(self.name, self.order(result.elements())))


class SameSet(SameMembers):
    """Itemsets in any order."""

    wanted = "a set of itemsets"

    def member(self, value: Any) -> Itemset:
        return forms.read_itemset(value)

    def name(self, member: Itemset) -> str:
        return braces(member)

    def order(self, members: Iterable[Itemset]) -> list[Itemset]:
        return sorted_itemsets(members)


class SameCounts(Comparison):
    """A dict from itemsets to their counts."""

    def read(self, result: Any) -> Counts:
        counts = forms.expect(result, dict, "a dict from itemsets to counts")
        read: dict[Itemset, Any] = {
            forms.read_itemset(key): forms.read_number(count) for key, count in counts.items()
        }
        return read

    def compare(self, arguments: Arguments, expected: Counts, got: Counts) -> Verdict:
        return RIGHT if expected == got else differences(expected, got, braces, sorted_itemsets)

    def show(self, result: Counts) -> str:
        return listed(f"{braces(key)}: {result[key]:g}" for key in sorted_itemsets(result))


class SameCountsAboveZero(SameCounts):
    """Itemsets that count 0 may be there or not."""

    def read(self, result: Any) -> Counts:
        return {itemset: count for itemset, count in super().read(result).items() if count}


class SameRules(Comparison):
    """Rules in any order, each once and with the right measures."""

    def read(self, result: Any) -> list[Rule]:
        rows = forms.read_collection(result, "a list of rules")
        return [
            Rule._make([*map(forms.read_itemset, row[:2]), *map(forms.read_number, row[2:])])
            for row in (forms.read_row(row, 5, "a Rule") for row in rows)
        ]

    def compare(self, arguments: Arguments, expected: list[Rule], got: list[Rule]) -> Verdict:
        sides = _Sides()
        verdict = sides.compare(arguments, *(Counter(r[:2] for r in rs) for rs in (expected, got)))
        if verdict is not RIGHT:
            return verdict
        yours = {rule[:2]: rule for rule in got}
        lines = [
            f"{sides.name(rule[:2])}: {measure} should be {right:.10g}; yours is {mine:.10g}"
            for rule in expected
            for measure, right, mine in zip(
                Rule._fields[2:], rule[2:], yours[rule[:2]][2:], strict=True
            )
            if not forms.close(right, mine)
        ]
        return Verdict(0, lines[:6]) if lines else RIGHT

    def essence(self, arguments: Arguments, got: list[Rule]) -> Any:
        return Counter((*rule[:2], *(round(number, 6) for number in rule[2:])) for rule in got)

    def show(self, result: list[Rule]) -> str:
        return _Sides().show(Counter(rule[:2] for rule in result))


class _Sides(SameMembers):
    def name(self, member: tuple[Itemset, Itemset]) -> str:
        return " → ".join(map(braces, member))
