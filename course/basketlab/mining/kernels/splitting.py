"""The search for sparse baskets.

This is FP-growth's idea on flat arrays: to find the itemsets that end in an item, make a smaller
table from the baskets that hold it. Each such table is denser than the last, and once it is dense
enough the search goes on with bitsets.
"""

import numpy as np

from basketlab.mining.kernels.bitsets import search_bits
from basketlab.mining.kernels.compiling import Array, helper, kernel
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
def gather(rows: Rows, wanted: Array, limit: int, into: Rows, tally: Array) -> int:
    """Copy the items below `limit` from the wanted rows, which are sorted, and count them."""
    into.starts[0] = end = 0
    for place in range(len(wanted)):
        for item in row_of(rows, wanted[place]):
            if item >= limit:
                break
            into.items[np.uint64(end)] = item
            end += 1
            tally[item] += 1
        into.starts[place + 1] = end
    return end


@helper
def sift(
    search: Search,
    table: Table,
    branch: int,
    tally: Array,
    n_free: int,
    names: Array,
    counts: Array,
) -> tuple[int, int, int]:
    """Sort the counted items into free, frequent and dropped, and turn `tally` into new numbers.

    Returns how many are free, candidates and frequent; none frequent means that nothing is below.
    """
    n_candidates = n_frequent = 0
    for item in range(len(tally)):
        count = tally[item]
        tally[item] = DROPPED
        if count < search.min_count or item == branch:
            continue
        if count < table.counts[branch]:
            names[n_frequent], counts[n_frequent] = table.names[item], count
            tally[item] = n_frequent
            n_frequent += 1
            n_candidates += item < branch
        elif item < branch:
            search.free[n_free] = table.names[item]
            n_free += 1
        else:
            return -1, 0, 0
    return n_free, n_candidates, n_frequent


@kernel
def search_rows(search: Search, whole: Table, whole_holders: Rows, branches: Array) -> None:
    """Record the itemsets in the given branches. `whole_holders` lists each item's baskets."""
    scratch = Rows(
        np.empty(len(whole.rows.starts), np.int64), np.empty(len(whole.rows.items), np.uint32)
    )
    tallies, every = np.empty(len(whole.names), np.uint32), np.empty(len(whole.names), np.int64)
    for item in range(len(every)):
        every[item] = item
    # Still to do: a table, its items' baskets, the branches left, and the chosen and free items.
    stack = [(whole, whole_holders, branches, 1, 0)]
    while len(stack) and not must_end(search):
        table, holders, left, n_chosen, n_free = stack.pop()
        if len(left) > 1:
            stack.append((table, holders, left[1:], n_chosen, n_free))
        branch = left[0]
        search.chosen[n_chosen - 1] = table.names[branch]

        limit = len(table.names) if search.kind != ALL else branch * (n_chosen < search.max_size)
        tally = tallies[:limit]
        for item in range(limit):
            tally[item] = 0
        wanted = row_of(holders, branch)
        end = gather(table.rows, wanted, limit, scratch, tally)
        names, counts = np.empty(limit, np.uint32), np.empty(limit, np.uint32)
        n_free, n_candidates, n_frequent = sift(search, table, branch, tally, n_free, names, counts)
        if n_free < 0:
            continue  # an excluded item is in all the baskets, so nothing here is closed
        if search.kind != MAXIMAL or not n_frequent:
            write(search, np.int64(table.counts[branch]), n_chosen, n_free)
        if not n_candidates or size_of(search, n_chosen, n_free) >= search.max_size:
            continue

        rows = renumber(Rows(scratch.starts[: len(wanted) + 1], scratch.items[:end]), tally)
        smaller = Table(rows, names[:n_frequent], counts[:n_frequent], n_candidates)
        below = every[:n_candidates]
        if is_sparse(rows, n_frequent):
            stack.append((smaller, transpose(rows, n_frequent), below, n_chosen + 1, n_free))
        else:
            search_bits(search, smaller, as_bits(rows, n_frequent), below, n_chosen, n_free)
