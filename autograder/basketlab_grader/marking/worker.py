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
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any

from basketlab_grader.marking.exercise import Judge
from basketlab_grader.marking.submission import mark_submission
from basketlab_grader.sandbox.box import Sandbox
from basketlab_grader.sandbox.probe import faults_of


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    orders: queue.SimpleQueue[Any] = queue.SimpleQueue()
    with suppress(KeyboardInterrupt, BrokenPipeError):
        threading.Thread(target=_listen, args=[orders], daemon=True).start()
        _work(orders, replies)
    os._exit(0)


def _listen(orders: "queue.SimpleQueue[Any]") -> None:
    """When the grader closes the pipe or is killed, stop at once and leave nothing running."""
    try:
        while True:
            orders.put(pickle.load(sys.stdin.buffer))
    finally:
        _thread.interrupt_main()
        orders.put(None)
        sys.exit()


def _work(orders: "queue.SimpleQueue[Any]", replies: IO[bytes]) -> None:
    def reply(value: object) -> None:
        pickle.dump(value, replies)
        replies.flush()

    confined, user, sys.path[:] = orders.get()
    judges: dict[int, Judge] = {}
    with Sandbox(confined, user) as sandbox:
        reply(faults_of(sandbox))
        for job, numbers, new_suites in iter(orders.get, None):
            judges |= {number: Judge(suite) for number, suite in new_suites.items()}
            chosen = [judges[number] for number in numbers]
            job = replace(job, suites=[judge.suite for judge in chosen])
            try:
                marked = mark_submission(job, chosen, sandbox)
            except Exception as error:
                reply(f"{type(error).__name__}: {error}"[:300])
                return
            reply(marked)


if __name__ == "__main__":
    main()
