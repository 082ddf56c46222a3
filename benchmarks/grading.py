"""Whole grading commands against stock nbgrader: `python benchmarks/grading.py [LESSON...]`.

Each figure is the wall time of fresh processes, start-up included, in a newly released course.
The submissions are simulated and all different: right in several styles, with known mistakes,
blank, crashing and looping, in the shares that `basketlab_grader.simulation` gives.

Stock is `nbgrader autograde` plus `generate_feedback` with nbgrader's default configuration, which
runs the same notebooks and their `check` cells in a kernel. "Bare" gives stock only the set-up,
answer and check cells. Stock is timed on 1 and on 12 submissions, and its time for 120 is read off
the line through those two points. Those 12 hold no endless loop, which favours stock, since it
would wait 30 s on each cell that ran one. `--full-stock` times it on all 120 instead.

Memory is the peak of the summed resident sets of the command and all its descendants, sampled ten
times a second, so pages that processes share are counted once for each.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil

from basketlab_grader.course import Course, create_course
from basketlab_grader.publishing.release import release
from basketlab_grader.simulation import Simulated, hand_in, simulated_class

STOCK_CONFIG = """c = get_config()
c.CourseDirectory.course_id = "basketlab"
c.CourseDirectory.source_directory = "source_notebooks"
"""


def command(course: Course, package: str, *arguments: str) -> subprocess.Popen[bytes]:
    with (course.root / "log.txt").open("ab") as log:
        line = [sys.executable, "-m", package, *arguments]
        return subprocess.Popen(line, cwd=course.root, stdout=log, stderr=log)


def timed(course: Course, *line: str, watch_memory: bool = False) -> tuple[float, int]:
    """Seconds, and peak bytes if asked for."""
    start, peak = time.perf_counter(), 0
    process = command(course, *line)
    while watch_memory and process.poll() is None:
        with suppress(psutil.Error):
            top = psutil.Process(process.pid)
            family = [top, *top.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    if process.wait():
        sys.exit((course.root / "log.txt").read_text(encoding="utf-8")[-3000:])
    return time.perf_counter() - start, peak


class Bench:
    def __init__(self, template: Course, lesson: str) -> None:
        self.template, self.lesson = template, lesson

    def course_with(self, students: list[Simulated]) -> Course:
        root = self.template.root.with_name("trial")
        shutil.rmtree(root, ignore_errors=True)
        course = Course(shutil.copytree(self.template.root, root))
        hand_in(course, self.lesson, students)
        return course

    def ours(self, course: Course, watch_memory: bool = False) -> tuple[float, int]:
        return timed(course, "basketlab_grader", "grade", self.lesson, watch_memory=watch_memory)

    def stock(self, students: list[Simulated]) -> float:
        course = self.course_with(students)
        (course.root / "nbgrader_config.py").write_text(STOCK_CONFIG, encoding="utf-8")
        (course.root / "nbgrader_config.json").unlink()
        steps = ("autograde", "generate_feedback")
        return sum(timed(course, "nbgrader", step, self.lesson)[0] for step in steps)

    def stock_on_12_and_120(self, students: list[Simulated], full: bool) -> tuple[float, float]:
        twelve = self.stock(students[:12])
        if full:
            return twelve, self.stock(students[:120])
        one = self.stock(students[:1])
        return twelve, one + (twelve - one) / 11 * 119


def bare(student: Simulated) -> Simulated:
    notebook = json.loads(student.notebook)
    notebook["cells"] = [
        cell
        for cell in notebook["cells"]
        if cell.get("id") == "setup"
        or "nbgrader" in cell["metadata"]
        or "= carry_over(" in "".join(cell["source"])
    ]
    return replace(student, notebook=json.dumps(notebook))


def rows_for(bench: Bench, largest: int, full_stock: bool) -> list[list[str]]:
    # The first five are one of each kind, which no real class is.
    drawn = simulated_class(bench.template, bench.lesson, largest + 6)[5:]
    first = [student for student in drawn if student.kind != "looping"][:12]
    spare, *students = reversed([student for student in drawn if student not in first])
    students = first + students[::-1]

    one, _ = bench.ours(bench.course_with([spare]))
    twelve, _ = bench.ours(bench.course_with(students[:12]))
    course = bench.course_with(students[:120])
    many, _ = bench.ours(course)
    hand_in(course, bench.lesson, [replace(spare, student=students[0].student)])
    again, _ = bench.ours(course)
    most, peak = bench.ours(bench.course_with(students), watch_memory=True)
    stock = bench.stock_on_12_and_120(students, full_stock)
    least = bench.stock_on_12_and_120([bare(student) for student in students[:120]], full_stock)

    def against_stock(ours: float, size: int) -> str:
        whole, only = stock[size], least[size]
        return f"{whole / ours:.1f}x stock ({whole:.0f} s), {only / ours:.1f}x bare ({only:.0f} s)"

    growth = f"{most / many:.1f}x the time of 120, {peak / 1e6:.0f} MB"
    return [
        ["120 submissions", f"{many:.1f} s", against_stock(many, 1), "20x stock"],
        ["12 submissions", f"{twelve:.1f} s", against_stock(twelve, 0), "8x stock"],
        ["120, one changed", f"{again:.2f} s", f"{again / one:.1f}x one alone ({one:.2f} s)", "2x"],
        [f"{len(students):,} submissions", f"{most:.1f} s", growth, "11x, 1 GB"],
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=["02_apriori", "03_fp_tree"])
    parser.add_argument("--largest", type=int, default=1200, help="the size of the largest class")
    parser.add_argument("--full-stock", action="store_true", help="time stock on all 120")
    options = parser.parse_args()
    print("| Lesson | Work | `basketlab grade` | Result | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        template = create_course(Path(scratch) / "released")
        lessons = template.chosen(options.lessons)
        release(template, lessons, prove=False)
        for lesson in lessons:
            template.suites(lesson)  # `basketlab release` draws the cases, to prove the master
            for row in rows_for(Bench(template, lesson), options.largest, options.full_stock):
                print("| " + " | ".join([lesson, *row]) + " |", flush=True)


if __name__ == "__main__":
    main()
