"""From submitted notebooks to marks in nbgrader's gradebook and a feedback page for each student.

`run.grade` is the way in. nbgrader's own commands reach it through `nbgrader_route`.
"""
