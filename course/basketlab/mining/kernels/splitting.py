"""The search for sparse baskets.

This is FP-growth's idea on flat arrays: to find the itemsets that end in an item, make a smaller
table from the baskets that hold it. Each such table is denser than the last, and once it is dense
enough the search goes on with bitsets.
"""

import numpy as np

from basketlab.mining.kernels.bitsets import search_bits
from basketlab.mining.kernels.compiling import Array, helper, kernel, signed
from basketlab.mining.kernels.instructions import prefetch
from basketlab.mining.kernels.records import ALL, MAXIMAL, Search, must_end, size_of, write
from basketlab.mining.kernels.tables import (
    DROPPED,
    Rows,
    Table,
    as_bits,
    is_sparse,
    renumber,
    row_of,
    transpose,
)


@helper
def gather(rows: Rows, wanted: Array, limit: int, into: Rows) -> int:
    """Copy the items below `limit` from the wanted rows, which are sorted. Returns how many."""
    into.starts[0] = end = 0
    for place in range(len(wanted)):
        if place + 16 < len(wanted):  # the rows lie far apart, so ask for them ahead of time
            prefetch(rows.starts, wanted[place + 16])
            prefetch(rows.items, rows.starts[wanted[place + 8]])
        for item in row_of(rows, wanted[place]):
            if item >= limit:
                break
            into.items[np.uint64(end)] = item
            end += 1
        into.starts[place + 1] = end
    return end


@helper
def tally_up(items: Array, min_count: int, tally: Array, frequent: Array) -> int:
    """Count the items, list the frequent ones in rising order, and return how many those are."""
    for item in items:
        tally[item] = 0  # to clear the whole tally would be slow where items are many
    n_frequent = 0
    for item in items:
        tally[item] += 1
        if tally[item] == min_count:
            frequent[n_frequent] = item
            n_frequent += 1
    gap = n_frequent
    while gap > 1:  # Shell's sort, since NumPy's takes Numba seconds to compile
        gap = gap // 3 + 1
        for place in range(gap, n_frequent):
            item = frequent[place]
            while place >= gap and frequent[place - gap] > item:
                frequent[place] = frequent[place - gap]
                place -= gap
            frequent[place] = item
    return n_frequent


@helper
def sift(
    search: Search, table: Table, branch: int, tally: Array, frequent: Array, n_free: int
) -> tuple[int, int, int]:
    """Move the free items out of `frequent`. Returns how many are free, candidates and kept.

    The first is -1 if an excluded item is in all the baskets: then nothing here is closed.
    """
    n_candidates = n_kept = 0
    for item in frequent:
        if tally[item] < table.counts[branch] and item != branch:
            frequent[n_kept] = item
            n_kept += 1
            n_candidates += item < branch
        elif item < branch:
            search.free[n_free] = table.names[item]
            n_free += 1
        elif item > branch:
            return -1, 0, 0
    return n_free, n_candidates, n_kept


@kernel
def cut_down(
    base: Rows, names: Array, tally: Array, kept: Array, n_candidates: int, new_number: Array
) -> Table:
    """A table of the kept items alone. `new_number` is all DROPPED before and after."""
    new_names, counts = np.empty(len(kept), np.uint32), np.empty(len(kept), np.uint32)
    for number in range(len(kept)):
        item = kept[number]
        new_number[item], new_names[number], counts[number] = number, names[item], tally[item]
    rows = renumber(base, new_number)
    for item in kept:
        new_number[item] = DROPPED
    return Table(rows, new_names, counts, n_candidates)


@kernel
def search_rows(search: Search, whole: Table, whole_holders: Rows, branches: Array) -> None:
    """Record the itemsets in the given branches. `whole_holders` lists each item's baskets."""
    starts, items = (
        np.empty(len(whole.rows.starts), np.int64),
        np.empty(len(whole.rows.items), np.uint32),
    )
    n_items = len(whole.names)
    tally, frequent = np.empty(n_items, np.uint32), np.empty(n_items, np.uint32)
    new_number, every = np.empty(n_items, np.uint32), np.empty(n_items, np.int64)
    for item in range(n_items):
        new_number[item], every[item] = DROPPED, item

    # Still to do: a table, its items' baskets, the branches left, and the chosen and free items.
    stack = [(whole, whole_holders, branches, 1, 0)]
    while len(stack) and not must_end(search):
        table, holders, left, n_chosen, n_free = stack.pop()
        if len(left) > 1:
            stack.append((table, holders, left[1:], n_chosen, n_free))
        branch, wanted = left[0], row_of(holders, left[0])
        search.chosen[n_chosen - 1] = table.names[branch]

        # Only closed and maximal itemsets need the excluded items, which follow the branch's own.
        limit = n_items if search.kind != ALL else branch if n_chosen < search.max_size else 0
        end = gather(table.rows, wanted, limit, Rows(starts, items))
        base = Rows(starts[: len(wanted) + 1], items[:end])
        n_kept = tally_up(base.items, search.min_count, tally, frequent)
        n_free, n_candidates, n_kept = sift(search, table, branch, tally, frequent[:n_kept], n_free)
        if n_free >= 0 and (search.kind != MAXIMAL or not n_kept):
            write(search, signed(table.counts[branch]), n_chosen, n_free)
        if not n_candidates or size_of(search, n_chosen, n_free) >= search.max_size:
            continue

        smaller = cut_down(base, table.names, tally, frequent[:n_kept], n_candidates, new_number)
        rows, below = smaller.rows, every[:n_candidates]
        if is_sparse(rows, n_kept):
            stack.append((smaller, transpose(rows, n_kept), below, n_chosen + 1, n_free))
        else:
            search_bits(search, smaller, as_bits(rows, n_kept), below, n_chosen, n_free)
