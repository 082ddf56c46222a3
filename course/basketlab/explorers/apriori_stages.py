"""The story of an Apriori run, stage by stage, told from the true counts of all itemsets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from basketlab.explorers.example import Example, in_braces
from basketlab.notation import counted
from basketlab.paths import in_order
from basketlab.pictures.lattice import Look, Pair
from basketlab.structures import Counts, Item, Itemset


@dataclass(frozen=True)
class Stage:
    """One step. If an exercise does it, `name(*arguments)` should give `result`."""

    heading: str
    caption: str
    looks: dict[Itemset, Look]
    name: str = ""
    arguments: tuple[Any, ...] = ()
    result: Counts | frozenset[Itemset] = frozenset()
    lit: Sequence[Pair] = ()
    blamed: Sequence[Pair] = ()


def stages(example: Example, order: list[Item]) -> Iterator[Stage]:
    return _Story(example, order).told()


class _Story:
    def __init__(self, example: Example, order: list[Item]) -> None:
        self.example, self.order, self.frequent = example, order, example.frequent
        self.looks: dict[Itemset, Look] = {}
        self.scans = self.tried = 0

    def parents(self, itemset: Itemset) -> list[Itemset]:
        """The two itemsets whose join this would be."""
        return [itemset - {item} for item in in_order(itemset, self.order)[-2:]]

    def name(self, itemset: Itemset) -> str:
        return in_braces(in_order(itemset, self.order))

    def told(self) -> Iterator[Stage]:
        yield from self.scan([frozenset({item}) for item in self.order], 1)
        above = {s | {item} for s in self.frequent for item in self.example.header()}
        made = [s for s in above if all(parent in self.frequent for parent in self.parents(s))]
        made.sort(key=lambda s: (len(s), sorted(map(self.order.index, s))))
        for size, group in groupby(made, len):
            candidates = list(group)
            level = {itemset for itemset in self.frequent if len(itemset) == size - 1}
            yield self.joined(candidates, level, size)
            yield self.pruned(candidates, level, size)
            if left := [s for s in candidates if self.looks[s].style != "doomed"]:
                yield from self.scan(left, size)
        yield self.ending()

    def joined(self, candidates: list[Itemset], level: set[Itemset], size: int) -> Stage:
        self.looks |= dict.fromkeys(candidates, Look("new", "?", "candidate"))
        first, second = map(self.name, self.parents(candidates[0])[::-1])
        which = (
            "Any two frequent items"
            if size == 2
            else "Two frequent itemsets that agree on all but their last item"
        )
        caption = (
            f"{which} make a candidate: {first} and {second} make {self.name(candidates[0])}. "
            f"That gives {counted(len(candidates), 'candidate')}."
        )
        lit = [(parent, s) for s in candidates for parent in self.parents(s)]
        result, looks = frozenset(candidates), dict(self.looks)
        return Stage(f"Level {size}: join.", caption, looks, "join", (level,), result, lit)

    def pruned(self, candidates: list[Itemset], level: set[Itemset], size: int) -> Stage:
        below = [(s - {item}, s) for s in candidates for item in in_order(s, self.order)]
        culprits = {s: subset for subset, s in below if subset not in self.frequent}
        self.looks |= dict.fromkeys(culprits, Look("doomed", "✗", "pruned, never counted"))
        caption = "Every subset of every candidate is frequent, so none can be ruled out."
        if culprits:
            doomed, subset = map(self.name, next(iter(culprits.items())))
            caption = (
                f"{doomed} cannot be frequent, because its subset {subset} is not. "
                f"Pruning removes {len(culprits)} of {len(candidates)}, with no scan."
            )
        looks = {
            subset: Look("out", "", "not frequent") for subset in culprits.values()
        } | self.looks
        return Stage(
            f"Level {size}: prune.",
            caption,
            looks,
            "prune",
            (set(candidates), level),
            frozenset(candidates) - culprits.keys(),
            blamed=[(subset, s) for s, subset in culprits.items()],
        )

    def scan(self, candidates: list[Itemset], size: int) -> Iterator[Stage]:
        baskets, min_count = self.example.baskets, self.example.min_count
        counts = {itemset: self.example.counts[itemset] for itemset in candidates}
        self.scans, self.tried = self.scans + 1, self.tried + len(counts)
        self.looks |= {s: Look("new", str(count), "candidate") for s, count in counts.items()}
        caption = (
            f"Scan {self.scans} reads all {counted(len(baskets), 'basket')} and counts "
            f"{counted(len(counts), 'item' if size == 1 else 'candidate')}."
        )
        call: Any = ("count_candidates", (set(counts), baskets), counts)
        yield Stage(f"Level {size}: count.", caption, dict(self.looks), *call)
        kept = {itemset: counts[itemset] for itemset in counts.keys() & self.frequent}
        self.looks |= {s: Look("out", str(count), "not frequent") for s, count in counts.items()}
        self.looks |= {s: Look("plain", str(count), "frequent") for s, count in kept.items()}
        caption = (
            f"A count of {min_count} or more is frequent. That keeps {len(kept)} of {len(counts)}."
        )
        call = ("frequent_items", (baskets, min_count), kept) if size == 1 else ()
        yield Stage(f"Level {size}: filter.", caption, dict(self.looks), *call)

    def ending(self) -> Stage:
        found, possible = counted(len(self.frequent), "frequent itemset"), 2 ** len(self.order) - 1
        caption = (
            f"No candidate is left. Apriori found {found} in {counted(self.scans, 'scan')}, "
            f"and counted {self.tried} of the {possible:,} possible itemsets."
        )
        arguments = (self.example.baskets, self.example.min_count)
        return Stage("Done.", caption, dict(self.looks), "apriori", arguments, self.frequent)
