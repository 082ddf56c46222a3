"""Lesson 3: the FP-tree."""

from basketlab_grader.exercises.lesson_03_fp_tree import building, inserting, ordering, reading

EXERCISES = [
    ordering.HEADER_TABLE,
    ordering.SORT_BASKET,
    inserting.INSERT,
    building.BUILD_TREE,
    reading.NODES_OF,
    reading.TREE_BASKETS,
    building.SMALLER_TREE,
]
