"""What an answer may use. `check` and the grader apply the same rules, so no refusal surprises.

These rules tell an honest learner where the line is. They do not hold against one who sets out to
evade them: in grading, that is the job of the confinement.
"""

import builtins
import importlib
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from types import ModuleType
from typing import Any

import basketlab
from basketlab.answers.standins import Inert, RefusedImport, Tripwire
from basketlab.judging.calling import Refused, is_notebook
from basketlab.judging.suite import Calls

LIBRARIES = ("numpy", "pandas", "typing_extensions")
OWN_MODULES = ("structures", "datasets", "notation", "errors")
CARRIED = "__carried__"  # the module name of a function that came from an earlier notebook

_ALLOWED = (*LIBRARIES, *(f"basketlab.{module}" for module in OWN_MODULES))
_INERT = ("IPython", "basketlab.pictures", "basketlab.explorers")
_PROCESS_EVENTS = {"subprocess.Popen"} | {
    f"os.{call}" for call in ("fork", "forkpty", "exec", "spawn", "posix_spawn", "system", "kill")
}
_import, _import_module = builtins.__import__, importlib.import_module
_running: list[str] = []  # the exercise whose answer is running, if one is


@contextmanager
def refusing(
    namespace: dict[str, Any], calls: Calls, carry: Callable[[str], object] | None = None
) -> Iterator[None]:
    """While this lasts, code in the namespace gets `Refused` for what the exercise rules out.

    `carry` takes the place of `carry_over`. Everything is put back afterwards.
    """
    gate = _Gate(calls, carry)
    stand_ins = {name: gate.vetted(value) for name, value in namespace.items()}
    changed = {name: new for name, new in stand_ins.items() if new is not namespace[name]}
    leaving = {"exit": sys.exit, "quit": sys.exit}  # Jupyter's own would end the kernel
    changed |= {name: new for name, new in leaving.items() if name in changed}
    unattended = {"input": lambda *_: "", "breakpoint": Inert(), "display": Inert()}
    _watch_for_processes()
    _running.append(calls.name)
    try:
        with (
            _replaced(namespace, changed),
            _replaced(vars(builtins), leaving | unattended | {"__import__": gate.import_}),
            _replaced(vars(importlib), {"import_module": gate.import_module}),
        ):
            yield
    finally:
        _running.pop()


def not_carried(exercise: str, name: object) -> Tripwire:
    """What `carry_over` gives for a function that the exercise does not build on."""
    if name == exercise:
        return Tripwire(
            f"{name} came through carry_over. It is checked and marked in its own lesson's "
            "notebook, where it must be written out."
        )
    return Tripwire(
        f"{exercise} uses {name} through carry_over, but does not build on it. "
        "A helper of your own can be pasted into this notebook."
    )


class _Gate:
    """The rules for one exercise."""

    def __init__(self, calls: Calls, carry: Callable[[str], object] | None) -> None:
        self.exercise, self.libraries = calls.name, tuple(calls.libraries)
        self.carry = carry or partial(self._if_built_on, fetch=basketlab.carry_over)
        self.package = ModuleType("basketlab")
        vars(self.package).update(__all__=basketlab.__all__, __getattr__=self._from_package)

    def vetted(self, value: Any) -> Any:
        """A value that is already in the notebook, or what takes its place."""
        if value is basketlab:
            return self.package
        if isinstance(value, ModuleType):
            name = value.__name__
            return value if self._allows(name) else self._stand_in(name, name)
        if not callable(value) or isinstance(value, Tripwire | Inert):
            return value
        name = getattr(value, "__name__", type(value).__name__)
        origins = [getattr(value, "__module__", None), type(value).__module__]
        if origins[0] == CARRIED:
            return self._if_built_on(name, fetch=lambda _: value)
        if origins[0] == "basketlab.answers.carry":
            return self.carry
        for origin in map(str, origins):
            if not is_notebook(origin) and not self._allows(origin):
                return self._stand_in(origin, f"{name} from {origin.partition('.')[0]}")
        return value

    def import_(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Any = (),
        level: int = 0,
    ) -> Any:
        importer = (globals or sys._getframe(1).f_globals).get("__name__")
        # Compiled code imports with its caller's globals, and is known by the empty list.
        if level or fromlist == [] or not is_notebook(importer):
            return _import(name, globals, locals, fromlist, level)
        module = self._module(name)
        if name.startswith("basketlab.") and not fromlist:
            return self.package
        return _import(name, globals, locals, fromlist) if module is None else module

    def import_module(self, name: str, package: str | None = None) -> Any:
        by_notebook = is_notebook(sys._getframe(1).f_globals.get("__name__"))
        module = self._module(name) if by_notebook else None
        return _import_module(name, package) if module is None else module

    def _module(self, name: str) -> Any:
        """What a notebook gets for this import, or None if that is the module itself."""
        if name == "basketlab":
            return self.package
        if self._allows(name):
            return None
        if _within(name, _INERT):
            return Inert()
        raise RefusedImport(self._reason(name))

    def _from_package(self, name: str) -> Any:
        if name == "carry_over":
            return self.carry
        if name.startswith("__") or (name in vars(basketlab) and name[0].isupper()):
            return getattr(basketlab, name)
        home = f"basketlab.{basketlab.HOMES.get(name, name)}"
        if not self._allows(home):
            return self._stand_in(home, f"{name} from basketlab")
        module = _import_module(home)
        return getattr(module, name) if name in basketlab.HOMES else module

    def _if_built_on(self, name: str, fetch: Callable[[str], object]) -> object:
        # Imported here, as a grader's child uses this module and may not read the recorded cases.
        from basketlab.answers.carry import carried_into

        if name in carried_into(self.exercise):
            return fetch(name)
        return not_carried(self.exercise, name)

    def _allows(self, module: str) -> bool:
        top = module.partition(".")[0]
        builtin = top in sys.stdlib_module_names or top.startswith(("_cython", "__main__"))
        return builtin or _within(module, _ALLOWED + self.libraries)

    def _stand_in(self, module: str, what: str) -> Any:
        return Inert() if _within(module, _INERT) else Tripwire(self._reason(what))

    def _reason(self, what: str) -> str:
        allowed = ", ".join(["the standard library", *self.libraries, "NumPy"])
        return f"{self.exercise} uses {what}. This answer may use {allowed} and pandas."


def _within(module: str, packages: tuple[str, ...]) -> bool:
    return any(module == package or module.startswith(f"{package}.") for package in packages)


@contextmanager
def _replaced(namespace: dict[str, Any], values: Mapping[str, Any]) -> Iterator[None]:
    before = {name: namespace[name] for name in values if name in namespace}
    namespace.update(values)
    try:
        yield
    finally:
        for name in values.keys() - before:
            namespace.pop(name, None)
        namespace.update(before)


@cache  # an audit hook cannot be removed, so there is one, which is idle between answers
def _watch_for_processes() -> None:
    def audit(event: str, _: object) -> None:
        if _running and event in _PROCESS_EVENTS:
            raise Refused(
                f"{_running[-1]} starts or signals a process, which an answer may not do."
            )

    sys.addaudithook(audit)
