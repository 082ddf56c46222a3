"""One answer to each exercise that asks for an example. Many others are right too."""

from basketlab import Item


def misleading_baskets() -> list[set[Item]]:
    """Baskets in which tea → jam has a confidence of 0.75 or more and a lift below 1."""
    return [{"tea", "jam"}, {"tea", "jam"}, {"tea", "jam"}, {"tea"}, {"jam"}]


def prunable_level() -> list[set[Item]]:
    """A level whose join has a candidate that prune removes, and one that it keeps."""
    return [{"a", "b"}, {"a", "c"}, {"b", "c"}, {"b", "d"}]


def smaller_tree() -> tuple[list[set[Item]], list[Item]]:
    """Baskets, and an item order that gives a smaller tree than falling count does."""
    return [{"a"}, {"a"}, {"a", "b", "c"}, {"b", "c"}], ["b", "c", "a"]


def branching_baskets() -> list[set[Item]]:
    """Baskets in which the conditional tree of z branches, at a minimum count of 2."""
    return [{"a", "z"}, {"a", "z"}, {"b", "z"}, {"b", "z"}] + [{"a", "b"}] * 3


def same_maximal() -> tuple[list[set[Item]], list[set[Item]]]:
    """Two data sets whose maximal itemsets and their counts agree, though other counts differ."""
    return [{"a", "b"}, {"a", "b"}, {"a"}], [{"a", "b"}, {"a", "b"}, {"b"}]


def tie_that_matters() -> list[set[Item]]:
    """Baskets on which two valid orders give FP-trees of different sizes, at minimum count 2."""
    return [{"a", "b", "c"}, {"a", "b"}, {"a"}, {"c"}]
