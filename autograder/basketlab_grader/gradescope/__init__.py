"""Gradescope: `packing` writes its `autograder.zip`, and `entry` is what runs there."""
