"""Marking as a fair examiner does: each part earns its own share, and a slip is charged once."""
