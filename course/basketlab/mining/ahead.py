"""Compiling the miner in another process, while a learner is still reading."""

import subprocess
import sys

_WARM_UP = "from basketlab.mining.warm_up import warm_up; warm_up()"
_started: list["subprocess.Popen[bytes]"] = []


def compile_ahead() -> None:
    """Start to compile `mine` in the background, so that its first call need not."""
    if not _started:
        quiet = subprocess.DEVNULL
        command = [sys.executable, "-P", "-c", _WARM_UP]
        _started.append(subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet))


def wait_for_compiler() -> None:
    """Let that process finish, if there is one. What it has compiled is then in the cache."""
    for process in _started:
        process.wait()
