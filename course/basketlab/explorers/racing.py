"""The race: the learner's own Apriori against their own FP-Growth, as the threshold falls."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from time import monotonic

from basketlab.errors import BasketlabError
from basketlab.explorers.screen import grading, show, show_controls, widgets
from basketlab.explorers.stopwatch import Miner, Run, measure
from basketlab.explorers.yours import TooSlow, function_named
from basketlab.notation import counted
from basketlab.pictures.charts import panels_chart
from basketlab.pictures.scene import Scene
from basketlab.structures import Item, Itemset

NAMES = {"apriori": "Apriori", "fp_growth": "FP-Growth"}
MEASURES = {
    "milliseconds": "time in ms",
    "candidates": "candidates",
    "scans": "scans",
    "nodes": "nodes made",
}

MANY_CANDIDATES = 50  # more than there could be levels

Results = dict[str, dict[int, Run]]


@dataclass(frozen=True)
class Track:
    title: str
    baskets: list[Itemset]
    min_counts: Sequence[int]


def tracks() -> list[Track]:
    """Simulated baskets: some that suit FP-Growth, and some that suit Apriori."""
    chance = Random(0).random
    habits = [range(0, 11), range(3, 14), range(6, 16)]
    alike = [frozenset(x for x in habits[n % 3] if chance() < 0.97) for n in range(600)]
    unrelated = [frozenset(x for x in range(20) if chance() < 0.45 + x / 200) for _ in range(1000)]
    return [
        Track("Long baskets, much alike", alike, [450, 400, 300, 200, 180, 170]),
        Track("Baskets of unrelated items", unrelated, [530, 510, 490, 470, 440, 400]),
    ]


def race(
    baskets: Iterable[Iterable[Item]] | None = None,
    min_counts: Iterable[int] | None = None,
    *,
    seconds: float = 30,
) -> None:
    """Run your `apriori` and `fp_growth` on two simulated data sets, or on baskets of your own.

    The race takes about `seconds` at most. A function that is too slow drops out.
    """
    if baskets is None and min_counts is not None:
        raise BasketlabError("min_counts is for baskets of your own: race(baskets, min_counts).")
    if grading():
        return
    course = tracks() if baskets is None else [_own_track(baskets, min_counts)]
    bar = widgets().IntProgress(description="Racing")
    try:
        miners = {name: function_named(name) for name in NAMES}
        bar.max = len(miners) * sum(len(track.min_counts) for track in course)
        show_controls(bar)

        def advance() -> None:
            bar.value += 1

        for track in course:
            show(race_scene(track, run_track(track, miners, seconds / len(course), advance)))
    except BasketlabError as error:
        show(Scene("", str(error)))
    finally:
        bar.layout.display = "none"


def _own_track(baskets: Iterable[Iterable[Item]], min_counts: Iterable[int] | None) -> Track:
    own = list(map(frozenset, baskets))
    usual = (max(len(own) >> halvings, 1) for halvings in range(1, 7))
    falling = sorted(set(usual if min_counts is None else min_counts), reverse=True)
    if not own or not falling or falling[-1] < 1:
        raise BasketlabError("A race needs some baskets, and minimum counts of 1 or more.")
    return Track("Your baskets", own, falling)


def run_track(
    track: Track, miners: Mapping[str, Miner], seconds: float, advance: Callable[[], None]
) -> Results:
    """Each miner has an equal share of the time, and stops at the first run that overruns it."""
    results: Results = {name: {} for name in miners}
    for name, miner in miners.items():
        end, running = monotonic() + seconds / len(miners), True
        for min_count in track.min_counts:
            cap = (end - monotonic()) / 3  # one run to time, and a slower one to count
            try:
                if running and cap > 0:
                    results[name][min_count] = measure(name, miner, track.baskets, min_count, cap)
            except TooSlow:
                running = False
            advance()
    return results


def race_scene(track: Track, results: Results) -> Scene:
    panels = {
        title: {
            NAMES[name]: {float(n): float(getattr(run, field)) for n, run in runs.items()}
            for name, runs in results.items()
        }
        for field, title in MEASURES.items()
    }
    heading = f"{track.title} ({counted(len(track.baskets), 'basket')})."
    parts = [panels_chart(panels, track.min_counts)] if any(results.values()) else []
    return Scene(heading, " ".join(_remarks(track, results)), parts)


def _remarks(track: Track, results: Results) -> Iterable[str]:
    levelwise, growth = results["apriori"], results["fp_growth"]
    both = sorted(levelwise.keys() & growth.keys())
    if differing := [n for n in both if levelwise[n].itemsets != growth[n].itemsets]:
        n = differing[-1]
        yield (
            f"At a minimum count of {n} your apriori finds {levelwise[n].itemsets:,} itemsets "
            f"and your fp_growth {growth[n].itemsets:,}, so one is wrong: check them both."
        )
    elif both:
        times = {name: runs[both[0]].milliseconds for name, runs in results.items()}
        winner, loser = sorted(times, key=times.__getitem__)
        found, ratio = growth[both[0]].itemsets, times[loser] / max(times[winner], 1e-6)
        yield (
            f"At a minimum count of {both[0]} both find {counted(found, 'itemset')}, "
            f"and your {NAMES[winner]} is {ratio:.1f} times as fast."
        )
    for name, runs in results.items():
        if missed := [n for n in track.min_counts if n not in runs]:
            yield f"Your {NAMES[name]} ran out of time at a minimum count of {missed[0]}."
    runs_seen = levelwise.values()
    if any(run.itemsets > 1 for run in runs_seen) and not any(run.candidates for run in runs_seen):
        yield "Your apriori never called count_candidates, so no candidates were seen."
    if any(run.scans > run.candidates > MANY_CANDIDATES for run in runs_seen):
        yield (
            "Your count_candidates scans the baskets once for each candidate. With the loop over "
            "the baskets on the outside, one scan for each level would do."
        )
