"""Marks the submission in Gradescope's container: `python -m ...entry ROOT [--check]`.

With `--check` it marks the master instead, and fails unless that gets full marks.
"""

import json
import sys
from pathlib import Path

from basketlab_grader.gradescope.paper import MASTER, Paper
from basketlab_grader.gradescope.results import results
from basketlab_grader.marking import Marked, Marker
from basketlab_grader.writing import write_whole

USER = "nobody"


def grade(paper: Paper, root: Path) -> None:
    outcome = results(_mark(paper, root / "submission"), paper.visibility)
    write_whole(root / "results" / "results.json", json.dumps(outcome, indent=1).encode())


def prove(paper: Paper, root: Path) -> None:
    marked = _mark(paper, root / "source" / MASTER)
    faults = [report.text for report in marked.reports.values() if report.status != "right"]
    if marked.problem or faults:
        sys.exit("\n\n".join(["The master does not get full marks here.", marked.problem, *faults]))
    print(f"The master of {paper.assignment} gets full marks here.")


def _mark(paper: Paper, folder: Path) -> Marked:
    # The container's kernel may offer no confinement. The other user is then the guard.
    with Marker(confined=False, workers=1, user=USER) as marker:
        (marked,) = marker.mark([paper.job(folder)])
    if marked.retry:
        sys.exit(marked.problem)
    return marked


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (prove if "--check" in sys.argv[2:] else grade)(Paper.read(folder / "source"), folder)
