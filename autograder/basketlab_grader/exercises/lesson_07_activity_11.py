"""Activity 11 on the table that comes with the course. `activity` makes it on any other."""

from basketlab_grader.activity.definitions import NINE, exercises_on

EXERCISES = list(exercises_on(NINE))
