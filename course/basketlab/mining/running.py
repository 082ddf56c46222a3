"""Runs a job in parts on all cores, with progress, a limit on its size, and Ctrl-C."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from basketlab.mining import memory
from basketlab.mining.display import Progress
from basketlab.mining.kernels.compiling import Array

Part = TypeVar("Part")

FIRST_BUFFER = 10**6  # just under the 4 MB at which NumPy asks for huge pages, slow to clear
MEMORY_SHARE = 0.25  # a result that takes more leaves no room to use it
TICK_SECONDS = 0.25
MOST_THREADS = 64  # no job has more parts; each thread starts only when it is first needed


class Output(NamedTuple):
    """What one part wrote, how many results that stands for, and what they will take up."""

    written: Array
    found: float
    n_items: float
    n_bytes: float


class Enough(Exception):
    """The caller wanted no more than so many results, and there are more."""


def in_threads(
    work: Callable[[Part], None],
    parts: Sequence[Part],
    threads: int | None,
    stop: Array | None = None,
    tick: Callable[[], None] = lambda: None,
) -> None:
    """Call `work` on each part. The calling thread only waits, so it can take an interrupt.

    For work too short to be worth a thread, `threads=0` has the calling thread do it.
    """
    left = iter(parts)
    stopped = np.zeros(1, np.bool_) if stop is None else stop

    def work_through() -> None:
        for part in left:
            if not stopped[0]:
                work(part)

    if threads == 0:
        return work_through()
    n_threads = max(1, min(threads or cores(), len(parts)))
    running: set[Future[None]] = set()
    try:
        running.update(_pool(os.getpid()).submit(work_through) for _ in range(n_threads))
        while running:
            done, running = wait(running, TICK_SECONDS, FIRST_EXCEPTION)
            for future in done:
                future.result()
            tick()
    finally:
        stopped[0] = True
        wait(running)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """Starting threads takes as long as a small search, so they are kept. A fork loses them."""
    return ThreadPoolExecutor(MOST_THREADS, "basketlab")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@dataclass
class Harvest:
    """Collects output whose size nobody knows beforehand.

    `fill(part, buffer, stop)` returns what it wrote to the buffer, and whether that was all.
    `weigh(written)` says how much that stands for.
    """

    fill: Callable[[Array, Array, Array], tuple[Array, bool]]
    weigh: Callable[[Array], Output]
    noun: str
    advice: str
    most: float = np.inf
    found: float = 0.0
    n_bytes: float = 0.0
    _outputs: dict[int, Output] = field(default_factory=dict)
    _own: threading.local = field(default_factory=threading.local)  # each thread's buffer
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def run(self, parts: Sequence[Array], threads: int | None) -> list[Output]:
        stop, progress = np.zeros(1, np.bool_), Progress()

        def work(number: int) -> None:
            self._outputs[number] = self._collect(parts[number], stop)

        def tick() -> None:
            found = f", {self.found:,.0f} {self.noun} so far" if self.found else ""
            progress.show(f"{len(self._outputs)} of {len(parts)} parts done{found}")

        try:
            in_threads(work, range(len(parts)), threads, stop, tick)
        except MemoryError:
            raise memory.TooLarge(f"The search ran out of memory. {self.advice}") from None
        finally:
            progress.end()
        return [self._outputs[number] for number in range(len(parts))]

    def _collect(self, part: Array, stop: Array) -> Output:
        """A part that overflows the buffer starts again with a larger one, if that can fit."""
        if not hasattr(self._own, "buffer"):
            self._own.buffer = np.empty(int(min(FIRST_BUFFER, 16 * self.most)), np.uint32)
        while True:
            written, complete = self.fill(part, self._own.buffer, stop)
            output = self.weigh(written)
            if complete or stop[0]:
                break
            self._check(output.found, output.n_bytes + 2 * self._own.buffer.nbytes)
            self._own.buffer = np.empty(2 * len(self._own.buffer), np.uint32)
        with self._lock:
            self.found += output.found
            self.n_bytes += output.n_bytes
        self._check(0, 0)
        return output._replace(written=written.copy())

    def _check(self, more: float, more_bytes: float) -> None:
        if self.found + more > self.most:
            raise Enough
        what = f"At least {min(self.found + more, 1e18):,.0f} {self.noun}"
        memory.require(self.n_bytes + more_bytes, what, self.advice, MEMORY_SHARE)
