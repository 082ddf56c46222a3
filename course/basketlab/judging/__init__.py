"""The one judge. `check` and the grader both call an answer, then judge what came back."""
