"""Items become numbers.

Python takes some 40 ns to look an item up in a dict, which is longer than most searches take for
each item. So this kernel walks the baskets itself, through the functions of Python's stable C
interface, and remembers the answers to recent look-ups. An object is known here by its address.
"""

import numpy as np
from numba import types

from basketlab.mining.kernels.compiling import Array, helper, locked_kernel

_object = types.intp
iterate = types.ExternalFunction("PyObject_GetIter", _object(_object))
next_of = types.ExternalFunction("PyIter_Next", _object(_object))  # 0 at the end
type_of = types.ExternalFunction("PyObject_Type", _object(_object))
look_up = types.ExternalFunction("PyObject_GetItem", _object(_object, _object))  # 0 on an error
value_of = types.ExternalFunction("PyLong_AsSsize_t", types.intp(_object))  # -1 on an error
release = types.ExternalFunction("Py_DecRef", types.void(_object))  # ignores 0
clear_error = types.ExternalFunction("PyErr_Clear", types.void())

KEY, NUMBER, OBJECT = 0, 1, 2  # the columns of the memo
UNHASHABLE = -1


@helper
def key_of(item: int, int_type: int) -> int:
    """What the memo knows an item by: odd for an integer's value, even for an address."""
    kind = type_of(item)
    release(kind)
    if kind == int_type:
        value: int = value_of(item)
        if 0 <= value < 1 << 60:
            return 2 * value + 1
        clear_error()
    return item


@helper
def remember(item: int, key: int, numbers: int, entry: Array) -> None:
    """Ask the dict for an item's number. The memo keeps the item, so its address is not reused."""
    release(entry[OBJECT])
    entry[KEY], entry[OBJECT] = key, item
    number = look_up(numbers, item)
    entry[NUMBER] = value_of(number) if number else UNHASHABLE
    release(number)
    clear_error()


@locked_kernel
def number_items(
    baskets: int, numbers: int, int_type: int, memo: Array, starts: Array, items: Array, seen: Array
) -> int:
    """Write the baskets to `starts` and `items`, and return how many could be read.

    `numbers` is a dict that gives a new item the next number. For each number, `seen` gets the
    count and the last basket that held it, so that a repeat in one basket counts once.
    """
    done, end, failed = 0, 0, False
    rest = iterate(baskets)
    while not failed and done + 1 < len(starts):
        basket = next_of(rest)
        contents = iterate(basket)
        while not failed:
            item = next_of(contents)
            if not item:
                break
            key = key_of(item, int_type)
            entry = memo[np.uint64((key >> 1 ^ key >> 17) & len(memo) - 1)]
            if entry[KEY] == key:
                release(item)
            else:
                remember(item, key, numbers, entry)
            number = np.uint64(entry[NUMBER])
            failed = number >= np.uint64(len(seen)) or end == len(items)
            if not failed and seen[number, 1] != done + 1:
                seen[number, 0] += 1
                seen[number, 1] = done + 1
                items[end] = number
                end += 1
        release(contents)
        release(basket)
        starts[done + 1] = end
        done += not failed
    release(rest)
    for slot in range(len(memo)):
        release(memo[slot, OBJECT])
    clear_error()
    return done
