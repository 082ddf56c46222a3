"""Lesson 2: Apriori and association rules."""

from basketlab_grader.exercises.lesson_02_apriori import candidates, counting, levels, rules

EXERCISES = [
    counting.FREQUENT_ITEMS,
    candidates.JOIN,
    candidates.PRUNE,
    candidates.PRUNABLE_LEVEL,
    counting.COUNT_CANDIDATES,
    levels.APRIORI,
    rules.ASSOCIATION_RULES,
]
