"""The names of the notebook that a learner's function reads."""

import dis
from collections.abc import Mapping
from types import CodeType, ModuleType
from typing import Any


def names_reached(name: str, namespace: Mapping[str, Any]) -> set[str]:
    """The global names that a function uses, itself or through others in the namespace."""
    pending = [name]
    for each in pending:
        pending += [other for other in _globals_of(namespace.get(each)) if other not in pending]
    return set(pending[1:])


def outside_values(name: str, namespace: Mapping[str, Any]) -> list[str]:
    """The variables that a function reads from the notebook, where a typo finds one by chance.

    A name in capitals is taken to be a constant, and meant.
    """
    values = {n: namespace[n] for n in _globals_of(namespace.get(name)) if n in namespace}
    return [
        n
        for n, value in values.items()
        if n.islower() and not callable(value) and not isinstance(value, ModuleType)
    ]


def _globals_of(function: object) -> list[str]:
    codes = [getattr(function, "__code__", None)]
    names = []
    for code in codes:
        if isinstance(code, CodeType):
            names += [step.argval for step in dis.Bytecode(code) if step.opname == "LOAD_GLOBAL"]
            codes += code.co_consts
    return list(dict.fromkeys(names))
