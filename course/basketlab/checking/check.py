"""`check` and `summary`: judge the answers that are live in a notebook."""

import os
import sys
from dataclasses import replace
from html import escape
from types import CodeType
from typing import Any

from basketlab.answers.refusal import CARRIED, refusing
from basketlab.checking.showing import show
from basketlab.checking.stale import stale_note
from basketlab.checking.store import suite_named, suites_of
from basketlab.checking.watchdog import limited
from basketlab.judging.calling import Outcome, call_all
from basketlab.judging.judge import judge, small_then_large
from basketlab.judging.report import Report
from basketlab.judging.suite import Calls, Suite


def check(name: str) -> float | None:
    """Try your answer to an exercise, and show the smallest case on which it fails."""
    suite = suite_named(name)
    report = explained_report(suite, sys._getframe(1).f_globals)
    if report.status == "wrong" and not report.advice and suite.hints:
        report = replace(report, advice=f'For a nudge, run `hint("{suite.name}")` in a new cell.')
    if note := stale_note(report.exercise):
        report = replace(report, advice=f"{note} {report.advice}".strip())
    show(report.text, report.html)
    # nbgrader takes a test cell's value as its points.
    return float(report.points) if os.environ.get("NBGRADER_EXECUTION") else None


def summary(assignment: str) -> None:
    """Check every exercise of a lesson, and list what passes."""
    namespace = sys._getframe(1).f_globals
    reports = [report_on(suite, namespace) for suite in suites_of(assignment)]
    words = {"right": "✓ passes", "wrong": "✗ not yet", "not attempted": "– not attempted"}
    rows = [(report.exercise, words[report.status]) for report in reports]
    passed = sum(report.status == "right" for report in reports)
    title = f"{passed} of {len(reports)} exercises pass."
    cell = '<td style="text-align:left">{}</td>'
    table = "".join(
        f"<tr>{''.join(cell.format(escape(text)) for text in row)}</tr>" for row in rows
    )
    text = "\n".join([title, *(f"  {name:<24}{word}" for name, word in rows)])
    show(text, f"<b>{title}</b><table>{table}</table>")


def report_on(suite: Suite, namespace: dict[str, Any]) -> Report:
    """The judge's report on the answer in a namespace."""

    def run(calls: Calls) -> list[Outcome]:
        with refusing(namespace, calls):
            return list(call_all(namespace, calls, limited))

    return judge(suite, small_then_large(suite, run))


def explained_report(suite: Suite, namespace: dict[str, Any]) -> Report:
    """The same, but it points at an earlier exercise if the answer rests on a faulty one."""
    report = report_on(suite, namespace)
    if report.status != "wrong" or suite.variables:
        return report
    used = _names_reached(suite.name, namespace)
    for name in filter(used.__contains__, suite.builds_on):
        if remedy := _remedy(suite_named(name), namespace):
            advice = (
                f"The fault may not be here. {suite.name} relies on {name}, which does not pass "
                f"its own check yet. {remedy}"
            )
            return replace(report, mistake="", advice=advice)
    return report


def _remedy(earlier: Suite, namespace: dict[str, Any]) -> str:
    """What to do about an earlier exercise, or nothing if it is right or not in use here."""
    function = namespace.get(earlier.name)
    if function is None:
        return ""
    if getattr(function, "__module__", None) == CARRIED:
        # As an answer in this notebook it would be refused, so it is called on its own.
        report = judge(earlier, list(call_all({earlier.name: function}, earlier.calls, limited)))
        remedy = f"Mend it in {earlier.assignment}, save, and run the carry_over cell again."
    else:
        report = report_on(earlier, namespace)
        remedy = f'Run check("{earlier.name}") and mend that first.'
    return "" if report.status == "right" else remedy


def _names_reached(name: str, namespace: dict[str, Any]) -> set[str]:
    """The global names that a function uses, itself or through others in the namespace."""
    names: set[str] = set()
    pending = [getattr(namespace.get(name), "__code__", None)]
    for code in pending:
        if isinstance(code, CodeType):
            fresh = set(code.co_names) - names
            names |= fresh
            pending += [getattr(namespace.get(other), "__code__", None) for other in fresh]
            pending += code.co_consts
    return names
