"""The start of a fresh Python that becomes a child, or a warm process that forks children.

A warm process never sees a request: each child reads its own, straight from its supervisor.
"""

import json
import os
import signal
import socket
from contextlib import suppress
from typing import NoReturn

from basketlab_grader.sandbox.child import Child
from basketlab_grader.sandbox.setting import Setting


def main(mode: str, setting: str) -> NoReturn:
    incoming, outgoing = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    try:
        child = Child(Setting(*json.loads(setting)))
    except Exception as error:
        os.write(outgoing, json.dumps(["unready", f"{error}"]).encode() + b"\n")
        os._exit(1)
    if mode == "fork":
        _fork_on_demand(child, socket.socket(fileno=incoming), outgoing)
    child.serve(incoming, outgoing)


def _fork_on_demand(child: Child, control: socket.socket, outgoing: int) -> NoReturn:
    """Each channel that arrives gets a child. The next byte ends it, as does a lost supervisor."""
    os.close(outgoing)
    control.sendall(b'["ready"]\n')
    while channels := socket.recv_fds(control, 1, 1)[1]:
        pid = os.fork()
        if pid == 0:
            control.close()
            os.setsid()
            child.serve(channels[0], channels[0])
        os.close(channels[0])
        with suppress(OSError):
            control.sendall(b"%d\n" % pid)
            control.recv(1)
        for kill in (os.kill, os.killpg):
            with suppress(ProcessLookupError, PermissionError):
                kill(pid, signal.SIGKILL)
        control.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    os._exit(0)
