"""Finding the answers in a saved notebook, and running them with only what they may use."""
