"""Lesson 6: the whole job, from order lines to recommendations."""

from basketlab_grader.exercises.lesson_06_real_baskets import (
    chance,
    held_out,
    libraries,
    orders,
    recommending,
    redundancy,
)

EXERCISES = [
    orders.GROUP_ORDERS,
    libraries.COUNTS_FROM_SUPPORTS,
    libraries.DISAGREEMENTS,
    redundancy.DROP_REDUNDANT,
    chance.FRAGILE_BASKETS,
    held_out.RETEST,
    recommending.RECOMMEND,
]
