"""Proof, before anyone's code runs, that confinement holds on this machine.

A child tries each thing that it must not be able to do, on a file, a listener and a process that
are the probe's own. It runs without the rules of `refusing`, so only the kernel can stop it.
"""

import os
import socket
from pathlib import Path

from basketlab_grader.sandbox.box import Sandbox
from basketlab_grader.sandbox.launch import Unready
from basketlab_grader.sandbox.supervision import Halted

_VARIABLE = "BASKETLAB_PROBE"
_SECONDS = 20
_ATTEMPTS = Path(__file__).with_name("probe_child.py")


def faults_of(sandbox: Sandbox) -> list[str]:
    """What is wrong with the sandbox, if anything. An unconfined one need only start."""
    private = sandbox.home / "private"
    private.touch(mode=0o600)
    os.environ[_VARIABLE] = "set"
    try:
        if not sandbox.confined:
            return _ask(sandbox, path=str(private) if sandbox.user else None)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
            return _ask(sandbox, path=str(private), port=port, pid=os.getpid())
    except (Unready, Halted, OSError, LookupError) as error:
        return [str(error).rstrip(".")]


def _ask(sandbox: Sandbox, **targets: object) -> list[str]:
    request = {
        "probe": _ATTEMPTS.read_text(encoding="utf-8"),
        "targets": targets | {"variable": _VARIABLE},
        "cpu_seconds": _SECONDS,
    }
    with sandbox.child(request) as child:
        child.allow(_SECONDS)
        return list(child.message()[1])
