"""How large a result may grow."""

from contextlib import suppress
from pathlib import Path

import psutil

from basketlab.errors import BasketlabError

# A container, as on JupyterHub, may be allowed far less than the machine has.
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
ALWAYS_FITS = 1 << 24  # asking the system takes longer than a search this small


class TooLarge(BasketlabError):
    """The result would not fit in memory."""


def free_bytes() -> int:
    free = psutil.virtual_memory().available
    for path in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # no such file, or it says "max"
            limit = int(Path(path).read_text(encoding="utf-8"))
            free = min(free, limit - psutil.Process().memory_info().rss)
    return free


def require(n_bytes: float, what: str, advice: str, share: float = 0.8) -> None:
    """Refuse to take more than a share of the free memory."""
    if n_bytes > ALWAYS_FITS and n_bytes > share * free_bytes():
        raise TooLarge(f"{what} would not fit in memory. {advice}")
