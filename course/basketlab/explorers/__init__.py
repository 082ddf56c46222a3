"""Explorers: step through each algorithm, first on the worked example and then with your code."""

from basketlab.explorers.apriori import explore_apriori
from basketlab.explorers.closed import explore_closed
from basketlab.explorers.fp_growth import explore_fp_growth
from basketlab.explorers.fp_tree import explore_fp_tree
from basketlab.explorers.measures import explore_measures
from basketlab.explorers.prediction import predict
from basketlab.explorers.racing import race
from basketlab.explorers.rules import explore_rules
from basketlab.explorers.stills import growth_of_tree, show_conditional_tree, show_tree
from basketlab.explorers.yours import with_yours

__all__ = [
    "explore_apriori",
    "explore_closed",
    "explore_fp_growth",
    "explore_fp_tree",
    "explore_measures",
    "explore_rules",
    "growth_of_tree",
    "predict",
    "race",
    "show_conditional_tree",
    "show_tree",
    "with_yours",
]
