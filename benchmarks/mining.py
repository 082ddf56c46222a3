"""Times `mine` against pyfim, rusket and mlxtend on the public benchmark data.

    pip install pyfim rusket
    python benchmarks/mining.py FOLDER [--only chess closed ...] [--parts speed start ...]

FOLDER holds `expected.json`, the verified results, and one `NAME.dat.gz` for each data set. It
defaults to $BASKETLAB_DATA/mining. The script needs Linux, and a full run takes some minutes.
Times are by the wall clock. With --cpu they add up all threads, so a second core earns nothing.

speed   Every miner starts from the same Python lists of integers, warm, in a process forked for
        it. Its time counts only if its first result is right: the number of itemsets of each size
        and the sum of their counts, or the number of rules. The time is the best of up to 20
        runs. pyfim and rusket each get the faster of their FP-growth and Eclat. rusket and mlxtend
        are stopped at a cap, which for rusket is never below pyfim's time.
        Two things favour the peers. pyfim lists only the rules with one item on the right, and is
        checked against that number. And `to_dict()` makes frozensets, while pyfim makes tuples.
        With strings, each occurrence of an item is an object of its own, as `split` makes them.
        Memory is how far the first run raises the process's peak resident size.
output  Each way to get at a finished result, for the cases of 100,000 results or more.
        The files are what `basketlab mine -o` writes.
growth  The same baskets ten times over, as new objects, at ten times the count.
start   Fresh interpreters with an empty cache, then a full one. Their bytecode is compiled, as it
        is after `pip install`.
"""

import argparse
import gzip
import json
import multiprocessing
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
import warnings
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import fim
import numpy as np
import pandas as pd
import rusket
from mlxtend import frequent_patterns
from mlxtend.preprocessing import TransactionEncoder

from basketlab import mine
from basketlab_grader.mine_output import save

TARGETS = {
    "all, low support": (2, 4),
    "all, moderate support": (1.2, 2),
    "closed": (1.5, 2.5),
    "maximal": (1.5, 2.5),
    "rules": (1.5, 2.5),
}
VARIANTS = ("arrays", "to_dict", "strings", "one thread")
CLOCK = time.process_time if "--cpu" in sys.argv else time.perf_counter
TIMER = signal.ITIMER_PROF if CLOCK is time.process_time else signal.ITIMER_REAL
ALARM = signal.SIGPROF if CLOCK is time.process_time else signal.SIGALRM
HAIR = 1e-9  # the peers lose ties to rounding unless they run just under the threshold


class Timing(NamedTuple):
    seconds: float  # infinite if there is no right result
    megabytes: float = 0.0
    note: str = ""

    def __str__(self):
        return self.note or f"{self.seconds * 1000:.1f}"


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def timed(run, is_right, cap=0.0):
    """Time a miner in a process of its own, so that a slow one can be stopped."""
    receive, send = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: send.send(best_run(run, is_right, cap))
    )
    child.start()
    child.join()
    if child.exitcode == -ALARM:
        return Timing(np.inf, note=f"> {cap * 1000:.0f}")
    return receive.recv() if child.exitcode == 0 else Timing(np.inf, note="failed")


def best_run(run, is_right, cap):
    times, before = [], peak_megabytes()
    signal.setitimer(TIMER, cap)
    # A short first run pays for the fork's copying of pages, so it is never the only one.
    while len(times) < 20 and sum(times) < (1.0 if len(times) == 1 else 0.1):
        began = CLOCK()
        result = run()
        times.append(CLOCK() - began)
        if len(times) == 1:
            signal.setitimer(TIMER, 0)
            megabytes = peak_megabytes() - before
            if not is_right(result):
                return Timing(np.inf, note="wrong")
        del result
    return Timing(min(times), megabytes)


def matches(case, sizes, counts):
    by_size = Counter(sizes)
    sizes_right = [by_size[size + 1] for size in range(max(by_size, default=0))] == case["by_size"]
    return sizes_right and sum(counts) == case["count_sum"]


def time_ours(case, baskets, decode=False, threads=None):
    def run():
        found = mine(baskets, case["min_count"], kind=case.get("kind", "all"), threads=threads)
        if "rules" in case:
            rules = found.rules(case["min_confidence"])
            return list(rules) if decode else rules
        return found.to_dict() if decode else found

    def is_right(found):
        if "rules" in case:
            return len(found) == case["rules"]
        if decode:
            return matches(case, map(len, found), found.values())
        return matches(case, found.sizes.tolist(), found.counts.tolist())

    timing = timed(run, is_right)
    if timing.note:
        sys.exit(f"basketlab: {timing.note} on {case}")
    return timing


def time_pyfim(case, baskets, methods=(fim.fpgrowth, fim.eclat)):
    """The best timing, and the method that had it."""
    padded = [*baskets, []]  # or it leaves out the itemsets that are in every basket
    if "rules" in case:
        confidence = 100 * (case["min_confidence"] - HAIR)
        options = {"target": "r", "zmin": 2, "conf": confidence, "mode": "o", "report": "acl"}
        rules = mine(baskets, case["min_count"]).rules(case["min_confidence"])
        n_simple = np.count_nonzero(rules.itemsets.sizes[rules.places[:, 2]] == 1)
    else:
        options = {"target": case["kind"][0]}

    def is_right(found):
        if "rules" in case:
            return len(found) == n_simple
        return matches(case, (len(items) for items, _ in found), (count for _, count in found))

    best = Timing(np.inf), methods[0]
    for method in methods:
        run = partial(method, padded, supp=-case["min_count"], **options)
        timing = timed(run, is_right, cap=min(1.5 * best[0].seconds + 0.05, 60))
        best = min(best, (timing, method), key=lambda pair: pair[0].seconds)
    return best


def time_on_frames(case, baskets, encode, methods, rules_of, cap):
    """rusket and mlxtend both go from a one-hot frame to a frame of supports."""

    def run(method):
        support = (case["min_count"] - 0.5) / len(baskets)
        found = method(encode(baskets), min_support=support, use_colnames=True)
        if "rules" in case:
            return rules_of(found, len(baskets), min_threshold=case["min_confidence"] - HAIR)
        return found

    def is_right(found):
        if "rules" in case:
            return len(found) == case["rules"]
        counts = (found["support"] * len(baskets)).round()
        return matches(case, map(len, found["itemsets"].tolist()), counts)

    timings = [timed(partial(run, method), is_right, cap) for method in methods]
    return min(timings, default=Timing(np.inf, note="none"))


def time_rusket(case, baskets, cap):
    # It has no maximal itemsets, and its LCM returns some that are not closed.
    methods = [rusket.fpgrowth, rusket.eclat] if case.get("kind", "all") == "all" else []
    encode, rules_of = rusket.from_transactions, rusket.association_rules
    return time_on_frames(case, baskets, encode, methods, rules_of, cap)


def time_mlxtend(case, baskets, cap):
    def encode(baskets):
        return pd.DataFrame(TransactionEncoder().fit_transform(baskets))

    by_kind = {"all": [frequent_patterns.fpgrowth], "maximal": [frequent_patterns.fpmax]}
    methods = by_kind.get(case.get("kind", "all"), [])
    return time_on_frames(case, baskets, encode, methods, frequent_patterns.association_rules, cap)


def work_of(case):
    kind = case.get("kind", "rules")
    return f"all, {case['band']} support" if kind == "all" else kind


def load(folder, name, item=int):
    with gzip.open(folder / f"{name}.dat.gz", "rt", encoding="utf-8") as lines:
        return [list(map(item, line.split())) for line in lines]


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(title, *cells):
    print(f"\n### {title}\n")
    print_row(*cells)
    print_row(*["---"] * len(cells))


def by_data(cases):
    return groupby(sorted(cases, key=lambda case: case["data"]), key=lambda case: case["data"])


def speed(folder, cases, cap):
    print_heading(
        "Each case, in ms, with the speed-up over the faster of pyfim and rusket",
        *("Data", "Count", "Work", "pyfim", "rusket", "mlxtend", *VARIANTS, "MB", "pyfim's MB"),
    )
    ratios = defaultdict(list)
    for name, group in by_data(cases):
        baskets, strings = load(folder, name), load(folder, name, str)
        for case in group:
            pyfim, method = time_pyfim(case, baskets)
            rust = time_rusket(case, baskets, cap=1.2 * pyfim.seconds + 0.15)
            peer = min(pyfim, rust).seconds
            # rusket is not run again on strings: it is credited with its time on integers.
            on_strings = min(time_pyfim(case, strings, [method])[0], rust).seconds
            ours = [
                (time_ours(case, baskets), peer),
                (time_ours(case, baskets, decode=True), peer),
                (time_ours(case, strings), on_strings),
                (time_ours(case, baskets, threads=1), peer),
            ]
            ratios[work_of(case)].append([theirs / timing.seconds for timing, theirs in ours])
            print_row(
                name,
                case["min_count"],
                case.get("kind") or f"rules at {case['min_confidence']}",
                *(pyfim, rust, time_mlxtend(case, baskets, cap) if cap else "not run"),
                *(f"{timing} ({theirs / timing.seconds:.1f}x)" for timing, theirs in ours),
                *(f"{timing.megabytes:.0f}" for timing in (ours[0][0], pyfim)),
            )
    summarise(ratios)


def summarise(ratios):
    print_heading("Speed-up: worst case, geometric mean", "Work", "Target", "Met", *VARIANTS)
    for work, target in TARGETS.items():
        if columns := list(zip(*ratios[work], strict=True)):
            pairs = [(min(column), geometric_mean(column)) for column in columns]
            met = pairs[0][0] >= target[0] and pairs[0][1] >= target[1]
            cells = ["{:.1f}x, {:.1f}x".format(*pair) for pair in (target, *pairs)]
            print_row(work, cells[0], "yes" if met else "**no**", *cells[1:])


def output(folder, cases, cap):
    ways = ("dict or list", "to_frame", "CSV", "JSON")
    print_heading("Large results, in ms", "Data", "Count", "Work", "Results", *ways)
    large = (case for case in cases if (case.get("rules") or sum(case["by_size"])) >= 100_000)
    for name, group in by_data(large):
        baskets = load(folder, name, str)
        for case in group:
            print_row(name, case["min_count"], work_of(case), *time_output(case, baskets))


def time_output(case, baskets):
    found = mine(baskets, case["min_count"], kind=case.get("kind", "all"))
    result = found.rules(case["min_confidence"]) if "rules" in case else found
    with tempfile.TemporaryDirectory() as scratch:
        ways = [
            # A copy has not sorted its rules yet.
            lambda: list(replace(result)) if "rules" in case else result.to_dict(),
            lambda: replace(result).to_frame(),
            lambda: save(replace(result), Path(scratch, "result.csv")),
            lambda: save(replace(result), Path(scratch, "result.json")),
        ]
        return [f"{len(result):,}", *(timed(way, lambda _: True) for way in ways)]


def growth(folder, cases, cap):
    print_heading(
        "Ten times the baskets", "Data", "Count", "ms", "Tenfold", "Growth", "MB", "Tenfold"
    )
    for name, group in by_data(case for case in cases if case.get("kind") == "all"):
        baskets = load(folder, name)
        more = [[item + 0 for item in basket] for _ in range(10) for basket in baskets]
        for case in group:
            larger = case | {key: 10 * case[key] for key in ("min_count", "count_sum")}
            once, tenfold = time_ours(case, baskets), time_ours(larger, more)
            factor = f"{tenfold.seconds / once.seconds:.1f}x"
            sizes = (f"{timing.megabytes:.0f}" for timing in (once, tenfold))
            print_row(name, case["min_count"], once, tenfold, factor, *sizes)


def start(folder, cases, cap):
    print_heading("From starting Python to a first result", "Start", "Seconds", "Target", "MB")
    status = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    mining = "from basketlab import mine; mine([['a', 'b']], 1).rules()"
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": scratch}

        def clock():
            return sum(os.times()[2:4]) if CLOCK is time.process_time else CLOCK()

        def run(code):
            began = clock()
            command = [sys.executable, "-c", f"{code}; {status}"]
            cache = {"NUMBA_CACHE_DIR": scratch}
            done = subprocess.run(command, env=environment | cache, capture_output=True, check=True)
            return round(clock() - began, 2), int(done.stdout) // 1024

        run("import basketlab.mining.warm_up, numba; numba.njit(lambda: 0)()")  # for the bytecode
        for label, target, code in [
            ("first use", 15, mining),
            ("later", 1.5, mining),
            ("Python alone", "", "pass"),
        ]:
            seconds, megabytes = run(code)
            print_row(label, seconds, target, megabytes)


def main():
    parts = {part.__name__: part for part in (speed, output, growth, start)}
    shared = Path(os.environ.get("BASKETLAB_DATA", Path(__file__).parents[2] / "shared" / "data"))
    parser = argparse.ArgumentParser(
        description=__doc__,
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("folder", type=Path, nargs="?", default=shared / "mining")
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument(
        "--only", nargs="+", default=[], help="data sets, kinds, rules, low, moderate"
    )
    parser.add_argument(
        "--cap", type=float, default=1.0, help="seconds for mlxtend; 0 leaves it out"
    )
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    options = parser.parse_args()
    if not (options.folder / "expected.json").exists():
        parser.error(f"{options.folder} has no expected.json.")
    cases = json.loads((options.folder / "expected.json").read_bytes())
    # Words of one sort are alternatives: `--only chess retail closed` is four cases.
    for sort, default in (("data", None), ("kind", "rules"), ("band", None)):
        if words := {case.get(sort, default) for case in cases} & set(options.only):
            cases = [case for case in cases if case.get(sort, default) in words]
    warnings.simplefilter("ignore")
    mine([["warm", "up"]], 1)
    for name in options.parts:
        parts[name](options.folder, cases, options.cap)


if __name__ == "__main__":
    main()
