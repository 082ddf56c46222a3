"""How quickly pictures are made, and how quickly the explorers answer a click.

    python benchmarks/explorers.py

Trees: the CPU time (best of five) and size of one picture. The peer is matplotlib drawing only the
same number of boxed labels and edges as SVG, with its import already paid for.

Clicks: real JupyterLab in headless Chromium, on the lessons' data, with the model answers as the
learner's functions. Each time runs in the page, from the click or key press until the frame after
the new picture is decoded. So it includes the kernel, the server and the browser. Every click
counts, the first too. A blank frame is one in which the cell had no picture, which would flicker.
"""

import io
import sys
import tempfile
import time
import timeit
from pathlib import Path
from random import Random
from statistics import median

from matplotlib import rc_context
from matplotlib.figure import Figure

import basketlab_reference as reference
from basketlab.datasets import letters
from basketlab.pictures import tree_picture

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from lab import chromium, jupyter, open_notebook, write_notebook

SETUP = "\n".join(
    f"from {module} import *"
    for module in ("basketlab.datasets", "basketlab.explorers", "basketlab_reference")
)
THERE_AND_BACK = ["Next"] * 5 + ["Back"] * 5
SLIDING = ["ArrowLeft", *["ArrowRight"] * 3, *["ArrowLeft"] * 2] * 2
MOVES = {
    "explore_measures(friends{})": ["Oriental", "Arabic", "Arabic", "Oriental"] * 3,
    "explore_apriori(friends{})": ["Next"] * 10 + ["Back"] * 2,
    "explore_fp_tree(letters{})": [*THERE_AND_BACK, "rising count", "name"],
    "explore_fp_growth(letters{})": ["Next"] * 18,
    "explore_closed(friends{})": SLIDING,
    "explore_rules(friends{})": SLIDING,
}
TIMED_MOVE = """async (cell, move) => {
    const scene = () => cell.querySelector(".basketlab-scene"), before = scene().innerHTML;
    const frame = () => new Promise(requestAnimationFrame), start = performance.now();
    if (move.startsWith("Arrow")) {
        cell.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", {key: move}));
    } else {
        [...cell.querySelectorAll("button")].find(b => b.textContent.trim() == move).click();
    }
    let blank = 0;
    while (!scene() || scene().innerHTML == before) {
        if (performance.now() - start > 20000) throw Error(`nothing changed after ${move}`);
        await frame();
        blank += !scene();
    }
    await Promise.all([...scene().querySelectorAll("img")].map(image => image.decode()));
    await frame();
    return [performance.now() - start, blank];
}"""


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|")


def best_ms(work):
    return 1000 * min(timeit.repeat(work, timer=time.process_time, number=3, repeat=5)) / 3


def with_matplotlib(nodes):
    figure, file = Figure(), io.StringIO()
    axes = figure.add_axes((0, 0, 1, 1))
    axes.axis("off")
    for number in range(nodes):
        axes.text(number / nodes, 0.5, "f:4", bbox={"boxstyle": "round"})
        axes.plot([0.5, number / nodes], [1, 0.5])
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(file, format="svg")
    return file.getvalue()


def tree_row(tree):
    nodes = min(sum(len(reference.nodes_of(tree, item)) for item in tree.header), 60)
    ours, peer = best_ms(lambda: tree_picture(tree).html), best_ms(lambda: with_matplotlib(nodes))
    sizes = [
        f"{len(text) / 1000:.1f}" for text in (tree_picture(tree).html, with_matplotlib(nodes))
    ]
    print_row(nodes, f"{ours:.1f}", f"{peer:.1f}", f"{peer / ours:.0f}x", *sizes)


def trees():
    print("| Nodes | ms | matplotlib ms | Ratio | kB | matplotlib kB |\n|--:|--:|--:|--:|--:|--:|")
    chance = Random(0)
    for baskets in (letters, [frozenset(chance.sample(range(9), 4)) for _ in range(40)]):
        tree_row(reference.build_tree(baskets, 3))


def clicks():
    calls = {
        call.format(how): moves for call, moves in MOVES.items() for how in ("", ", yours=True")
    }
    print("| Explorer | Clicks | Median ms | Slowest ms | Blank frames |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, jupyter(folder) as server, chromium() as browser:
        write_notebook(f"{folder}/a.ipynb", SETUP, *calls)
        notebook = open_notebook(browser, server, "a.ipynb")
        notebook.run_all()
        for call, moves in calls.items():
            cell = notebook.cell(call)
            cell.locator(".basketlab-controls").scroll_into_view_if_needed()
            notebook.page.wait_for_timeout(500)
            times, blanks = zip(*(cell.evaluate(TIMED_MOVE, move) for move in moves), strict=True)
            print_row(f"`{call}`", len(times), round(median(times)), round(max(times)), sum(blanks))


if __name__ == "__main__":
    trees()
    print()
    clicks()
