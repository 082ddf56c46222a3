"""Calling an answer on its cases. This runs beside the learner's code, and judges nothing."""

import io
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, redirect_stderr, redirect_stdout
from itertools import groupby
from typing import Any, Literal, NamedTuple

from basketlab.judging.plain import TooLarge, pack, unpack
from basketlab.judging.suite import Calls

LONGEST_TEXT = 2_000  # characters kept of a traceback, or of what a call printed
LONGEST_ERROR = 300  # characters kept of a traceback's last line
MOST_FRAMES = 5

Guard = Callable[[float], AbstractContextManager[object]]


class Stopped(BaseException):
    """Raised inside an answer that is past a limit. The message completes "your function ..."."""


class Refused(BaseException):
    """Raised inside an answer that reaches for something which would do the work for it."""


class Outcome(NamedTuple):
    """What one call did. `text` depends on the kind:

    returned: the packed result
    raised:   the traceback, with the learner's frames alone
    stopped:  words that complete "your function ...", such as "was still running after 2 s"
    refused:  a sentence that names what the answer may not use
    blank:    nothing for an untouched stub, or a sentence on why there is no answer to call
    """

    kind: Literal["returned", "raised", "stopped", "refused", "blank"]
    text: str = ""
    printed: str = ""
    changed_arguments: bool = False
    reused_result: bool = False  # the very object that the call before returned


def call_all(
    namespace: Mapping[str, Any], calls: Calls, guard: Guard = nullcontext
) -> Iterator[Outcome]:
    """An outcome for each case, then one for the first case again, which shows up kept state.

    It ends early at an outcome that would only repeat. `guard(seconds)` surrounds each call.
    """
    if calls.name not in namespace:
        yield Outcome("blank", f"{calls.name} is not defined. Run the cell that defines it.")
        return
    if calls.variables:
        values = {name: namespace.get(name) for name in calls.variables}
        caller = _Caller(lambda *_: values, calls, guard)
    else:
        caller = _Caller(namespace[calls.name], calls, guard)
    for arguments in [*calls.arguments, calls.arguments[0]]:
        outcome = caller.call(arguments)
        yield outcome
        if outcome.kind in ("stopped", "refused") or (outcome.kind == "blank" and not caller.ran):
            return


def is_notebook(module: object) -> bool:
    """Whether code with this `__name__` is the learner's: it lives in no imported module."""
    return module == "__main__" or module not in sys.modules


def error_line(error: BaseException) -> str:
    """The last line of its traceback, such as "KeyError: 'tea'"."""
    return traceback.format_exception_only(error)[-1].strip()[:LONGEST_ERROR]


class _Caller:
    def __init__(self, function: Callable[..., Any], calls: Calls, guard: Guard) -> None:
        self.function, self.calls, self.guard = function, calls, guard
        self.previous: object = None
        self.ran = False

    def call(self, packed: str) -> Outcome:
        arguments = unpack(packed)
        printed = _Excerpt()
        try:
            with redirect_stdout(printed), redirect_stderr(_Excerpt()):  # noqa: SIM117
                with self.guard(self.calls.seconds):
                    result = self.function(*arguments)
                    text = pack(arguments[0] if self.calls.in_place else result)
                    changed = self.changed(arguments, packed)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return self.failure(error)
        reused = result is self.previous and isinstance(result, dict | list | set)
        self.previous, self.ran = result, True
        return Outcome("returned", text, printed.getvalue(), changed, reused)

    def changed(self, arguments: tuple[Any, ...], packed: str) -> bool:
        if self.calls.in_place:
            return bool(arguments[1:] != unpack(packed)[1:])
        # Equality is quick, but nodes are equal only to themselves and need the long way.
        return pack(arguments) != packed if '"node"' in packed else arguments != unpack(packed)

    def failure(self, error: BaseException) -> Outcome:
        if isinstance(error, Stopped):
            return Outcome("stopped", str(error))
        if isinstance(error, MemoryError):
            return Outcome("stopped", "ran out of memory")
        if isinstance(error, TooLarge):
            return Outcome("stopped", "gave a result that is endless or far too large")
        if isinstance(error, Refused):
            return Outcome("refused", str(error))
        frames = _own_frames(error)
        *_, (raiser, _) = traceback.walk_tb(error.__traceback__)
        is_own = is_notebook(raiser.f_globals.get("__name__"))  # and not `carry_over`'s request
        in_own_stub = is_own and raiser.f_code.co_name == self.calls.name
        if isinstance(error, NotImplementedError) and in_own_stub and not self.ran:
            return Outcome("blank")
        return Outcome("raised", _describe(error, frames)[-LONGEST_TEXT:])


class _Excerpt(io.StringIO):
    """Keeps the start of what is printed, so that a print in a loop costs no memory."""

    def write(self, text: str) -> int:
        if self.tell() < LONGEST_TEXT:
            super().write(text[:LONGEST_TEXT])
        return len(text)


def _own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    return [
        traceback.FrameSummary(frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_notebook(frame.f_globals.get("__name__"))
    ]


def _describe(error: BaseException, frames: list[traceback.FrameSummary]) -> str:
    places = (f"in {frame.name}, line {frame.lineno}: {frame.line}" for frame in frames)
    distinct = [place.removesuffix(": ") for place, _ in groupby(places)]
    return "\n".join([*distinct[-MOST_FRAMES:], error_line(error)])
