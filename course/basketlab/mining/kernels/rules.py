"""Association rules from the itemsets.

A rule needs the counts of its two sides, which are itemsets of the same result. To find them
quickly, each item gets a random 64-bit key, and an itemset's key is the XOR of its items' keys.
Moving an item from one side of a rule to the other is then one XOR on each side.

The look-up is exact. Every subset of a frequent itemset is in the index, and `fill_index` makes
sure that no two itemsets share a key, so the itemset found under a key is the one that was meant.
"""

from typing import NamedTuple

import numpy as np

from basketlab.mining.kernels.compiling import Array, helper, lean_kernel, signed
from basketlab.mining.kernels.tables import Rows, row_of

EMPTY = -1


class Index(NamedTuple):
    """A hash table from an itemset's key to its row."""

    item_keys: Array
    keys: Array  # of each itemset
    slots: Array  # rows, or EMPTY; the length is a power of two


class Wanted(NamedTuple):
    """Which rules to keep."""

    min_confidence: float
    min_lift: float
    n_baskets: int
    movable: Array  # for each item, whether it may be in the consequent
    least_moved: int  # the size of the smallest consequent


@helper
def slot_of(index: Index, key: np.uint64) -> int:
    """The slot that holds the key, or the empty one where it belongs."""
    slot = signed(key) & len(index.slots) - 1
    while index.slots[slot] != EMPTY and index.keys[index.slots[slot]] != key:
        slot = slot + 1 & len(index.slots) - 1
    return slot


@lean_kernel
def fill_index(itemsets: Rows, index: Index) -> bool:
    """Enter every itemset. Returns False if two have the same key."""
    for row in range(len(index.keys)):
        key = np.uint64(0)
        for item in row_of(itemsets, row):
            key ^= index.item_keys[item]
        slot = slot_of(index, key)
        if index.slots[slot] != EMPTY:
            return False
        index.keys[row], index.slots[slot] = key, row
    return True


@lean_kernel
def find_rules(
    itemsets: Rows,
    counts: Array,
    index: Index,
    wanted: Wanted,
    rows: Array,
    out: Array,
    stop: Array,
    moved: Array,  # room for the places of the items that are in the consequent
) -> tuple[int, bool]:
    """Write the rules of the given itemsets as three rows each: itemset, antecedent, consequent.

    Returns how much of `out` is used, and whether all the rules fitted.
    """
    used = 0
    for row in rows:
        items, count = row_of(itemsets, row), float(counts[row])
        right, n_moved, place = np.uint64(0), 0, 0
        while (n_moved or place < len(items)) and not stop[0]:
            if place == len(items) or n_moved == len(items) - 1:
                if not n_moved:
                    break  # one item makes no rule
                n_moved -= 1
                place = moved[n_moved]
                right ^= index.item_keys[items[place]]
            elif wanted.movable[items[place]]:
                key = right ^ index.item_keys[items[place]]
                antecedent = index.slots[slot_of(index, index.keys[row] ^ key)]
                # Moving more items can only lower the confidence, so a failure ends this branch.
                # Each measure is one division of whole numbers, so a tie stays a tie.
                if count / counts[antecedent] >= wanted.min_confidence:
                    right, moved[n_moved] = key, place
                    n_moved += 1
                    consequent = index.slots[slot_of(index, right)]
                    lift = (
                        count * wanted.n_baskets / (float(counts[antecedent]) * counts[consequent])
                    )
                    if lift >= wanted.min_lift and n_moved >= wanted.least_moved:
                        if used + 3 > len(out):
                            return used, False
                        out[used], out[used + 1], out[used + 2] = row, antecedent, consequent
                        used += 3
            place += 1
    return used, True
