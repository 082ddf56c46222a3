"""A process that reads notebooks and judges results, so that this work is spread over the cores.

It holds the expected results, so it never forks: children come from its sandbox's warm process.
Pickles pass only between it and the grader, which trust each other.
"""

import _thread
import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import IO, Any, NoReturn

from basketlab_grader.marking.exercise import Judge
from basketlab_grader.marking.submission import mark_submission
from basketlab_grader.sandbox.box import Sandbox
from basketlab_grader.sandbox.probe import faults_of

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def main() -> None:
    # The pipes are moved out of the way of libraries, which may print or look at their input.
    incoming, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    orders: queue.SimpleQueue[Any] = queue.SimpleQueue()
    for number in _STOP_SIGNALS:
        signal.signal(number, _stop)
    with suppress(KeyboardInterrupt, BrokenPipeError):
        threading.Thread(target=_listen, args=[incoming, orders], daemon=True).start()
        _work(iter(partial(_next_order, orders), None), replies)
    os._exit(0)


def _stop(*_: object) -> NoReturn:
    """Unwind once. A second signal must not interrupt the clearing up."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _listen(incoming: IO[bytes], orders: queue.SimpleQueue[Any]) -> None:
    """When the grader closes the pipe or is killed, stop at once and leave nothing running."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            orders.put(pickle.load(incoming))
    _thread.interrupt_main()
    orders.put(None)  # wakes the main thread if it is idle


def _next_order(orders: queue.SimpleQueue[Any]) -> Any:
    return orders.get() or _stop()


def _work(orders: Iterator[Any], replies: IO[bytes]) -> None:
    def reply(value: object) -> None:
        pickle.dump(value, replies)
        replies.flush()

    confined, user, sys.path[:] = next(orders)
    judges: dict[int, Judge] = {}
    with Sandbox(confined, user) as sandbox:
        reply(faults_of(sandbox))
        for job, numbers, new_suites in orders:
            judges |= {number: Judge(suite) for number, suite in new_suites.items()}
            chosen = [judges[number] for number in numbers]
            job = replace(job, suites=[judge.suite for judge in chosen])
            try:
                reply(mark_submission(job, chosen, sandbox))
            except Exception as error:
                reply(f"{type(error).__name__}: {error}"[:300])


if __name__ == "__main__":
    main()
