"""How a search notes what it finds, and how the notes become itemsets.

If every basket that holds an itemset also holds some item, that item is *free*: adding it changes
no count (the literature says "perfect extension"). So the search never branches on it. It writes
one record, `count, n_chosen, n_free, chosen..., free...`, which stands for the chosen items
with each subset of the free ones. With ten free items, one record is 1,024 itemsets.
"""

from typing import NamedTuple

import numpy as np

from basketlab.mining.kernels.compiling import Array, helper, kernel, signed
from basketlab.mining.kernels.tables import Rows

ALL, CLOSED, MAXIMAL = 0, 1, 2  # in the order of `arguments.KINDS`
HEADER = 3  # the numbers of a record that come before its items


class Search(NamedTuple):
    """What one thread looks for, where it has got to, and where it writes."""

    min_count: int
    max_size: int
    kind: int
    chosen: Array  # the items that lead to the current itemset
    free: Array  # the free items met on the way
    out: Array
    used: Array  # one number: how much of `out` is written
    full: Array  # one flag: a record did not fit
    stop: Array  # one flag: another thread asks this one to give up


@helper
def must_end(search: Search) -> bool:
    return bool(search.full[0] or search.stop[0])


@helper
def size_of(search: Search, n_chosen: int, n_free: int) -> int:
    """The size that `max_size` limits. A closed or maximal itemset has all of its free items."""
    return n_chosen if search.kind == ALL else n_chosen + n_free


@helper
def write(search: Search, count: int, n_chosen: int, n_free: int) -> None:
    size = size_of(search, n_chosen, n_free)
    record = search.out[search.used[0] :]
    if len(record) < HEADER + n_chosen + n_free:
        search.full[0] = True
    elif size <= search.max_size:
        record[0], record[1], record[2] = count, size, n_chosen + n_free - size
        for place in range(n_chosen):
            record[HEADER + place] = search.chosen[place]
        for place in range(n_free):
            record[HEADER + n_chosen + place] = search.free[place]
        search.used[0] += HEADER + n_chosen + n_free


@kernel
def measure(records: Array, max_size: int) -> tuple[float, float]:
    """How many itemsets the records stand for, and how many items those have in all."""
    n_itemsets = n_items = 0.0  # floats, as a record may stand for more than 2**64 itemsets
    at = 0
    while at < len(records):
        n_chosen, n_free = signed(records[at + 1]), signed(records[at + 2])
        ways = 1.0  # to take `extra` of the free items
        for extra in range(min(n_free, max_size - n_chosen) + 1):
            n_itemsets += ways
            n_items += ways * (n_chosen + extra)
            ways = ways * (n_free - extra) / (extra + 1)
        at += HEADER + n_chosen + n_free
    return n_itemsets, n_items


@kernel
def expand(records: Array, max_size: int, into: Rows, counts: Array, row: int, end: int) -> None:
    """Write out every itemset of the records, from row `row` and item `end` of the result."""
    taken = np.empty(64, np.int64)  # which free items are in; 2**64 subsets would never get here
    at = 0
    while at < len(records):
        n_chosen, n_free = signed(records[at + 1]), signed(records[at + 2])
        items = records[at + HEADER :]
        extra, following = 0, n_chosen
        while True:
            target = into.items[end:]
            for place in range(n_chosen):
                target[place] = items[place]
            for place in range(extra):
                target[n_chosen + place] = items[taken[place]]
            end += n_chosen + extra
            counts[row], into.starts[row + 1] = records[at], end
            row += 1
            # On to the next subset: take one more item if possible, else swap the last one taken.
            while extra and (following == n_chosen + n_free or n_chosen + extra == max_size):
                extra -= 1
                following = taken[extra] + 1
            if following == n_chosen + n_free or n_chosen == max_size:
                break
            taken[extra] = following
            extra, following = extra + 1, following + 1
        at += HEADER + n_chosen + n_free
