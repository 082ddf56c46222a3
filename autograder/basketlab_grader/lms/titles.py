"""An assignment's name, as people write it in a file's name or a column's title."""

import re
from functools import cache


@cache
def title_pattern(name: str) -> re.Pattern[str]:
    """For `closed_maximal` it finds `Closed and Maximal` too, and only as whole words."""
    words = r"(?:[\W_]|and)*".join(re.findall(r"[^\W_]+", name)) or "(?!)"
    return re.compile(rf"(?<![^\W_]){words}(?![^\W_])", re.IGNORECASE)
