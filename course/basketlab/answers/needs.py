"""The part of a notebook that one answer needs. Experiments and checks are never run."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from basketlab.answers.program import Program
from basketlab.answers.statements import Statement, statements_in

# What a lesson's set-up cell may have imported, in case that cell is gone.
_USUAL_IMPORTS = """
from basketlab import Counts, Item, Itemset, Node, Rule, Tree, carry_over
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations
from math import ceil
import collections, itertools, math, numpy as np, pandas as pd
"""
_LOOKS_UP_NAMES = {"globals", "eval", "exec"}


@dataclass(frozen=True)
class Needs:
    """Statements in notebook order, and the names that they read but none of them binds."""

    statements: list[Statement]
    unbound: frozenset[str]

    @property
    def reads(self) -> set[str]:
        return {name for statement in self.statements for name in statement.reads}

    @property
    def modules(self) -> set[str]:
        return {module for statement in self.statements for module in statement.modules}


def needs_of(
    program: Program, names: Sequence[str], given: Collection[str] = (), as_checked: bool = False
) -> Needs:
    """What must run to give `names` their values, if the names in `given` come from elsewhere.

    The last definition of a helper counts. With `as_checked`, it is the last one up to the
    answer's own cell, as when the notebook is run from the top and the answer is then checked.
    Without it, a stray `sum = 3` is left out, as a learner may never have run it again.
    """
    own = [program.binders[name][-1].cell for name in names if program.binders[name]]
    horizon = max(own, default=0) if as_checked else max(program.cells, default=0)
    changers = _changers(program, names)
    stars = [s for s in program.statements if s.is_star_import and s.cell <= horizon]
    chosen, unbound = set(stars), set()
    pending, seen = list(names), {*names, *given}
    for name in pending:
        related = _related(program, name, changers[name], horizon)
        if not as_checked and hasattr(builtins, name):
            related = [s for s in related if s.defines or s.is_import]
        if not program.binders[name]:
            unbound.add(name)
        if name in _LOOKS_UP_NAMES:
            related += [s for s in program.statements if s.defines or s.is_import]
        for statement in related:
            if statement.binds.isdisjoint(given):
                chosen.add(statement)
                pending += sorted(statement.reads - seen)
                seen |= statement.reads
    usual = [s for s in statements_in(_USUAL_IMPORTS, 0)[0] if s.binds & unbound]
    ordered = [statement for statement in program.statements if statement in chosen]
    return Needs(usual + ordered, frozenset(unbound))


def _related(
    program: Program, name: str, changers: list[Statement], horizon: int
) -> list[Statement]:
    binders = program.binders[name]
    early = [statement for statement in binders if statement.cell <= horizon]
    if early or hasattr(builtins, name):
        return early + [statement for statement in changers if statement.cell <= horizon]
    return binders + changers


def _changers(program: Program, answers: Sequence[str]) -> dict[str, list[Statement]]:
    """For each name, the statements that alter its object, bar experiments with the answer."""
    imported = {name for s in program.statements if s.is_import for name in s.binds}
    changers = defaultdict(list)
    for statement in program.statements:
        if statement.defines:
            changed = _changed_by_decorators(program, statement) - imported
        elif statement.changes and isinstance(statement.node, ast.Assign):
            changed = set(statement.changes)  # as in `Node.__lt__ = ...` or `apriori.calls = 0`
        elif statement.reads.isdisjoint(answers):
            # Less the imports, so that `time.sleep(9)` does not count.
            changed = (_changed_by_helpers(program, statement) | statement.changes) - imported
        else:
            continue
        for name in changed:
            changers[name].append(statement)
    return changers


def _changed_by_decorators(program: Program, statement: Statement) -> set[str]:
    """What a definition under `@register` or `@helper.register` may alter as it is made."""
    names = {
        part.id
        for decorator in getattr(statement.node, "decorator_list", ())
        for part in ast.walk(decorator)
        if isinstance(part, ast.Name)
    }
    helpers = (helper for name in names for helper in program.binders.get(name, ()))
    changed = {name for helper in helpers for name in helper.changes}
    return changed | {name for name in names if f"@{name}." in ast.unparse(statement.node)}


def _changed_by_helpers(program: Program, statement: Statement) -> set[str]:
    """What a call such as `fill(TABLE)` or `set_up()` may alter."""
    helpers = [
        helper
        for name in statement.reads
        if name not in program.answers
        for helper in program.binders.get(name, ())
        if helper.defines
    ]
    changed = {name for helper in helpers for name in helper.changes}
    call = statement.node.value if isinstance(statement.node, ast.Expr) else None
    if isinstance(call, ast.Call) and any(ast.unparse(call.func) in h.defines for h in helpers):
        passed = {argument.id for argument in call.args if isinstance(argument, ast.Name)}
        changed |= {n for n in passed if not any(s.defines for s in program.binders.get(n, ()))}
    return changed
