"""What the miner prints: progress, and the start of a result."""

import sys
from time import monotonic

SHOWN = 10
QUIET_SECONDS = 2.0


class Progress:
    """One line that rewrites itself, in a terminal or a notebook. Short runs print nothing."""

    def __init__(self) -> None:
        self.began = monotonic()
        self.line = ""

    def show(self, state: str) -> None:
        seconds = monotonic() - self.began
        line = f"Mining for {seconds:.0f} s: {state}."
        if seconds >= QUIET_SECONDS and line != self.line:
            self.line = line
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def end(self) -> None:
        if self.line:
            print(file=sys.stderr)


def preview(title: str, heading: str, lines: list[str], total: int) -> str:
    """The first few lines of a result, and the way to the rest."""
    rest = [f"... and {total - len(lines):,} more: see .to_frame()"] if total > len(lines) else []
    return "\n".join([title, heading, *lines, *rest]) if lines else title
