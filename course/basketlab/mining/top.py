"""The k most frequent itemsets, found by trying thresholds."""

from dataclasses import replace

import numpy as np

from basketlab.mining.arguments import Request
from basketlab.mining.encoding import Encoded
from basketlab.mining.engine import search
from basketlab.mining.itemsets import Itemsets
from basketlab.mining.running import Enough

SURPLUS = 100_000  # sorting this many spare itemsets is quicker than trying another threshold


def most_frequent(k: int, data: Encoded, least: int, request: Request) -> Itemsets:
    """The first k itemsets by falling count. Of equals, the smaller come first."""
    if request.kind == "maximal":  # another threshold would change what is maximal
        return search(data, least, request).first(k)
    best = _at_least(k, data, least, request).first(k)
    return replace(best, min_count=int(best.counts[-1]) if len(best) else least, request=request)


def _at_least(k: int, data: Encoded, least: int, request: Request) -> Itemsets:
    """A result that holds the first k, and not very many more."""
    # Fewer than k itemsets reach `high`. None below `low` is needed.
    low, high = least, max(least, int(data.counts.max(initial=0))) + 1
    while high - low > 1:
        # Come down from above until there are too many, since low thresholds are the slow ones.
        middle = (low + high) // 2 if low > least else max(high // 3, low + 1)
        try:
            found = search(data, middle, request, most=2 * k + SURPLUS)
        except Enough:
            low = middle
            continue
        if len(found) >= k:
            return found
        high = middle
    return _with_smallest_ties(data, low, request, k)


def _with_smallest_ties(data: Encoded, count: int, request: Request, k: int) -> Itemsets:
    """The k-th itemset has this count, but so may billions: one long basket is enough for that."""
    try:
        return search(data, count, request, most=2 * k + SURPLUS)
    except Enough:
        above = search(data, count + 1, request)
    size = 0
    while True:
        size += 1
        small = search(data, count, replace(request, max_size=size))
        ties = small.take(np.flatnonzero(small.counts == count))
        if len(above) + len(ties) >= k:
            return ties.after(above)
