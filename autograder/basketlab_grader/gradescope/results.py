"""Gradescope's `results.json`."""

from html import escape
from typing import Any

from basketlab.judging.report import Report
from basketlab_grader.grading.outcome import shown
from basketlab_grader.marking import Marked

WHEN = {
    "after_due_date": " Your marks and feedback will show after the due date.",
    "after_published": " Your marks and feedback will show when grades are published.",
}


def results(marked: Marked, visibility: str) -> dict[str, Any]:
    """What is wrong with the file, and what was left blank, show at once: both can be mended."""
    if marked.problem:
        output = f"Your work could not be marked. {marked.problem} Hand in the notebook again."
        return {"score": 0, "output": output, "output_format": "text"}
    reports = list(marked.reports.values())
    lines = [f"Your notebook was read and marked.{WHEN.get(visibility, '')}"]
    if blank := [report.exercise for report in reports if report.status == "not attempted"]:
        lines.append(f"Not attempted: {', '.join(blank)}.")
    tests = [_test(report) for report in reports]
    if marked.repairs:  # these may quote an error that holds a secret case
        name = "What the grader worked round"
        tests.append({"name": name, "output": "\n".join(marked.repairs), "output_format": "text"})
    return {
        "score": round(sum(report.points for report in reports), 6),
        "output": "\n".join(lines),
        "output_format": "text",
        "tests": [
            test | {"number": f"{number:02}", "name_format": "text", "visibility": visibility}
            for number, test in enumerate(tests, 1)
        ],
    }


def _test(report: Report) -> dict[str, Any]:
    groups = "\n".join(
        f"{shown(group.points)} / {shown(group.max_points)}  {group.name}"
        for group in report.groups
    )
    if report.picture:
        output, form = f"{report.html}<pre>{escape(groups)}</pre>", "html"
    else:
        output, form = f"{report.text}\n\n{groups}", "text"
    return {
        "name": report.exercise,
        "score": round(report.points, 6),
        "max_score": report.max_points,
        "status": "passed" if report.status == "right" else "failed",
        "output": output,
        "output_format": form,
    }
