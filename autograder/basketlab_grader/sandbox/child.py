"""Inside the child: run one answer on its cases, and report each step as a line of JSON.

The request arrives marshalled, from the grader. What goes back is never trusted.
"""

import gc
import json
import marshal
import os
import random
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NoReturn

from basketlab.answers.refusal import CARRIED, OWN_MODULES, not_carried, refusing
from basketlab.answers.running import run_statement, show_in_tracebacks
from basketlab.judging.calling import call_all
from basketlab.judging.suite import Calls
from basketlab_grader.sandbox import limits
from basketlab_grader.sandbox.setting import Setting

_COMMON = ("collections", "copy", "decimal", "fractions", "heapq", "itertools", "math", "operator")

Send = Callable[..., None]


class Child:
    """Making one does all that children have in common. `serve` may then follow each fork."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        for module in (*_COMMON, *(f"basketlab.{name}" for name in OWN_MODULES)):
            import_module(module)
        for module in setting.preload:
            with suppress(ImportError):  # the answer will meet the same error, and be told
                import_module(module)
        self.account = _account(setting.user)
        self.memory_in_use = 0
        self.filter_system_calls: Callable[[], None] = lambda: None
        if sys.platform != "win32":
            import_module("resource")
        if sys.platform == "linux":
            self._prepare_linux()
        gc.freeze()  # or each child's first collection would copy every page

    def serve(self, incoming: int, outgoing: int) -> NoReturn:
        """Take one request, answer it and end, without running anything left behind for exit."""
        try:
            with os.fdopen(incoming, "rb", closefd=False) as stream:
                request = marshal.loads(stream.read())
            with os.fdopen(outgoing, "wb") as replies:

                def send(*message: object) -> None:
                    replies.write(json.dumps(message).encode() + b"\n")
                    replies.flush()

                self._confine(request["cpu_seconds"], send)
                (_probe if "probe" in request else _answer)(request, send)
        finally:
            os._exit(0)

    def _prepare_linux(self) -> None:
        pages = int(Path("/proc/self/statm").read_text(encoding="ascii").split()[0])
        self.memory_in_use = pages * os.sysconf("SC_PAGE_SIZE")
        if self.setting.confined or self.account:
            from basketlab_grader.sandbox import linux

            # An account of its own is confinement already, to which we add what the kernel has.
            optional = () if self.setting.confined else (Exception,)
            with suppress(*optional):
                self.filter_system_calls = linux.system_call_filter()
            with suppress(*optional):
                linux.restrict_files(self.setting)

    def _confine(self, cpu_seconds: float, send: Send) -> None:
        try:
            os.chdir(self.setting.scratch)
            limits.impose(cpu_seconds + time.process_time(), self.memory_in_use)
            if self.account and sys.platform != "win32":
                os.setgroups([])
                os.setgid(self.account[1])
                os.setuid(self.account[0])
            with suppress(*() if self.setting.confined else (OSError,)):
                self.filter_system_calls()
        except (OSError, ValueError) as error:
            send("unready", str(error))
            raise
        send("ready")


def _account(user: str | None) -> tuple[int, int] | None:
    if user is None or sys.platform == "win32":
        return None
    import pwd

    entry = pwd.getpwnam(user)
    return entry.pw_uid, entry.pw_gid


def _answer(request: dict[str, Any], send: Send) -> None:
    calls = Calls(**request["calls"])
    references = {name: _reference(name, codes) for name, codes in request["references"].items()}
    notebook = sys.modules["__main__"] = ModuleType("__main__")
    namespace = vars(notebook)
    for file_name, source in request["sources"].items():
        show_in_tracebacks(file_name, source)
    sys.setrecursionlimit(limits.RECURSION)
    random.seed(0)
    vars(time)["sleep"] = lambda seconds: None  # a pause to watch an answer work costs nothing

    def carry_over(name: str) -> object:
        return references.get(name) or not_carried(calls.name, name)

    with refusing(namespace, calls, carry_over):
        namespace.update({name: references[name] for name in request["substituted"]})
        for code, binds in request["statements"]:
            send("ran", run_statement(code, binds, namespace))
        for outcome in call_all(namespace, calls):
            send("outcome", *outcome)
    send("done")


def _reference(name: str, codes: list[CodeType]) -> Any:
    namespace: dict[str, Any] = {"__name__": CARRIED}
    for code in codes:
        exec(code, namespace)
    return namespace[name]


def _probe(request: dict[str, Any], send: Send) -> None:
    namespace: dict[str, Any] = {}
    exec(request["probe"], namespace)
    send("faults", namespace["faults"](**request["targets"]))
