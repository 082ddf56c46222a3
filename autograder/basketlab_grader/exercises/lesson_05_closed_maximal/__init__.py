"""Lesson 5: closed and maximal itemsets."""

from basketlab_grader.exercises.lesson_05_closed_maximal import condensing, recovering

EXERCISES = [
    condensing.MAXIMAL_ITEMSETS,
    recovering.FREQUENT_FROM_MAXIMAL,
    recovering.SAME_MAXIMAL,
    condensing.CLOSURE,
    condensing.CLOSED_ITEMSETS,
    recovering.COUNT_FROM_CLOSED,
]
