"""One outcome set against one case."""

from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import blake2b
from pkgutil import resolve_name
from typing import Any

from basketlab.judging.calling import Outcome
from basketlab.judging.comparison import RIGHT, Arguments, Comparison, Verdict, WrongForm
from basketlab.judging.plain import unpack
from basketlab.judging.suite import Case

WRONG = Verdict(0)


@cache
def comparison_named(name: str) -> Comparison:
    comparison: Comparison = resolve_name(name)()
    return comparison


@dataclass
class Trial:
    """The work is done on demand, since most results are right and need no more than that."""

    comparison: Comparison
    case: Case
    outcome: Outcome

    @cached_property
    def arguments(self) -> Arguments:
        return tuple(unpack(self.case.arguments))

    @cached_property
    def expected(self) -> Any:
        shown = self.comparison.shows_results
        return self.comparison.read(unpack(self.case.expected)) if shown else None

    @cached_property
    def got(self) -> Any:
        """The result as read, or the WrongForm that says why it could not be."""
        try:
            result = unpack(self.outcome.text)
        except Exception:  # the text comes from the learner's process, and may be anything
            return WrongForm("gives a result that cannot be read")
        try:
            return self.comparison.read(result)
        except WrongForm as problem:
            return problem

    @property
    def readable(self) -> bool:
        return self.outcome.kind == "returned" and not isinstance(self.got, WrongForm)

    @cached_property
    def verdict(self) -> Verdict:
        if self.outcome.kind != "returned" or self.outcome.changed_arguments:
            return WRONG
        if self.outcome.text == self.case.expected and self.comparison.shows_results:
            return RIGHT
        if not self.readable:
            return WRONG
        return self.comparison.compare(self.arguments, self.expected, self.got)

    @property
    def passed(self) -> bool:
        return self.verdict.share >= 1

    @cached_property
    def signature(self) -> str:
        """The same for two results only if they are both right, or wrong in the same way."""
        if self.passed:
            return ""
        if self.readable:
            essence = _canonical(self.comparison.essence(self.arguments, self.got))
            essence += "!" * self.outcome.changed_arguments
            return blake2b(essence.encode(errors="replace"), digest_size=4).hexdigest()
        if self.outcome.kind == "raised":
            return self.outcome.text.rpartition("\n")[2].partition(":")[0] or "raised"
        return self.outcome.kind


def _canonical(value: Any) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.7g}"
    if isinstance(value, dict):
        return _canonical(frozenset(map(_canonical, value.items())))
    if isinstance(value, set | frozenset):
        return "{" + ",".join(sorted(map(_canonical, value))) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(_canonical, value)) + "]"
    return repr(value)
