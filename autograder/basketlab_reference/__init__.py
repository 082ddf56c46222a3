"""The model answers: plain Python that reads like the textbook, with a module for each topic."""

from basketlab_reference.condensed import (
    closed_itemsets,
    closure,
    count_from_closed,
    frequent_from_maximal,
    maximal_itemsets,
)
from basketlab_reference.examples import (
    branching_baskets,
    misleading_baskets,
    prunable_level,
    same_maximal,
    smaller_tree,
)
from basketlab_reference.fp_tree import (
    build_tree,
    header_table,
    insert,
    nodes_of,
    sort_basket,
    tree_baskets,
)
from basketlab_reference.levelwise import (
    apriori,
    association_rules,
    count_candidates,
    frequent_items,
    join,
    prune,
)
from basketlab_reference.measures import (
    confidence,
    lift,
    min_count_for,
    support,
    support_count,
    to_baskets,
)
from basketlab_reference.pattern_growth import (
    conditional_tree,
    fp_growth,
    mine_tree,
    pattern_base,
    prefix_path,
)

__all__ = [
    "apriori",
    "association_rules",
    "branching_baskets",
    "build_tree",
    "closed_itemsets",
    "closure",
    "conditional_tree",
    "confidence",
    "count_candidates",
    "count_from_closed",
    "fp_growth",
    "frequent_from_maximal",
    "frequent_items",
    "header_table",
    "insert",
    "join",
    "lift",
    "maximal_itemsets",
    "min_count_for",
    "mine_tree",
    "misleading_baskets",
    "nodes_of",
    "pattern_base",
    "prefix_path",
    "prunable_level",
    "prune",
    "same_maximal",
    "smaller_tree",
    "sort_basket",
    "support",
    "support_count",
    "to_baskets",
    "tree_baskets",
]
