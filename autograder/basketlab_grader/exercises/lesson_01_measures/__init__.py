"""Lesson 1: support, confidence and lift."""

from basketlab_grader.exercises.lesson_01_measures import counting, rules, threshold

EXERCISES = [
    counting.TO_BASKETS,
    counting.SUPPORT_COUNT,
    counting.SUPPORT,
    threshold.MIN_COUNT_FOR,
    rules.CONFIDENCE,
    rules.LIFT,
    rules.MISLEADING_BASKETS,
]
