"""The judge in a live notebook: `check`, `summary`, `hint` and `solution`."""
