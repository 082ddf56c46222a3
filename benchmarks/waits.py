"""What a user waits for, by the wall clock: start-up, each command, and each lesson in a kernel.

Start-up is the best of five fresh processes. Commands run once each, on a simulated class of
24 and then one of 480.
A lesson is its master run top to bottom; the miner has been compiled before.
"""

import subprocess
import sys
import tempfile
import time
from datetime import datetime
from itertools import accumulate
from pathlib import Path
from random import Random

import nbformat
from nbclient import NotebookClient

from basketlab import mine
from basketlab_grader.course import Course

COMMANDS = [
    "learn my_lessons --no-open",
    "progress my_lessons",
    "init new_course",
    "demo demo_course --no-open",
    "mine baskets.txt --min-count 2",
]
IN_A_NEW_COURSE = ["release", "release 02"]
IN_THE_DEMO = [
    "collect 02 canvas/submissions.zip",
    "grade --force",
    "export",
    "report",
    "gradescope 02",
    "worksheet 30",
]
LARGE = [
    "demo large_course --students 480 --no-open",
    "mine large.txt --min-count 50 -o itemsets.csv",
    "worksheet 480",
]
IN_THE_LARGE_DEMO = [
    "collect 02 canvas/submissions.zip",
    "grade",
    "export --into canvas/grades.csv --feedback feedback.zip",
    "report",
]


def seconds(arguments: list[str], folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def cell_seconds(master: Path) -> list[float]:
    notebook = nbformat.read(master, 4)
    NotebookClient(notebook, resources={"metadata": {"path": master.parent}}).execute()
    stamps = [cell.metadata.execution for cell in notebook.cells if cell.cell_type == "code"]
    moments = [
        [datetime.fromisoformat(stamp[f"iopub.status.{state}"]) for state in ("busy", "idle")]
        for stamp in stamps
    ]
    return [(end - start).total_seconds() for start, end in moments]


def write_baskets(path: Path, number: int) -> None:
    """Up to 20 draws each from 2,000 items, of which a few are common and most are rare."""
    random, weights = Random(0), list(accumulate(1 / rank for rank in range(1, 2001)))
    items = [f"item{rank}" for rank in range(2000)]
    sizes = (random.randint(1, 20) for _ in range(number))
    rows = (",".join(random.choices(items, cum_weights=weights, k=size)) for size in sizes)
    path.write_text("\n".join(rows), encoding="utf-8")


def main(folder: Path) -> None:
    mine([["tea", "jam"]], 1)
    (folder / "baskets.txt").write_text("tea,jam\ntea,bun,jam\ntea\n", encoding="utf-8")
    write_baskets(folder / "large.txt", 200_000)
    command = ["-m", "basketlab_grader"]
    print("| Wait | Seconds |\n|---|---|")
    starts = {"import basketlab": ["-c", "import basketlab"], "basketlab --help": [*command, "-h"]}
    for name, arguments in starts.items():
        print(f"| `{name}` | {min(seconds(arguments, folder) for _ in range(5)):.2f} |")
    for lines, place in (
        (COMMANDS, folder),
        (IN_A_NEW_COURSE, folder / "new_course"),
        (IN_THE_DEMO, folder / "demo_course"),
        (LARGE, folder),
        (IN_THE_LARGE_DEMO, folder / "large_course"),
    ):
        for line in lines:
            print(f"| `basketlab {line}` | {seconds([*command, *line.split()], place):.1f} |")

    print("\n| Lesson | First cell | Slowest cell | All cells |\n|---|---|---|---|")
    course = Course(folder / "new_course")
    for lesson in course.assignments:
        times = cell_seconds(course.master(lesson))
        print(f"| {lesson} | {times[0]:.2f} s | {max(times):.1f} s | {sum(times):.1f} s |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
