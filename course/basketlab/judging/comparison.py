"""How the results of one kind of exercise are compared."""

from dataclasses import dataclass, field
from typing import Any

from basketlab.notation import as_python

Arguments = tuple[Any, ...]


class WrongForm(Exception):
    """A result is not the kind of thing asked for. The message completes "your function ..."."""


@dataclass(frozen=True)
class Verdict:
    """How far one result is right, and in what way it is not."""

    share: float  # from 0 to 1
    details: list[str] = field(default_factory=list)
    headline: str = ""  # a whole sentence, where "gives a wrong result" would not do
    blank: bool = False  # nothing was attempted


RIGHT = Verdict(1.0)


class Comparison:
    """The base of all comparisons. Arguments and results arrive unpacked."""

    # False where the learner's task is to find the result, which must then stay unseen.
    # No right result is recorded then, and `expected` is None.
    shows_results = True

    def read(self, result: Any) -> Any:
        """The result in one standard form, whichever fair form it came in. May raise WrongForm."""
        return result

    def compare(self, arguments: Arguments, expected: Any, got: Any) -> Verdict:
        """Judge `got`. Both it and `expected` have been through `read`."""
        raise NotImplementedError

    def essence(self, arguments: Arguments, got: Any) -> Any:
        """What two results share when they come from the same mistake, whatever the tie order."""
        return got

    def show(self, result: Any) -> str:
        """A result that has been through `read`, for people."""
        return as_python(result)

    def sides(self, arguments: Arguments, expected: Any, got: Any) -> list[str]:
        """The learner's result over the right one."""
        return [f"yours:      {self.show(got)[:500]}", f"right:      {self.show(expected)}"]

    def picture(self, arguments: Arguments, expected: Any, got: Any) -> str:
        """Self-contained HTML that shows the difference, or nothing if words are enough."""
        return ""
