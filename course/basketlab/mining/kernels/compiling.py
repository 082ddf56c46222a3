"""How kernels are compiled: once, with a message, into a cache on disk."""

import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
# In a kernel, `int(x)` leaves an unsigned number unsigned. This makes it an ordinary one.
signed: Callable[[Any], int] = cast(Any, np.int64)
_njit: Any = numba.njit  # its type hints leave out some of the options
Function = TypeVar("Function", bound=Callable[..., Any])

# Numba checks only a function's own file for changes, but a cached kernel also holds the code of
# those that it calls. So the cache goes by a checksum of all the files.
_CHECKSUM = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}


def kernel(function: Function, **options: bool) -> Function:
    """Compile a function that Python calls. Threads can run it side by side."""
    function.__qualname__ += f"_{_CHECKSUM:08x}"
    compiled = _njit(**_OPTIONS | {"nogil": True} | options)(function)
    try:
        compiled.enable_caching()  # beside the source if that is writable, else in the user's cache
    except RuntimeError:
        _Notice.again = "No cache folder is writable, so this happens in every session."
    return cast(Function, compiled)


def locked_kernel(function: Function) -> Function:
    """Compile a function that handles Python objects, and so must hold the interpreter's lock."""
    return kernel(function, nogil=False)


def lean_kernel(function: Function) -> Function:
    """Compile a kernel that makes no array. Then taking a slice costs no reference counting."""
    return kernel(function, _nrt=False)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call, and that makes no array."""
    return cast(Function, _njit(**_OPTIONS, _nrt=False, no_cpython_wrapper=True)(function))


def inlined(function: Function) -> Function:
    """Paste a function into its callers, which lets it return a slice even to a helper."""
    return cast(Function, _njit(inline="always")(function))


class _Notice(event.Listener):
    """Explains the wait when the first kernel turns out not to be in the cache."""

    again = "Later runs skip this."
    given = False

    def on_start(self, started: Any) -> None:
        if not self.given and started.data["dispatcher"].__module__.startswith(__package__):
            self.given = True
            print(f"Compiling the miner, which takes some seconds. {self.again}", file=sys.stderr)

    def on_end(self, ended: Any) -> None:
        """There is nothing to add when it is done."""


cast(Any, event).register("numba:compile", _Notice())
