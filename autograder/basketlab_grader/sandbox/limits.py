"""The limits on one child. The CPU time for each case belongs to the exercise."""

import sys

SETUP_SECONDS = 10  # of CPU time, for all the statements that an answer depends on
WAITING_SECONDS = 5  # asleep, in one case: waiting for a lock, say
MEMORY = 512 * 10**6  # bytes, beyond what Python and the libraries take
SCRATCH_BYTES = 20 * 10**6
SCRATCH_FILES = 1_000
RESULT_BYTES = 20 * 10**6  # all the results of one exercise together
RECURSION = 3_000  # as in a Jupyter kernel


def impose(cpu_seconds: float, memory_in_use: int) -> None:
    """Set the kernel's own limits on this process. They hold even if its supervisor is gone."""
    if sys.platform == "win32":
        return
    import resource

    limits = {
        resource.RLIMIT_CPU: int(cpu_seconds) + 1,
        resource.RLIMIT_FSIZE: SCRATCH_BYTES,
        resource.RLIMIT_NOFILE: 128,
        resource.RLIMIT_CORE: 0,
    }
    if memory_in_use:
        limits[resource.RLIMIT_AS] = memory_in_use + MEMORY
    for kind, wanted in limits.items():
        ceiling = resource.getrlimit(kind)[1]
        value = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(kind, (value, value))
