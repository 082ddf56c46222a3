"""Marking many submissions at once, with a worker process for each core."""

import os
import pickle
import queue
import subprocess
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from basketlab.errors import BasketlabError
from basketlab.judging.suite import Suite
from basketlab_grader.marking.job import Job, Marked

MOST_WORKERS = 12  # each takes about 60 MB with its warm process and its child


class Unconfined(BasketlabError):
    """The probe found that student code would not be confined here. None has been run."""


class Marker:
    """Use it in a `with` block, entered early: the first worker warms up in the meantime.

    Without `confined`, children have process limits only. With `user` they run under that
    account, which takes root.
    """

    def __init__(
        self, confined: bool = True, workers: int | None = None, user: str | None = None
    ) -> None:
        self.confined, self.user = confined, user
        self.most = workers or min(_cores(), MOST_WORKERS)
        self.workers: list[_Worker] = []
        self.idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
        self.stopping = False

    def __enter__(self) -> Self:
        self.idle.put(self._hire())
        return self

    def __exit__(self, *_: object) -> None:
        self._dismiss()
        for worker in self.workers:
            worker.wait()

    def mark(self, jobs: Iterable[Job]) -> Iterator[Marked]:
        """A result for each job, as it is ready. Raises Unconfined before any code is run."""
        jobs = list(jobs)
        for _ in range(min(self.most, len(jobs)) - self.idle.qsize()):
            self.idle.put(self._hire())
        with ThreadPoolExecutor(self.most) as threads:
            try:
                for future in as_completed([threads.submit(self._mark, job) for job in jobs]):
                    yield future.result()
            except BaseException:
                threads.shutdown(wait=False, cancel_futures=True)
                self._dismiss()
                raise

    def _mark(self, job: Job) -> Marked:
        """A worker that fails is replaced and the job tried once more. It never becomes a zero."""
        worker = self.idle.get()
        try:
            for _ in range(2):
                if faults := worker.faults():
                    raise Unconfined(_ways_forward(faults, self.confined))
                reply = worker.mark(job)
                if isinstance(reply, Marked):
                    return replace(reply, key=job.key)
                if self.stopping:
                    break
                worker.dismiss()
                worker = self._hire()
            return Marked(job.key, problem=f"Marking failed twice ({reply}).", retry=True)
        finally:
            self.idle.put(worker)

    def _hire(self) -> "_Worker":
        worker = _Worker(self.confined, self.user)
        self.workers.append(worker)
        return worker

    def _dismiss(self) -> None:
        self.stopping = True
        for worker in self.workers:
            worker.dismiss()


class _Worker:
    def __init__(self, confined: bool, user: str | None) -> None:
        # A fresh Python, as the grader may be a Jupyter server, whose threads a fork would break.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "basketlab_grader.marking.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONHASHSEED": "0"},
            start_new_session=True,  # so that it outlives a killed grader, and clears up
        )
        self.suites: dict[int, Suite] = {}  # those sent, by identity
        self.probed: list[str] | None = None
        self._send((confined, user, sys.path))

    def faults(self) -> list[str]:
        if self.probed is None:
            reply = self._receive()
            self.probed = [reply] if isinstance(reply, str) else reply
        return self.probed

    def mark(self, job: Job) -> Marked | str:
        """The result, or what went wrong."""
        new = {id(suite): suite for suite in job.suites if id(suite) not in self.suites}
        self.suites |= new
        bare = replace(job, key=None, suites=(), folder=job.folder.absolute())
        self._send((bare, [id(suite) for suite in job.suites], new))
        reply: Marked | str = self._receive()
        return reply

    def dismiss(self) -> None:
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()

    def wait(self) -> None:
        assert self.process.stdout
        self.process.stdout.close()
        self.process.wait()

    def _send(self, order: object) -> None:
        assert self.process.stdin
        with suppress(OSError, ValueError):  # it has ended, as the reply will show
            pickle.dump(order, self.process.stdin)
            self.process.stdin.flush()

    def _receive(self) -> Any:
        assert self.process.stdout
        with suppress(EOFError, ValueError, pickle.UnpicklingError):
            return pickle.load(self.process.stdout)
        return "a worker process ended unexpectedly"


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _ways_forward(faults: list[str], confined: bool) -> str:
    found = "; ".join(faults)
    if not confined:
        return f"Nothing was marked, as no process could be set up to run the answers: {found}."
    return (
        f"Nothing was graded, as student code cannot be confined on this machine: {found}. "
        "Grade on Linux 5.13 or later (on Windows, in WSL 2), or on Gradescope with "
        "`basketlab gradescope`. Or set `confined = false` in course.toml to grade with process "
        "limits only, which lets student code read and change your files."
    )
