"""A simulated class, for the demonstration, the benchmark and the tests."""

from basketlab_grader.simulation.students import Simulated, hand_in, notebook_with, simulated_class

__all__ = ["Simulated", "hand_in", "notebook_with", "simulated_class"]
