"""Measuring one run of the learner's miner: its time, candidates, scans and nodes."""

import io
from collections import Counter
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager, redirect_stdout
from inspect import unwrap
from time import perf_counter
from typing import Any, NamedTuple

from basketlab.explorers.yours import guarded
from basketlab.structures import Itemset, Node

Miner = Callable[[list[Itemset], int], Any]

REPEAT_BELOW = 0.03  # seconds: a run this short is timed three times, and the best counts


class Run(NamedTuple):
    milliseconds: float
    candidates: int
    scans: int
    nodes: int
    itemsets: int


def measure(name: str, miner: Miner, baskets: list[Itemset], min_count: int, cap: float) -> Run:
    """Counting slows a run down, so the time comes from a run of its own."""

    def timed() -> float:
        start = perf_counter()
        miner(list(baskets), min_count)
        return perf_counter() - start

    tally: Counter[str] = Counter()
    with redirect_stdout(io.StringIO()):
        seconds = guarded(timed, name, cap)
        if seconds < REPEAT_BELOW:
            seconds = min(seconds, *(guarded(timed, name, cap) for _ in range(2)))
        with _counting_nodes(tally), _counting_candidates(miner, tally):
            watched = _Watched(baskets, tally)
            found = guarded(lambda: len(dict(miner(watched, min_count) or {})), name, 2 * cap)
    return Run(seconds * 1000, tally["candidates"], tally["scans"], tally["nodes"], found)


class _Watched(list[Itemset]):
    """Baskets that count how often they are gone through."""

    def __init__(self, baskets: list[Itemset], tally: Counter[str]) -> None:
        super().__init__(baskets)
        self.tally = tally

    def __iter__(self) -> Iterator[Itemset]:
        self.tally["scans"] += 1
        return super().__iter__()


@contextmanager
def _counting_nodes(tally: Counter[str]) -> Iterator[None]:
    original = Node.__init__

    def counting(node: Node, *arguments: Any, **named: Any) -> None:
        original(node, *arguments, **named)
        tally["nodes"] += node.item is not None

    Node.__init__ = counting  # type: ignore[method-assign,assignment]
    try:
        yield
    finally:
        Node.__init__ = original  # type: ignore[method-assign]


@contextmanager
def _counting_candidates(miner: Miner, tally: Counter[str]) -> Iterator[None]:
    """Candidates are whatever the miner hands to its own `count_candidates`."""
    home = getattr(unwrap(miner), "__globals__", {})  # it may be carried over, or decorated
    original = home.get("count_candidates")
    if original is None:
        yield
        return

    def counting(candidates: Any, *arguments: Any, **named: Any) -> Any:
        candidates = candidates if isinstance(candidates, Sized) else list(candidates)
        tally["candidates"] += len(candidates)
        return original(candidates, *arguments, **named)

    home["count_candidates"] = counting
    try:
        yield
    finally:
        home["count_candidates"] = original
