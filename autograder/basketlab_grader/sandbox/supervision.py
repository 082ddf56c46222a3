"""Listening to a child while holding it to its limits, from outside, where it cannot interfere."""

import json
import os
import signal
import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import Any

from basketlab_grader.sandbox import limits
from basketlab_grader.sandbox.launch import Running

GARBLED = "wrote to the grader's own channel"
_TICK = 0.05  # seconds between two looks at a child that is still running


class Halted(Exception):
    """The child is gone or past a limit. The message completes "your function ..."."""


class Supervisor:
    """One child, from its request to its end."""

    def __init__(self, child: Running, scratch: Path) -> None:
        self.child, self.scratch = child, scratch
        self.unread = bytearray()
        self.received = 0
        self.exit_code: int | None = None
        self.allow(0)

    def allow(self, seconds: float) -> None:
        """Start a new allowance of CPU time. The clock on the wall plays no part in it."""
        self.seconds = seconds
        self.cpu_first: float | None = None
        self.cpu_latest = 0.0
        self.ticks_asleep = 0
        self.next_look = monotonic() + _TICK

    def message(self) -> list[Any]:
        """The child's next message, which is a list that may hold anything. Raises Halted."""
        searched = 0
        while (end := self.unread.find(b"\n", searched)) < 0:
            searched = len(self.unread)
            self._receive()
        line = self.unread[:end]
        del self.unread[: end + 1]
        with suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(line), list) and message:
                return message
        raise Halted(GARBLED)

    def end(self) -> int:
        if self.exit_code is None:
            self.exit_code = self.child.end()
        return self.exit_code

    def _receive(self) -> None:
        chunk = self.child.read(_TICK)
        if chunk == b"":
            raise Halted(_how_it_ended(self.end()))
        self.unread += chunk or b""
        self.received += len(chunk or b"")
        if self.received > limits.RESULT_BYTES:
            raise Halted("gave results that are far too large")
        if monotonic() >= self.next_look:
            self._look()
            self.next_look = monotonic() + _TICK

    def _look(self) -> None:
        import psutil

        try:
            process = psutil.Process(self.child.pid)
            with process.oneshot():
                cpu, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
                # On a busy machine it may get no time either, but then it is not asleep.
                asleep = process.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED)
        except psutil.Error:
            cpu, memory, asleep = self.cpu_latest, 0, True
        self.ticks_asleep += cpu == self.cpu_latest and (asleep or sys.platform != "linux")
        self.cpu_latest = cpu
        self.cpu_first = cpu if self.cpu_first is None else self.cpu_first
        if cpu - self.cpu_first > self.seconds:
            raise Halted(f"was still running after {self.seconds:g} s")
        if self.ticks_asleep * _TICK > limits.WAITING_SECONDS:
            raise Halted("was waiting for something that never came")
        if memory > 2 * limits.MEMORY:  # where the kernel has no limit of its own to stop it sooner
            raise Halted("ran out of memory")
        if _is_overfull(self.scratch):
            raise Halted("wrote too much to files")


def _is_overfull(scratch: Path) -> bool:
    with suppress(OSError, RecursionError):  # files come and go while it runs
        paths = list(islice(scratch.rglob("*"), limits.SCRATCH_FILES + 1))
        size = sum(os.lstat(path).st_size for path in paths)
        return len(paths) > limits.SCRATCH_FILES or size > 2 * limits.SCRATCH_BYTES
    return False


def _how_it_ended(code: int) -> str:
    if sys.platform != "win32" and code == -signal.SIGXCPU:
        return "used up its CPU time"
    # A child that has closed its channel may be killed before it can finish ending.
    ended_itself = 0 <= code < 256 or code == -9
    return "ended the Python process" if ended_itself else "crashed the Python interpreter"
