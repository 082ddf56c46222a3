"""Runs a job in parts on all cores, with progress, a limit on its size, and Ctrl-C."""

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from time import monotonic
from typing import TypeVar

import numpy as np

from basketlab.mining import memory
from basketlab.mining.kernels.compiling import Array

Part = TypeVar("Part")

MOST_PARTS = 32  # the same on every machine, so that results come in the same order
FIRST_BUFFER = 1 << 20
QUIET_SECONDS = 2.0
TICK_SECONDS = 0.25


class Enough(Exception):
    """The caller wanted no more than so many results, and there are more."""


def in_threads(
    work: Callable[[Part], None],
    parts: Sequence[Part],
    threads: int | None,
    stop: Array | None = None,
    tick: Callable[[], None] = lambda: None,
) -> None:
    """Call `work` on each part. The calling thread only waits, so it can take an interrupt."""
    left = iter(parts)
    stopped = np.zeros(1, np.bool_) if stop is None else stop

    def work_through() -> None:
        for part in left:
            if not stopped[0]:
                work(part)

    n_threads = max(1, min(threads or cores(), len(parts)))
    with ThreadPoolExecutor(n_threads) as pool:
        try:
            running = {pool.submit(work_through) for _ in range(n_threads)}
            while running:
                done, running = wait(running, TICK_SECONDS, FIRST_EXCEPTION)
                for future in done:
                    future.result()
                tick()
        finally:
            stopped[0] = True


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def dealt(n_jobs: int) -> list[Array]:
    """The numbers below `n_jobs`, dealt like cards so that the parts take about equally long."""
    n_parts = min(n_jobs, MOST_PARTS)
    return [np.arange(n_jobs - 1 - first, -1, -n_parts) for first in range(n_parts)]


@dataclass
class Harvest:
    """Collects output whose size nobody knows beforehand.

    `fill(part, buffer, stop)` returns what it wrote to the buffer, and whether that was all.
    `weigh(output)` returns how many results that is, and how many bytes they will need.
    """

    fill: Callable[[Array, Array, Array], tuple[Array, bool]]
    weigh: Callable[[Array], tuple[float, float]]
    noun: str
    advice: str
    most: float = np.inf
    outputs: dict[int, Array] = field(default_factory=dict)
    weights: dict[int, tuple[float, float]] = field(default_factory=dict)

    def run(self, parts: Sequence[Array], threads: int | None) -> list[Array]:
        stop, began, shown = np.zeros(1, np.bool_), monotonic(), False

        def show_progress() -> None:
            nonlocal shown
            if (seconds := monotonic() - began) > QUIET_SECONDS and self.weights:
                shown, found = True, self.totals()[0]
                done = f"{len(self.outputs)} of {len(parts)} parts done"
                line = f"\rMining for {seconds:.0f} s: {done}, {found:,.0f} {self.noun} so far."
                print(line, end=" ", file=sys.stderr, flush=True)

        def work(number: int) -> None:
            self._collect(number, parts[number], stop)

        try:
            in_threads(work, range(len(parts)), threads, stop, show_progress)
        except MemoryError:
            raise memory.TooLarge(f"The search ran out of memory. {self.advice}") from None
        finally:
            if shown:
                print(file=sys.stderr)
        return [self.outputs[number] for number in range(len(parts))]

    def totals(self) -> tuple[float, float]:
        weights = list(self.weights.values())
        return sum(found for found, _ in weights), sum(n_bytes for _, n_bytes in weights)

    def _collect(self, number: int, part: Array, stop: Array) -> None:
        """A part that overflows its buffer starts again with a larger one, if that can fit."""
        length, complete = int(min(FIRST_BUFFER, 16 * self.most)), False
        while not (complete or stop[0]):
            output, complete = self.fill(part, np.empty(length, np.uint32), stop)
            self.weights[number] = self.weigh(output)
            length *= 4
            found, n_bytes = self.totals()
            if found >= self.most:
                raise Enough
            what = f"At least {min(found, 1e18):,.0f} {self.noun}"
            memory.require(n_bytes + (0 if complete else 4 * length), what, self.advice)
        if complete:
            self.outputs[number] = output.copy()
