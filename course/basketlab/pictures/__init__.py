"""Pictures of baskets, trees, itemsets and rules, in one visual language."""

from basketlab.pictures.difference import tree_difference
from basketlab.pictures.drawing import draw, picture_of
from basketlab.pictures.picture import Picture, side_by_side
from basketlab.pictures.rules import rules_graph
from basketlab.pictures.scatter import rules_scatter
from basketlab.pictures.trees import tree_picture

__all__ = [
    "Picture",
    "draw",
    "picture_of",
    "rules_graph",
    "rules_scatter",
    "side_by_side",
    "tree_difference",
    "tree_picture",
]
