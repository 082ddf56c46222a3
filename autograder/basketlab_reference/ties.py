"""Lesson 7: one answer to the exercise that asks for an example. Many others are right too."""

from basketlab import Item


def tie_that_matters() -> list[set[Item]]:
    """Baskets on which two valid orders give FP-trees of different sizes, at minimum count 2."""
    return [{"a", "b", "c"}, {"a", "b"}, {"a"}, {"c"}]
