"""Stopping a runaway answer inside a live kernel. It needs no signals, so Windows has it too."""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, process_time
from types import FrameType
from typing import Any

import psutil

from basketlab.judging.calling import Stopped

MOST_MEMORY = 1 << 30  # bytes, beyond what the kernel held before
PATIENCE = 10  # how many times its CPU time an answer may spend waiting
_TICK = 0.02  # seconds between two looks


@contextmanager
def limited(seconds: float) -> Iterator[None]:
    """Raise `Stopped` in the block once it has had that much CPU time, or a gigabyte of memory."""
    thread = ctypes.c_ulong(threading.get_ident())
    done, lock = threading.Event(), threading.Lock()
    tracer = sys.gettrace()

    class Alarm(Stopped):
        reason = f"was still running after {seconds:g} s"

        def __str__(self) -> str:
            return self.reason

        def __del__(self) -> None:
            # A bare `except` has swallowed it: raise again at the next line, outside that `try`.
            if not done.is_set():
                sys._getframe(1).f_trace = ring
                sys.settrace(lambda *_: None)

    def ring(frame: FrameType, event: str, argument: Any) -> Any:
        if not done.is_set():
            raise Alarm

    def watch(cpu_end: float, clock_end: float) -> None:
        memory_end = None
        while not done.wait(_TICK):
            memory = psutil.Process().memory_info().rss
            memory_end = memory_end or memory + MOST_MEMORY
            if memory > memory_end:
                Alarm.reason = "ran out of memory"
            elif process_time() < cpu_end and monotonic() < clock_end:
                continue
            with lock:
                if not done.is_set():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Alarm))
            return

    ends = process_time() + seconds, monotonic() + seconds * PATIENCE
    threading.Thread(target=watch, args=ends, daemon=True).start()
    try:
        yield
    finally:
        with lock:
            done.set()
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, None)
        if sys.gettrace() is not tracer:
            sys.settrace(tracer)
