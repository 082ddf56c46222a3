"""Apriori by hand: the table of candidates and the table of frequent itemsets at each level."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from itertools import combinations

from basketlab.byhand.kinds.itemsets import Itemset, entries_of, mark_itemsets, spelt
from basketlab.byhand.kinds.question import Practice, report_of
from basketlab.byhand.marking.cell_reasons import missing_itemset, wrong_itemset
from basketlab.byhand.problem import Problem
from basketlab.byhand.views import entries_view
from basketlab.byhand.working import NO_COUNT
from basketlab.byhand.writing import entry_text
from basketlab.judging.report import Report
from basketlab.pictures.scene import Html, Scene, chips, table


def _gaps(problem: Problem, items: Itemset) -> list[str]:
    """The items without which the itemset is still not frequent, in the alphabet's order."""
    rest = ((item, problem.holders(items - {item})) for item in spelt(items))
    return [item for item, labels in rest if len(labels) < problem.min_count]


def _tried(problem: Problem) -> list[Itemset]:
    """Every itemset that Apriori ever writes down, be it pruned or counted."""
    sizes = range(1, len(problem.frequent) + 1)
    everything = (items for size in sizes for items in combinations(problem.items, size))
    return [frozenset(s) for s in everything if not {*s[-2:]} & {*_gaps(problem, frozenset(s))}]


class Apriori(Practice):
    kind = "apriori"
    title = "Apriori"
    notation = "Write each table as itemsets with counts: ab:3, ac:0. Write - for an empty one."

    @staticmethod
    def suits(problem: Problem) -> bool:
        triples = [bool(_gaps(problem, items)) for items in _tried(problem) if len(items) == 3]
        return any(triples) and not all(triples)

    @cached_property
    def levels(self) -> dict[int, list[Itemset]]:
        levels: dict[int, list[Itemset]] = {}
        for items in _tried(self.problem):
            levels.setdefault(len(items), []).append(items)
        return levels

    @cached_property
    def tables(self) -> dict[str, dict[Itemset, int]]:
        problem, tables = self.problem, {}
        for size, tried in self.levels.items():
            counts = {s: len(problem.holders(s)) for s in tried if not _gaps(problem, s)}
            tables[f"C{size}"] = counts
            tables[f"L{size}"] = {s: n for s, n in counts.items() if n >= problem.min_count}
        return tables

    def tasks(self) -> dict[str, str]:
        tasks = {"C1": "Every item, with its count.", "L1": "Those that are frequent."}
        for size in list(self.levels)[1:]:
            tasks[f"C{size}"] = (
                f"The candidates that join and prune make of L{size - 1}, with counts."
            )
            tasks[f"L{size}"] = "Those that are frequent."
        return tasks

    def reports(self, answers: Mapping[str, object]) -> Iterator[Report]:
        for name, due in self.tables.items():
            why_not, why_missing = partial(self._why_not, name), partial(self._why_missing, name)
            verdict = mark_itemsets(self.problem, answers.get(name), due, why_not, why_missing)
            yield report_of(name, verdict)

    def _why_not(self, name: str, items: Itemset) -> str:
        text = entry_text(spelt(items))
        if len(items) != int(name[1:]):
            return f"{text} does not belong in {name}, whose itemsets are of size {name[1:]}."
        if gaps := _gaps(self.problem, items):
            subset = entry_text(spelt(items - {gaps[0]}))
            return f"{text} is never counted, because its subset {subset} is not frequent."
        return wrong_itemset(self.problem, spelt(items), NO_COUNT)

    def _why_missing(self, name: str, items: Itemset) -> str:
        if name.startswith("L"):
            return missing_itemset(self.problem, items, "itemset")
        return f"A candidate with {spelt(items)[0]} is missing. It is one even if its count is low."

    def steps(self) -> Iterator[Scene]:
        for size, tried in self.levels.items():
            caption = (
                "Scan the baskets and count every item."
                if size == 1
                else f"Join the itemsets of L{size - 1} that differ only in their last item. Prune "
                f"those with a subset that is not in L{size - 1}. Count the rest in one scan."
            )
            rows = [[chips(spelt(items)), *self._fate(items)] for items in tried]
            yield Scene(
                f"Level {size}", caption, [table(["Itemset", "Baskets", "Count", ""], rows)]
            )
        yield Scene("The tables", "Nothing is left to join, so Apriori stops.", [self._summary()])

    def _fate(self, items: Itemset) -> list[str]:
        if gaps := _gaps(self.problem, items):
            return ["", "", f"pruned: {entry_text(spelt(items - {gaps[0]}))} is not frequent"]
        labels = self.problem.holders(items)
        fate = "frequent" if len(labels) >= self.problem.min_count else "too few"
        return [", ".join(labels), str(len(labels)), fate]

    def _summary(self) -> Html:
        rows = [
            [name, entries_view(entries_of(due), zeros=True)] for name, due in self.tables.items()
        ]
        return table(["Table", "Itemsets"], rows)

    def answer_key(self) -> list[Scene]:
        pruned = [s for tried in self.levels.values() for s in tried if _gaps(self.problem, s)]
        caption = (
            f"Made by the join, but pruned: {', '.join(entry_text(spelt(s)) for s in pruned)}."
        )
        return [Scene("Tables.", caption, [self._summary()])]
