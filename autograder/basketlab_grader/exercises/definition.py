"""The one definition of an exercise. Checks, grading, feedback and our tests all derive from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from basketlab.judging.comparison import Arguments, Comparison
from basketlab.judging.values import SameValue


@dataclass(frozen=True)
class Cases:
    """A named group of cases, which earns its share of the points only if they all pass.

    `fixed` cases are the same in `check` and in grading. `draw` makes `number` more from a random
    source, whose seed is secret in grading; `keep` rejects draws that do not suit the group.
    A `boundary` group scores only once an ordinary group passes.
    """

    name: str
    draw: Callable[[Random], Arguments] | None = None
    fixed: Sequence[Arguments] = ()
    keep: Callable[..., object] | None = None
    number: int = 8
    weight: float = 1
    boundary: bool = False
    large: bool = False  # beyond brute force: it runs last, and no mistake is tried on it


@dataclass(frozen=True)
class Mistake:
    """A wrong variant, with a message that names the idea that was missed and not the fix.

    `predictable` picks the cases on which the variant's result does not depend on hash order.
    """

    name: str
    message: str
    variant: Callable[..., Any]
    predictable: Callable[..., object] | None = None


@dataclass(frozen=True)
class Exercise:
    """An exercise is named after its reference function.

    `builds_on` names the earlier exercises that an answer may call. `reasoning` goes with the
    model answer. `libraries` are those allowed besides the standard library, NumPy and pandas.

    With `variables`, the answer is not a function but the value of the variable that has the
    exercise's name. The comparison gets a dict of all the `variables`, and `reference` returns
    such a dict for a case.
    """

    reference: Callable[..., Any]
    points: float
    cases: Sequence[Cases]
    comparison: type[Comparison] = SameValue
    builds_on: Sequence[str] = ()
    hints: Sequence[str] = ()
    reasoning: str = ""
    mistakes: Sequence[Mistake] = ()
    seconds: float = 2
    in_place: bool = False
    variables: Sequence[str] = ()
    libraries: Sequence[str] = ()

    def __post_init__(self) -> None:
        for field in ("builds_on", "hints", "variables", "libraries"):
            if isinstance(text := getattr(self, field), str):  # else a list of its letters
                object.__setattr__(self, field, [text])

    @property
    def name(self) -> str:
        return self.reference.__name__
