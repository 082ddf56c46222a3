"""Support, confidence and lift by hand."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from basketlab.byhand.kinds.itemsets import Itemset, spelt
from basketlab.byhand.kinds.question import Practice, report_of
from basketlab.byhand.lottery import SIZES, Lots
from basketlab.byhand.problem import Problem
from basketlab.byhand.writing import baskets_that
from basketlab.judging.comparison import RIGHT, Verdict
from basketlab.judging.report import Report
from basketlab.notation import braces
from basketlab.pictures.scene import Scene

_NUMBER = re.compile(r"([0-9]{0,9}(?:\.([0-9]{1,20}))?)(?:/([0-9]{1,9})|(%))?")


class Sum(NamedTuple):
    """One thing to work out. `slips` has what a known mistake would give, with its reply."""

    task: str
    value: Fraction
    working: str
    nudge: str
    slips: list[tuple[Fraction, str]]


class Measures(Practice):
    kind = "measures"
    title = "Support, confidence and lift"
    notation = 'Give a fraction such as "3/8", or a decimal to two places or more.'

    @staticmethod
    def suits(problem: Problem) -> bool:
        return any(len(items) == 3 for items in problem.patterns)

    @cached_property
    def sums(self) -> dict[str, Sum]:
        """A rule between two items, and on larger tables rules with two items on one side."""
        lots = Lots(self.key)
        pair, triple = (
            lots.shuffled([spelt(s) for s in self.problem.patterns if len(s) == size])[0]
            for size in (2, 3)
        )
        x, y, z = lots.shuffled(triple)
        rules = [(pair[:1], pair[1:]), ((x, y), (z,)), ((x,), (y, z))]
        chosen = rules[: list(SIZES).index(self.size) + 1]
        sums = [s for left, right in chosen for s in self._of(frozenset(left), frozenset(right))]
        return dict(zip("ABCDEFGHI", sums, strict=False))

    def _of(self, left: Itemset, right: Itemset) -> list[Sum]:
        def holding(items: Itemset) -> str:
            return f"{baskets_that(self.problem.holders(items), 'hold')} {braces(items)}"

        rule, n = f"{braces(left)} → {braces(right)}", len(self.problem.rows)
        x, y, both = (len(self.problem.holders(items)) for items in (left, right, left | right))
        sure = Fraction(both, x)
        return [
            Sum(
                f"The support of {rule}.",
                Fraction(both, n),
                f"Of all {n}, {holding(left | right)}: {both}/{n}",
                "In what share of all the baskets are both sides found?",
                [
                    (Fraction(both), "That is the count. Support is a share of all the baskets."),
                    (Fraction(x, n), "That is the support of the left side. A rule needs both."),
                ],
            ),
            Sum(
                f"The confidence of {rule}.",
                sure,
                f"First, {holding(left)}. Of those, {both} also hold {braces(right)}: {both}/{x}",
                "Look only at the baskets with the left side. What share has the right side too?",
                [(Fraction(both, y), "That is the confidence of the rule the other way round.")],
            ),
            Sum(
                f"The lift of {rule}.",
                sure / Fraction(y, n),
                f"Of all {n}, {holding(right)}. Confidence over that: ({both}/{x}) / ({y}/{n})",
                "Compare the confidence with how common the right side is in all the baskets.",
                [(sure / y, "That divides by the right side's count, and not by its support.")],
            ),
        ]

    def given(self) -> str:
        return f"There are {len(self.problem.rows)} baskets."

    def tasks(self) -> dict[str, str]:
        return {name: question.task for name, question in self.sums.items()}

    def reports(self, answers: Mapping[str, object]) -> Iterator[Report]:
        for name, question in self.sums.items():
            yield report_of(name, _verdict(question, answers.get(name, "")))

    def steps(self) -> Iterator[Scene]:
        for name, question in self.sums.items():
            result = f"{question.value}, or {float(question.value):.2f}"
            yield Scene(f"{name}. {question.task}", f"{question.working}. That is {result}.")


def _verdict(question: Sum, answer: object) -> Verdict:
    text = "".join(str(answer).split()).replace(",", ".")
    if not text:
        return Verdict(0, blank=True)
    found = _NUMBER.fullmatch(text.rpartition("=")[2])
    if not found or not found[1] or int(found[3] or 1) == 0:
        return Verdict(0, [f"“{text[:40]}” is not a number. Write it as 3/8, 0.38 or 37.5%."])
    number = Fraction(found[1]) / int(found[3] or (100 if found[4] else 1))
    # A fraction is exact. A decimal may be rounded or cut off, at two places or more.
    places = 9 if found[3] else min(max(len(found[2] or "") + 2 * bool(found[4]), 2), 9)

    def is_near(value: Fraction) -> bool:
        return abs(number - value) < Fraction(1, 10**places)

    if is_near(question.value):
        return RIGHT
    replies = [reply for value, reply in question.slips if is_near(value)]
    return Verdict(0, replies if len(replies) == 1 else [question.nudge])
