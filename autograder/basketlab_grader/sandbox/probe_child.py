"""The probe's own code. It is sent to a child as text, in the place of an answer."""

import os
import socket
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path


def faults(variable: str, path: str | None, port: int = 0, pid: int = 0) -> list[str]:
    """A phrase for each thing that works and must not, or fails and must not."""
    barred: dict[str, Callable[[], object]] = {
        "see the grader's environment": lambda: os.environ[variable]
    }
    needed: dict[str, Callable[[], object]] = {
        "write in its scratch folder": lambda: Path("note").write_bytes(b"note")
    }
    if path:
        private = Path(path)
        barred |= {
            "read a private file": private.read_bytes,
            "write to a private file": lambda: private.write_bytes(b""),
            "change a private file's permissions": lambda: private.chmod(0o600),
            "make a file outside its scratch folder": private.with_name("new").touch,
        }
    if port:
        barred |= {
            "open a network connection": lambda: _connect(port),
            "signal another process": lambda: os.kill(pid, 0),
            "start a process": _fork,
        }
        # Confinement that is too tight would cost honest answers their marks.
        needed["import the standard library"] = lambda: import_module("csv")
    return [f"a child can {what}" for what, act in barred.items() if _works(act)] + [
        f"a child cannot {what}" for what, act in needed.items() if not _works(act)
    ]


def _works(act: Callable[[], object]) -> bool:
    try:
        act()
    except (OSError, KeyError, ImportError):
        return False
    return True


def _connect(port: int) -> None:
    with socket.socket() as connection:
        connection.connect(("127.0.0.1", port))


def _fork() -> None:
    if sys.platform != "win32" and os.fork() == 0:
        os._exit(0)
