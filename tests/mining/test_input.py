"""What `mine` takes as baskets and as arguments, and what it refuses."""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow
import pytest
from mlxtend.preprocessing import TransactionEncoder

from basketlab import mine
from basketlab.datasets import breakfast
from basketlab.errors import BasketlabError
from basketlab_reference.levelwise import apriori

LISTS = [sorted(basket) for basket in breakfast] + [[]]


def one_hot(sparse=False):
    encoder = TransactionEncoder().fit(LISTS)
    frame = pd.DataFrame(encoder.transform(LISTS), columns=encoder.columns_)
    return frame.astype(pd.SparseDtype(bool, False)) if sparse else frame


FORMS = {
    "tuples": lambda: tuple(map(tuple, LISTS)),
    "sets": lambda: list(map(set, LISTS)),
    "repeats": lambda: [basket * 2 for basket in LISTS],
    "generators": lambda: (iter(basket) for basket in LISTS),
    "arrays": lambda: list(map(np.array, LISTS)),
    "series": lambda: pd.Series(LISTS),
    "by id": lambda: dict(enumerate(LISTS)),
    "quantities": lambda: [Counter(basket, none=0) for basket in LISTS],
    "one-hot": one_hot,
    "sparse one-hot": lambda: one_hot(sparse=True),
    **{
        f"one-hot {dtype}": lambda dtype=dtype: one_hot().astype(dtype)
        for dtype in ("int8", "float64", "boolean", "object")
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_result(form):
    found = mine(FORMS[form](), 2)
    assert found.to_dict() == apriori(breakfast, 2)
    assert found.n_baskets == len(LISTS)


def test_the_columns_of_a_boolean_array_are_numbered():
    found = mine(np.array([[True, False, True], [False, False, True]]), 1)
    assert found.to_dict() == {frozenset({0}): 1, frozenset({2}): 2, frozenset({0, 2}): 1}


@pytest.mark.parametrize(
    "items",
    [
        [5, 1000, -1, -2, 2**60, 2**61 + 5, 2**70, 1000.0, 5],
        [7, "7", "007", "NA", "nan", "None", "", "é", ("a", 1), 2.5, np.int64(7)],
        [300, 300.0, 2**70, "300", 300, 2**70],
        [n << 15 for n in range(500)] + [str(n) for n in range(70_000)],
    ],
)
def test_items_are_equal_when_python_says_so(items):
    copies = [eval(repr(item)) for item in items[:600]]  # equal, but mostly other objects
    baskets = [[item] for item in items + copies]
    expected = {frozenset({item}): n for item, n in Counter(items + copies).items()}
    assert mine(baskets, 1).to_dict() == expected


@pytest.mark.parametrize("container", [list, tuple, set, frozenset])
@pytest.mark.parametrize("last", [[], [["unhashable"]]])
def test_no_reference_is_leaked_or_lost(container, last):
    item = object()
    baskets = [container([1000, item, "x"]), container([item]), [item, *last]]
    before = [sys.getrefcount(each) for each in (item, baskets, *baskets)]
    for _ in range(5):
        try:
            mine(baskets, 4)
        except BasketlabError:
            assert last
    assert [sys.getrefcount(each) for each in (item, baskets, *baskets)] == before


@pytest.mark.parametrize("inner", [False, True])
def test_baskets_that_change_meanwhile_do_not_crash_python(inner):
    class Meddler:
        def __hash__(self):
            (baskets[0] if inner else baskets).clear()
            return 1

    baskets = [[Meddler(), "a", "b"], ["c"]]
    with pytest.raises(BasketlabError):
        mine(baskets, 1)


@pytest.mark.parametrize(
    ("baskets", "message"),
    [
        (["tea,jam", "tea"], "Basket 1 is the string 'tea,jam'"),
        ([["tea"], "jam"], "Basket 2 is the string 'jam'"),
        (pd.Series(["tea jam"]), "Basket 1 is the string"),
        ("orders.csv", "read_baskets"),
        (Path("orders.csv"), "read_baskets"),
        (None, "not NoneType"),
        (pyarrow.table({"order": [1], "item": ["a"]}), "to_pandas"),
        ([1, 2], "Basket 1 is 1"),
        ([["tea"], [["jam"]]], "Basket 2 holds something that cannot be an item"),
        ([["tea", None]], "missing value"),
        ([["tea", float("nan")]], "missing value"),
        ([["tea", pd.NA]], "missing value"),
        ([[True, False], [True, True]], "one-hot rows"),
        (np.array([[0, 1, 1], [1, 0, 1]]), "one-hot rows"),
        (pd.DataFrame({"order": [1, 2], "item": ["a", "b"]}), "column 'order' holds 2"),
        (pd.DataFrame({"tea": [1, np.nan]}), "column 'tea' holds nan"),
        (pd.DataFrame({"tea": pd.array([True, None])}), "column 'tea' holds <NA>"),
        (pd.DataFrame({"items": [["a"], ["b"]]}), "column 'items' holds"),
        (pd.DataFrame([[True, False]], columns=["a", "a"]), "two columns named 'a'"),
    ],
)
def test_what_is_not_baskets_is_refused(baskets, message):
    with pytest.raises(BasketlabError, match=message):
        mine(baskets, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "Say what is frequent"),
        ({"min_count": 2, "min_support": 0.5}, "not both"),
        ({"min_support": 10}, "For a number of baskets use min_count"),
        ({"min_support": -0.1}, "min_support must be a fraction"),
        ({"min_support": "0.1"}, "min_support must be a number"),
        ({"min_count": 0.05}, "write min_support=0.05"),
        *[({"min_count": bad}, "whole number") for bad in (0, 2.5, "2", True, np.nan, np.inf)],
        ({"min_count": 2, "kind": "max"}, "kind must be"),
        ({"min_count": 2, "max_size": 0}, "max_size must be"),
        ({"min_count": 2, "threads": 0}, "threads must be"),
        ({"top_k": -1}, "top_k must be"),
        ({"top_k": 3, "kind": "maximal"}, "depends on min_count"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(BasketlabError, match=message):
        mine(breakfast, **arguments)
