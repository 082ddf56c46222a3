"""An exercise as plain data: what to call, and what should come back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Self


@dataclass(frozen=True)
class Calls:
    """All that the code which runs an answer may know. It holds no expected result."""

    name: str
    arguments: list[str]  # one packed tuple for each case
    seconds: float  # of CPU time, for one case
    variables: list[str]  # if any, the answer is the value of these and nothing is called
    in_place: bool  # the result is the first argument as the call leaves it
    libraries: list[str]  # allowed besides the standard library, NumPy and pandas


@dataclass(frozen=True)
class Group:
    """Cases that test one idea, and earn their points together."""

    name: str
    points: float
    boundary: bool  # scores only once an ordinary group passes


@dataclass(frozen=True)
class Case:
    """One input with its right result, both packed."""

    group: str
    arguments: str
    expected: str
    large: bool = False  # beyond the reach of brute force


@dataclass(frozen=True)
class KnownMistake:
    """A wrong variant, known here only by its results."""

    name: str
    message: str
    signatures: list[str | None]  # one for each case; None where its result is not predictable


@dataclass(frozen=True)
class Suite:
    """One exercise with the cases of one seed, in the order in which they run."""

    name: str
    assignment: str
    points: float
    comparison: str  # "module:Class"
    groups: list[Group]
    cases: list[Case]
    seconds: float
    builds_on: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    mistakes: list[KnownMistake] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)
    in_place: bool = False
    libraries: list[str] = field(default_factory=list)

    @property
    def calls(self) -> Calls:
        arguments = [case.arguments for case in self.cases]
        return Calls(
            self.name, arguments, self.seconds, self.variables, self.in_place, self.libraries
        )

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        parts: dict[str, Any] = {
            "groups": [Group(**group) for group in data["groups"]],
            "cases": [Case(**case) for case in data["cases"]],
            "mistakes": [KnownMistake(**mistake) for mistake in data["mistakes"]],
        }
        return cls(**data | parts)


def prerequisites(declared: Iterable[str], builds_on: Mapping[str, Sequence[str]]) -> set[str]:
    """The exercises in `declared`, with all that they build on in their turn."""
    found = set(declared)
    while more := {earlier for name in found for earlier in builds_on.get(name, ())} - found:
        found |= more
    return found
