"""Two ways to get a child: fork it from a warm process, or start a fresh Python for it."""

import json
import os
import queue
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any, Protocol

from basketlab_grader.sandbox.reach import location_of, site_folders
from basketlab_grader.sandbox.setting import Setting

_BOOT = (
    "import sys; sys.path += sys.argv[3:]; "
    "from basketlab_grader.sandbox.start import main; main(*sys.argv[1:3])"
)
_CHUNK = 1 << 16


class Unready(Exception):
    """A child could not be started or confined. No student code is to blame."""


class Running(Protocol):
    """A child that has been sent its request."""

    pid: int

    def read(self, timeout: float) -> bytes | None:
        """Some of what it wrote: None if nothing came in time, and empty at the end."""

    def end(self) -> int:
        """Kill it with all that it started, and give its exit code."""


class Forker:
    """A warm process, which has imported what children need and holds nothing else."""

    def __init__(self, setting: Setting) -> None:
        self.control, theirs = socket.socketpair()
        with theirs:
            self.process = _python("fork", setting, stdin=theirs, stdout=theirs)
        self.replies = self.control.makefile("rb")
        greeting = self.reply()
        if greeting != ["ready"]:
            self.close()
            raise Unready(greeting[1])

    def start(self, request: bytes) -> Running:
        return _Forked(self, request)

    def reply(self) -> Any:
        if not (line := self.replies.readline()):
            raise Unready("the process that starts children has ended")
        return json.loads(line)

    def close(self) -> None:
        self.replies.close()
        self.control.close()
        self.process.wait()


class _Forked:
    def __init__(self, forker: Forker, request: bytes) -> None:
        self.forker = forker
        self.channel, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(forker.control, [b"+"], [theirs.fileno()])
        self.pid: int = forker.reply()
        self.channel.sendall(request)
        self.channel.shutdown(socket.SHUT_WR)

    def read(self, timeout: float) -> bytes | None:
        ready = select.select([self.channel], [], [], timeout)[0]
        return self.channel.recv(_CHUNK) if ready else None

    def end(self) -> int:
        self.forker.control.sendall(b"-")
        code: int = self.forker.reply()
        self.channel.close()
        return code


class Spawner:
    """For Windows, which cannot fork, and macOS, where a sandbox begins with a new program."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting

    def start(self, request: bytes) -> Running:
        return _Spawned(self.setting, request)

    def close(self) -> None:
        """There is no warm process to end."""


class _Spawned:
    def __init__(self, setting: Setting, request: bytes) -> None:
        pipe = subprocess.PIPE
        self.process = _python("spawn", setting, stdin=pipe, stdout=pipe)
        self.pid = self.process.pid
        # Windows cannot wait on a pipe with a timeout, so a thread does the reading.
        self.chunks: queue.Queue[bytes] = queue.Queue(maxsize=16)
        self.reader = threading.Thread(target=self._converse, args=[request], daemon=True)
        self.reader.start()

    def _converse(self, request: bytes) -> None:
        assert self.process.stdin and self.process.stdout
        with suppress(OSError), self.process.stdin as stdin:
            stdin.write(request)
        with self.process.stdout as stdout:
            while chunk := os.read(stdout.fileno(), _CHUNK):
                self.chunks.put(chunk)
        self.chunks.put(b"")

    def read(self, timeout: float) -> bytes | None:
        with suppress(queue.Empty):
            return self.chunks.get(timeout=timeout)
        return None

    def end(self) -> int:
        if sys.platform == "win32":
            import psutil

            with suppress(psutil.Error):
                for descendant in psutil.Process(self.pid).children(recursive=True):
                    descendant.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
        self.process.kill()
        while self.reader.is_alive() and self.read(1):
            pass  # let the reader reach the end, and close the pipe
        return self.process.wait()


def launcher(setting: Setting) -> Forker | Spawner:
    """BASKETLAB_START_METHOD=spawn takes the path of Windows and macOS on Linux too."""
    forks = sys.platform == "linux" and os.environ.get("BASKETLAB_START_METHOD") != "spawn"
    return Forker(setting) if forks else Spawner(setting)


def _python(mode: str, setting: Setting, **streams: Any) -> "subprocess.Popen[bytes]":
    """A Python that inherits no memory, no open file and none of our environment."""
    needed = filter(None, map(location_of, ("basketlab", "basketlab_grader", "numpy", "pandas")))
    path = dict.fromkeys([*site_folders(), *(location.parent for location in needed)])
    # In a virtual environment on Windows, sys.executable only launches the real interpreter.
    python = getattr(sys, "_base_executable", sys.executable)
    command = [python, "-S", "-P", "-c", _BOOT, mode, json.dumps(setting), *map(str, path)]
    if setting.confined and sys.platform == "darwin":
        from basketlab_grader.sandbox.macos import wrapper

        command = [*wrapper(setting), *command]
    return subprocess.Popen(
        command,
        env=environment(setting.scratch),
        cwd=setting.scratch,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        **streams,
    )


def environment(scratch: str) -> dict[str, str]:
    """All the variables that a child has."""
    threads = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "MALLOC_ARENA_MAX")
    needed_to_start = ("SYSTEMROOT", "LD_LIBRARY_PATH")
    return (
        {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "LC_ALL": "C"}
        | {"ARROW_DEFAULT_MEMORY_POOL": "system"}  # its own reserves more than the memory limit
        | dict.fromkeys(threads, "1")
        | dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), scratch)
        | {name: os.environ[name] for name in needed_to_start if name in os.environ}
    )
