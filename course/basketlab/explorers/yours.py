"""Running the learner's own functions, so that whatever goes wrong costs just one sentence."""

import io
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from types import FrameType
from typing import Any, TypeVar

from basketlab.errors import BasketlabError
from basketlab.explorers.screen import grading, show
from basketlab.judging.calling import Stopped
from basketlab.judging.plain import TooLarge, pack, unpack
from basketlab.notation import as_python
from basketlab.pictures.scene import Scene
from basketlab.structures import Counts, Itemset, Tree

SECONDS = 2
SECONDS_FOR_A_CELL = 20

T = TypeVar("T")


def function_named(name: str) -> Callable[..., Any]:
    """The notebook's function. It is looked up each time, so an edit counts at the next click."""
    function: object = vars(sys.modules["__main__"]).get(name)
    if not callable(function):
        raise BasketlabError(f"Your {name} is not defined yet: write it and run its cell.")
    return function


def guarded(work: Callable[[], T], name: str, seconds: float) -> T:
    """The result of `work`, or else a BasketlabError that says what became of it."""
    from basketlab.checking.watchdog import limited

    try:
        with limited(seconds):
            return work()
    except Stopped as stop:
        raise TooSlow(f"Your {name} {stop}, so it was stopped.") from None
    except TooLarge:
        raise BasketlabError(f"Your {name} gave a result that is far too large.") from None
    except BasketlabError:
        raise
    except (Exception, SystemExit) as error:
        raise BasketlabError(_sentence(error, name)) from None


class TooSlow(BasketlabError):
    """The learner's code ran past its time."""


def _in_a_notebook(frame: FrameType) -> bool:
    module, is_named = frame.f_globals.get("__name__"), frame.f_code.co_name.isidentifier()
    return is_named and (module == "__main__" or module not in sys.modules)


def _sentence(error: BaseException, name: str) -> str:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    own = [frame.f_code.co_name for frame in frames if _in_a_notebook(frame)]
    where = own[-1] if own else name
    if isinstance(error, NotImplementedError):
        if not _in_a_notebook(frames[-1]) and str(error):  # `carry_over` says what to do
            return str(error)
        return f"Your {where} is not written yet: write it and run its cell."
    if isinstance(error, NameError) and error.name:
        return f"{error.name} is not defined yet: run the cell that defines it."
    return f"Your {where} raised {type(error).__name__}: {str(error)[:200]}".rstrip(": .") + "."


def yours(name: str, read: Callable[[Any], T], *arguments: Any, in_place: bool = False) -> T:
    """Call the learner's function on copies, and `read` its result into one standard form."""
    function, copies = function_named(name), unpack(pack(arguments))

    def call() -> str:
        result = function(*copies)
        return pack(copies[0] if in_place else result)

    with redirect_stdout(io.StringIO()):
        result = unpack(guarded(call, name, SECONDS))
    try:
        return read(result)
    except (TypeError, ValueError, AttributeError, OverflowError):
        raise BasketlabError(
            f"Your {name} returned {as_python(result)[:80]}, which is not the kind of thing asked "
            f'for: check("{name}") says more.'
        ) from None


def as_itemset(value: Any) -> Itemset:
    if isinstance(value, str) or not value:
        raise TypeError
    return frozenset(value)


def as_itemsets(value: Any) -> set[Itemset]:
    return set(map(as_itemset, value))


def as_number(value: Any) -> float:
    if not isinstance(value, int | float):
        raise TypeError
    return value


def as_counts(value: Mapping[Any, Any]) -> Counts:
    counts: dict[Itemset, Any] = {as_itemset(s): as_number(n) for s, n in value.items()}
    return counts


def as_tree(value: Any) -> Tree:
    if not isinstance(value, Tree) or not isinstance(value.header, dict):
        raise TypeError
    return value


def verdict(name: str, right: bool) -> str:
    if right:
        return f"✓ Your {name} is right here."
    return f'✗ Your {name} is not right here, or something that it calls: check("{name}") tells.'


def with_yours(compute: Callable[[], object]) -> None:
    """Show the value of `compute()`, which calls the learner's functions, or say why not."""
    if grading():
        return
    if not callable(compute):
        raise BasketlabError("with_yours takes a function, as in with_yours(lambda: join(level)).")
    try:
        value = guarded(compute, "code", SECONDS_FOR_A_CELL)
    except BasketlabError as error:
        value = Scene("", str(error))
    if value is None:
        value = Scene("", "The result is None. Is a return missing?")
    show(value)
