"""The exercise that asks for baskets on which a tie changes the tree's size."""

import pytest

from basketlab.byhand.tie_example import TieThatMatters


@pytest.mark.parametrize(
    ("baskets", "objection"),
    [
        (["abc", "ab", "a", "c"], ""),
        ([[1, 2, 3], [1, 3], [1], [1], [2, 9]], ""),
        (["ab", "ab"], "each of the 2 valid orders gives a tree of 2 nodes."),
        (["ab", "ab", "a"], "no two frequent items have the same count"),
        (["ab"], "The frequent items are none."),
        ([], "The frequent items are none."),
    ],
)
def test_the_example_is_judged_by_its_property(baskets, objection):
    judge = TieThatMatters()
    verdict = judge.compare((), None, judge.read(list(map(set, baskets))))
    assert verdict.share == (0 if objection else 1)
    assert objection in verdict.headline
