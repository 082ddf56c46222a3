"""Where student code runs: one confined child process for each try at an exercise.

The child imports this package. So nothing here may import the exercises or the reference.
"""
