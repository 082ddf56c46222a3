"""What a result looks like when it is printed."""

SHOWN = 10


def preview(title: str, heading: str, lines: list[str], total: int) -> str:
    """The first few lines of a result, and the way to the rest."""
    rest = [f"... and {total - len(lines):,} more: see .to_frame()"] if total > len(lines) else []
    return "\n".join([title, heading, *lines, *rest]) if lines else title
