"""An instructor's course folder: its files, its settings and its exercises."""

from basketlab_grader.course.creation import create_course
from basketlab_grader.course.folder import Course, here

__all__ = ["Course", "create_course", "here"]
