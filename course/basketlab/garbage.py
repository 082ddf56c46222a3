"""Making very many sets at once."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

MANY = 20_000  # new objects


@contextmanager
def collector_paused() -> Iterator[None]:
    """The garbage collector would walk the new sets again and again, and find nothing to free."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            if gc.get_count()[0] > MANY:
                # This moves them to the oldest generation at once. Each step there is another walk.
                gc.freeze()
                gc.unfreeze()
            gc.enable()
