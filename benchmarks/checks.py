"""How long `check` takes on each model answer: the first call, and the median of five more.

Each lesson gets a fresh process that has imported IPython, as a kernel has, and `check`.
"""

import contextlib
import io
import multiprocessing
import statistics
import time

from basketlab_grader.exercises import assignments, exercises_of
from basketlab_grader.exercises.cells import model_answer


def time_lesson(sources: dict[str, str], names: list[str]) -> list[tuple[float, float, str]]:
    import IPython  # noqa: F401

    namespace = {"__name__": "__main__"}
    exec("from basketlab import Counts, Item, Itemset, Node, Rule, Tree, check", namespace)
    for source in sources.values():
        exec("from __future__ import annotations\n" + source, namespace)
    timings = []
    for name in names:
        seconds = []
        for _ in range(6):
            with contextlib.redirect_stdout(io.StringIO()) as shown:
                start = time.perf_counter()
                exec(f"check({name!r})", namespace)
                seconds.append(time.perf_counter() - start)
            assert shown.getvalue().startswith("Right"), shown.getvalue()
        timings.append((seconds[0], statistics.median(seconds[1:]), name))
    return timings


def main() -> None:
    print("| Lesson | Slowest check | First call | Later calls |\n|---|---|---|---|")
    sources: dict[str, str] = {}
    for assignment in assignments():
        own = {e.name: model_answer(e) for e in exercises_of(assignment) if not e.variables}
        sources |= own
        if own:
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                first, later, name = max(pool.apply(time_lesson, (sources, list(own))))
            print(f"| {assignment} | `{name}` | {first * 1e3:.0f} ms | {later * 1e3:.0f} ms |")


if __name__ == "__main__":
    main()
