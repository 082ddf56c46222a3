"""Gets every kernel ready at once, so that no later call stalls to compile one."""

from functools import cache

from basketlab.mining import arguments, encoding, engine
from basketlab.mining.ahead import wait_for_compiler


@cache
def warm_up() -> None:
    """Mine a tiny data set in each way. With no threads, Ctrl-C can stop the compiler too."""
    wait_for_compiler()
    data = encoding.encode([["a", "b"]])
    request = arguments.Request(threads=0)
    engine.search(data, 1, request, sparse=True)
    engine.search(data, 1, request, sparse=False).rules()
