"""Baskets as flat arrays, and the operations on them."""

from typing import NamedTuple

import numpy as np

from basketlab.mining.kernels.compiling import Array, inlined, kernel

DROPPED = 0xFFFFFFFF  # the new number of an item that is left out


class Rows(NamedTuple):
    """Lists of numbers, end to end. Row r is `items[starts[r] : starts[r + 1]]`."""

    starts: Array  # int64
    items: Array  # uint32


class Table(NamedTuple):
    """The baskets that hold some itemset, cut down to the items that are frequent with it.

    Items are numbered from 0, commonest first. The search adds to an item only those before it,
    so it meets each itemset once. Items from `n_candidates` on are never added: they belong to
    other branches, and are kept to tell whether an itemset is closed or maximal.
    """

    rows: Rows
    names: Array  # each item's number in the whole data set
    counts: Array
    n_candidates: int


@inlined
def row_of(rows: Rows, row: int) -> Array:
    return rows.items[rows.starts[row] : rows.starts[row + 1]]


@kernel
def renumber(rows: Rows, new_number: Array) -> Rows:
    """The same rows under new numbers, without the dropped items and rows that hold no pair."""
    starts, items = np.empty(len(rows.starts), np.int64), np.empty(len(rows.items) + 1, np.uint32)
    starts[0] = n_rows = end = 0
    for row in range(len(rows.starts) - 1):
        for at in range(rows.starts[row], rows.starts[row + 1]):
            # Always write, and step on only to keep: an `if` here would be mispredicted often.
            number = new_number[rows.items[np.uint64(at)]]
            items[np.uint64(end)] = number
            end += number != DROPPED
        starts[n_rows + 1] = end
        n_rows += end - starts[n_rows] >= 2
        end = starts[n_rows]
    return Rows(starts[: n_rows + 1], items[:end])


@kernel
def transpose(rows: Rows, n_items: int) -> Rows:
    """For each item, the rows that hold it, in rising order. Done twice, it sorts every row."""
    starts, holders = np.empty(n_items + 2, np.int64), np.empty(len(rows.items), np.uint32)
    for item in range(n_items + 2):
        starts[item] = 0
    ends = starts[1:]  # where each item's list has got to
    for item in rows.items:
        starts[item + 2] += 1
    for item in range(n_items):
        ends[item + 1] += ends[item]
    for row in range(len(rows.starts) - 1):
        for item in row_of(rows, row):
            holders[np.uint64(ends[item])] = row
            ends[item] += 1
    return Rows(starts[:-1], holders)


@kernel
def as_bits(rows: Rows, n_items: int) -> Array:
    """For each item, a bitset of the rows that hold it, 64 rows to a word."""
    n_rows = len(rows.starts) - 1
    columns = np.zeros((n_items, (n_rows + 63) // 64), np.uint64)
    for row in range(n_rows):
        bit = np.uint64(1) << np.uint64(row & 63)
        for item in row_of(rows, row):
            columns[item, np.uint64(row >> 6)] |= bit
    return columns


@kernel
def is_sparse(rows: Rows, n_items: int) -> bool:
    """Whether counting the pairs in each row is cheaper than intersecting all pairs of bitsets."""
    pairs_in_rows = 0.0
    for row in range(len(rows.starts) - 1):
        pairs_in_rows += (rows.starts[row + 1] - rows.starts[row]) ** 2
    # Costs are in the time that one word of a bitset takes. The weights come from the benchmark,
    # whose results change little when one is halved.
    splitting = 8 * pairs_in_rows + 1000 * n_items
    return splitting < float(n_items) * n_items * (len(rows.starts) / 64 + 16)
