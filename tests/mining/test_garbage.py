"""Pausing the garbage collector leaves it as it was found."""

import gc
import weakref

import pytest

from basketlab.garbage import MANY, collector_paused


@pytest.mark.parametrize("was_on", [True, False])
def test_the_collector_is_left_as_it_was(was_on):
    gc.enable() if was_on else gc.disable()
    try:
        with pytest.raises(ZeroDivisionError), collector_paused():
            assert not gc.isenabled()
            raise ZeroDivisionError
        assert gc.isenabled() == was_on
    finally:
        gc.enable()


def test_garbage_among_many_new_objects_is_still_freed():
    class Loop:
        def __init__(self):
            self.me = self

    with collector_paused():
        loops = [weakref.ref(Loop()) for _ in range(MANY)]
    gc.collect()
    assert not any(loop() for loop in loops)
