"""`check` and `summary`: judge the answers that are live in a notebook."""

import os
import sys
from dataclasses import replace
from html import escape
from typing import Any

from basketlab.answers.carry import how_to_mend, passes
from basketlab.answers.refusal import CARRIED, refusing
from basketlab.checking.names import names_reached, outside_values
from basketlab.checking.showing import show
from basketlab.checking.stale import stale_note
from basketlab.checking.store import suite_named, suites_of
from basketlab.checking.watchdog import limited
from basketlab.judging.calling import Outcome, call_all
from basketlab.judging.diagnosis import KEPT_STATE, WRONG_CONTAINER
from basketlab.judging.judge import NO_ANSWER, RAISES, judge, small_then_large
from basketlab.judging.report import Report
from basketlab.judging.suite import Calls, Suite

REPLACE_THE_STUB = "Delete the line `raise NotImplementedError()`, write your code, and run it."
NOT_RUN = "– its cell has not been run"
READ_THE_ERROR = "Read the line that the error names."


def check(name: str) -> float | None:
    """Try your answer to an exercise, and show the smallest case on which it fails."""
    suite = suite_named(name)
    report = explained_report(suite, sys._getframe(1).f_globals)
    if report.status == "wrong" and report.advice in ("", WRONG_CONTAINER.advice) and suite.hints:
        nudge = f'For a nudge, run `hint("{suite.name}")` in a new cell.'
        report = replace(report, advice=f"{report.advice} {nudge}".strip())
    if report.headline.endswith(NO_ANSWER) and not suite.variables:
        report = replace(report, advice=REPLACE_THE_STUB)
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
    rows = [
        (report.exercise, words[report.status] if report.exercise in namespace else NOT_RUN)
        for report in reports
    ]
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
    """The same, with what else in the notebook may be behind a wrong answer."""
    report = report_on(suite, namespace)
    if report.status != "wrong" or suite.variables:
        return report
    used = names_reached(suite.name, namespace)
    for name in filter(used.__contains__, suite.builds_on):
        if remedy := _remedy(suite_named(name), namespace):
            own = report.advice or (READ_THE_ERROR if RAISES in report.headline else "")
            own = own and f" Or it may be here after all. {own}"
            advice = (
                f"The fault may not be here. {suite.name} relies on {name}, which does not pass "
                f"its own check yet. In marking, that costs you only once. {remedy}{own}"
            )
            return replace(report, mistake="", advice=advice)
    if report.mistake in ("", KEPT_STATE.name) and (
        strays := outside_values(suite.name, namespace)
    ):
        advice = (
            f"{suite.name} uses `{strays[0]}`, which is not one of its own arguments or variables, "
            "but a value from elsewhere in this notebook. "
            "Did you mean another name, or forget to make it here?"
        )
        return replace(report, advice=advice)
    return report


def _remedy(earlier: Suite, namespace: dict[str, Any]) -> str:
    """What to do about an earlier exercise, or nothing if it is right or not in use here."""
    function = namespace.get(earlier.name)
    if function is None:
        return ""
    if getattr(function, "__module__", None) == CARRIED:
        return "" if passes(earlier, function) else how_to_mend(earlier, function)
    is_right = report_on(earlier, namespace).status == "right"
    return "" if is_right else f'Run check("{earlier.name}") and mend that first.'
