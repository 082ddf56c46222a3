"""Closed and maximal itemsets by hand."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from typing import NamedTuple

from basketlab.byhand.kinds.itemsets import Itemset, entries_of, mark_itemsets, spelt
from basketlab.byhand.kinds.question import Practice, report_of
from basketlab.byhand.marking.cell_reasons import missing_itemset, wrong_itemset
from basketlab.byhand.problem import Problem
from basketlab.byhand.views import entries_view
from basketlab.byhand.working import NO_COUNT
from basketlab.byhand.writing import entry_text
from basketlab.judging.report import Report
from basketlab.pictures.scene import Scene, chips, table
from basketlab.truth import item_totals, once_each


class Companion(NamedTuple):
    """The item that most often comes with an itemset, and in how many of its baskets."""

    item: str
    baskets: int


def _companion(problem: Problem, items: Itemset) -> Companion:
    totals = item_totals(once_each(problem.rows[label] for label in problem.holders(items)))
    others = (Companion(item, totals[item]) for item in problem.items if item not in items)
    return max(others, key=lambda other: other.baskets, default=Companion("", 0))


def _standing(problem: Problem, items: Itemset) -> str:
    """The last of frequent, closed and maximal that a frequent itemset is."""
    baskets = _companion(problem, items).baskets
    if baskets < problem.min_count:
        return "maximal"
    return "closed" if baskets < len(problem.holders(items)) else "frequent"


class Closed(Practice):
    kind = "closed"
    title = "Closed and maximal itemsets"
    notation = "Write each list as itemsets with counts: a:4, ab:3."

    @staticmethod
    def suits(problem: Problem) -> bool:
        return len({_standing(problem, items) for items in problem.patterns}) == 3

    def tasks(self) -> dict[str, str]:
        return {
            "frequent": "List the frequent itemsets with their counts.",
            "closed": "List those that are closed.",
            "maximal": "List those that are maximal.",
        }

    @cached_property
    def lists(self) -> dict[str, dict[Itemset, int]]:
        names = list(self.tasks())
        lists: dict[str, dict[Itemset, int]] = {name: {} for name in names}
        for items, count in self.problem.patterns.items():
            for name in names[: names.index(_standing(self.problem, items)) + 1]:
                lists[name][items] = count
        return lists

    def reports(self, answers: Mapping[str, object]) -> Iterator[Report]:
        for name, due in self.lists.items():
            missing = partial(missing_itemset, self.problem, noun=f"{name} itemset")
            verdict = mark_itemsets(self.problem, answers.get(name), due, self._why_not, missing)
            yield report_of(name, verdict)

    def _why_not(self, items: Itemset) -> str:
        rare = wrong_itemset(self.problem, spelt(items), NO_COUNT)
        return rare or f"{entry_text(spelt(items))} is {self._because(items)}."

    def _because(self, items: Itemset) -> str:
        other = _companion(self.problem, items)
        larger = entry_text(spelt(items | {other.item}), other.baskets)
        return {
            "frequent": f"not closed, and so not maximal: {larger} has the same count",
            "closed": f"closed, as any item added lowers the count; "
            f"not maximal: {larger} is frequent",
            "maximal": "maximal, and so closed: with any item added it is no longer frequent",
        }[_standing(self.problem, items)]

    def steps(self) -> Iterator[Scene]:
        problem = self.problem
        found = [
            [chips(spelt(s), n), ", ".join(problem.holders(s))] for s, n in problem.patterns.items()
        ]
        caption = "Go level by level. Only a frequent itemset can grow into another."
        yield Scene("Find the frequent itemsets", caption, [table(["Itemset", "Baskets"], found)])
        tested = [[chips(spelt(s), n), self._because(s)] for s, n in problem.patterns.items()]
        caption = "One item is enough to try: a larger superset cannot have a higher count."
        yield Scene("Add one item to each", caption, [table(["Itemset", "It is"], tested)])
        yield from self.answer_key()

    def answer_key(self) -> list[Scene]:
        rows = [[name, entries_view(entries_of(due))] for name, due in self.lists.items()]
        caption = "Each list is part of the one above it."
        return [Scene("The three lists.", caption, [table(["List", "Itemsets"], rows)])]
