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
    baskets = [{"a", "b"}, {"a", "c"}, {"a"}, {"b"}, {"c"}, {"b"}, {"c"}]
    baskets += [{"b"}, {"c"}, {"c"}]
    return baskets, ["a", "c", "b"]


def branching_baskets() -> list[set[Item]]:
    """Baskets in which the conditional tree of z branches, at a minimum count of 2."""
    return [{"a", "z"}, {"a", "z"}, {"b", "z"}, {"b", "z"}] + [{"a", "b"}] * 3


def same_maximal() -> tuple[list[set[Item]], list[set[Item]]]:
    """Two data sets that agree on their maximal itemsets, but not on every count."""
    return [{"a", "b"}, {"a", "b"}, {"a"}], [{"a", "b"}, {"a", "b"}, {"b"}]
