"""Lesson 4: FP-Growth."""

from basketlab_grader.exercises.lesson_04_fp_growth import bases, conditional, growth

EXERCISES = [
    bases.PREFIX_PATH,
    bases.PATTERN_BASE,
    conditional.CONDITIONAL_TREE,
    conditional.BRANCHING_BASKETS,
    growth.MINE_TREE,
    growth.FP_GROWTH,
]
