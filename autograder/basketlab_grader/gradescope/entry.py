"""Marks the submission in Gradescope's container: `python -m ...entry ROOT [--check]`.

With `--check` it marks nothing, and fails unless answers could be run.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from basketlab_grader.gradescope.paper import Paper
from basketlab_grader.gradescope.results import results
from basketlab_grader.marking import Marked, Marker

USER = "nobody"


def main(root: Path, check: bool) -> None:
    paper = Paper.read(root / "source")
    if check:
        with TemporaryDirectory() as empty:
            _mark(paper, Path(empty))
        print(f"Ready to mark {paper.assignment}.")
        return
    outcome = results(_mark(paper, root / "submission"), paper.visibility)
    draft = root / "results" / "results.part"
    draft.write_text(json.dumps(outcome, indent=1), encoding="utf-8")
    draft.replace(draft.with_suffix(".json"))


def _mark(paper: Paper, folder: Path) -> Marked:
    # The container's kernel may offer no confinement. The other user is then the guard.
    with Marker(confined=False, workers=1, user=USER) as marker:
        (marked,) = marker.mark([paper.job(folder)])
    if marked.retry:
        sys.exit(marked.problem)
    return marked


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--check" in sys.argv[2:])
