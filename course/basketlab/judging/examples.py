"""Exercises that ask for an example. Each is judged by a property, so many answers are right."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations, pairwise, permutations
from typing import Any

from basketlab import truth
from basketlab.judging import forms
from basketlab.judging.comparison import RIGHT, Arguments, Comparison, Verdict, WrongForm
from basketlab.notation import braces, listed, sorted_items, sorted_itemsets
from basketlab.structures import Counts, Item, Itemset

MOST_BASKETS = 100


def read_example(value: Any, most_items: int = 10) -> list[Itemset]:
    """Baskets typed as sets, lists or tuples of items."""
    baskets = [
        frozenset(map(forms.read_item, forms.read_collection(basket, "a set of items")))
        for basket in forms.read_collection(value, "a list of sets")
    ]
    if len(baskets) > MOST_BASKETS or len(frozenset().union(*baskets)) > most_items:
        raise WrongForm(
            f"gives too large an example: keep to {most_items} items and {MOST_BASKETS} sets"
        )
    return baskets


def _read_pair(value: Any, wanted: str) -> tuple[Any, ...]:
    """A pair that starts with a list of baskets, and not just a list of two baskets."""
    pair = forms.read_row(value, 2, wanted)
    if isinstance(pair[0], set | frozenset) and any(isinstance(x, str | int) for x in pair[0]):
        raise WrongForm(f"gives one list of baskets where {wanted} should be")
    return pair


class Example(Comparison):
    """Right when there is nothing to object to."""

    shows_results = False

    def read(self, result: Any) -> Any:
        return read_example(result)

    def objection(self, example: Any) -> str:
        """Why the example does not have the property, or nothing if it has."""
        raise NotImplementedError

    def compare(self, arguments: Arguments, expected: Any, got: Any) -> Verdict:
        objection = self.objection(got)
        return Verdict(0, headline=objection) if objection else RIGHT


class MisleadingRule(Example):
    def objection(self, example: list[Itemset]) -> str:
        counts = truth.subset_counts(basket & {"tea", "jam"} for basket in example)
        tea, jam, both = (counts[frozenset(s.split())] for s in ("tea", "jam", "tea jam"))
        if not tea:
            return 'no basket holds "tea", so the rule tea → jam has no confidence.'
        if both / tea < 0.75:
            return f"jam is in {both} of the {tea} baskets with tea: a confidence below 0.75."
        if both * len(example) >= tea * jam:
            return (
                f"jam is in {both} of the {tea} baskets with tea, and in {jam} of all "
                f"{len(example)}. Tea does not make jam any less likely, so the lift "
                "is not below 1."
            )
        return ""


class PrunableLevel(Example):
    def objection(self, example: list[Itemset]) -> str:
        sizes = set(map(len, example))
        if len(sizes) != 1 or sizes == {0}:
            return "a level holds itemsets that are all of one size, 1 or more."
        # Worked from the definitions, and not by joining and pruning, which would be an answer.
        (size,) = sizes
        made = {}  # each candidate, and whether it is pruned
        for row in combinations(sorted_items(frozenset().union(*example)), size + 1):
            present = [frozenset(row) - {item} in example for item in row]
            if all(present[-2:]):  # its parents are the subsets without one of its last two items
                made[braces(row)] = not all(present)
        if not made:
            return "the join of this level is empty, so there is nothing to prune."
        if all(made.values()):
            return f"the join makes {listed(made)}, and prune keeps none. It should keep one."
        if not any(made.values()):
            return f"the join makes {listed(made)}, and prune removes none."
        return ""


class SmallerTree(Example):
    def read(self, result: Any) -> tuple[list[Itemset], tuple[Item, ...]]:
        baskets, order = _read_pair(result, "a pair (baskets, order)")
        return read_example(baskets, most_items=6), forms.read_items(order)

    def objection(self, example: tuple[list[Itemset], tuple[Item, ...]]) -> str:
        weighted, order = list(Counter(example[0]).items()), example[1]
        totals = truth.item_totals(weighted)
        if Counter(order) != Counter(set(totals)):
            return "the order must list each item of the baskets exactly once."
        falling = [
            rival
            for rival in permutations(sorted_items(totals))
            if all(totals[a] >= totals[b] for a, b in pairwise(rival))
        ]
        sizes = {rival: len(truth.prefix_counts(weighted, rival)) for rival in [*falling, order]}
        best = min(falling, key=sizes.__getitem__)
        if sizes[order] < sizes[best]:
            return ""
        return (
            f"your order gives {sizes[order]} nodes below the root, and the falling-count order "
            f"{listed(map(str, best))} gives {sizes[best]}."
        )


class BranchingTree(Example):
    def objection(self, example: list[Itemset]) -> str:
        totals = truth.item_totals(truth.once_each(example))
        if totals["z"] < 2:
            return '"z" must be frequent: it needs to be in 2 baskets or more.'
        others = sorted_items(totals.keys() - {"z"})
        if rivals := [str(item) for item in others if 2 <= totals[item] <= totals["z"]]:
            return (
                f"z must be last in the header, but it is as common as {listed(rivals)}, or more."
            )
        base = [basket - {"z"} for basket in example if "z" in basket]
        kept = {item for item, n in truth.item_totals(truth.once_each(base)).items() if n >= 2}
        if not kept:
            return "no item is in two baskets with z, so its conditional tree is empty."
        paths = sorted((basket & kept for basket in base), key=len)
        if all(_starts(longer, shorter, totals) for shorter, longer in pairwise(paths)):
            return (
                f"the items that are frequent beside z are {braces(kept)}, "
                "and they fit on a single path."
            )
        return ""


def _starts(longer: Itemset, shorter: Itemset, totals: Mapping[Item, int]) -> bool:
    """Whether one path can start with the other, in some valid order of the main header."""
    rest = longer - shorter
    return shorter <= longer and all(totals[a] >= totals[b] for a in shorter for b in rest)


class SameMaximal(Example):
    def read(self, result: Any) -> list[list[Itemset]]:
        return [read_example(part) for part in _read_pair(result, "a pair of data sets")]

    def objection(self, example: list[list[Itemset]]) -> str:
        first, second = (
            {itemset: n for itemset, n in truth.subset_counts(baskets).items() if n >= 2}
            for baskets in example
        )
        if _top(first) != _top(second):
            return f"the maximal itemsets differ: {_top(first)} against {_top(second)}."
        return "every frequent itemset has the same count in both." if first == second else ""


def _top(counts: Counts) -> str:
    covered = {itemset - {item} for itemset in counts for item in itemset}
    tops = sorted_itemsets(counts.keys() - covered)
    return listed((f"{braces(top)}: {counts[top]}" for top in tops), len(tops))
