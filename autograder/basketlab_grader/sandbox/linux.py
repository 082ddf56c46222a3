"""Confinement on Linux, with no privileges: Landlock for files, seccomp for everything else."""

import ctypes
import errno
import os
import struct
from collections.abc import Callable
from itertools import filterfalse
from pathlib import Path

from basketlab_grader.sandbox.reach import listable, readable
from basketlab_grader.sandbox.setting import Setting

# What computing in Python takes. There is no call here to make a socket or a process, to send a
# signal, to change a limit, or to change a file's owner, mode or times, which Landlock leaves open.
_SYSTEM_CALLS = """
    read write readv writev pread64 pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    ftruncate fsync fdatasync poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait
    epoll_pwait mmap munmap mremap mprotect madvise mbind brk futex set_robust_list rseq
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack pause alarm setitimer
    getpid getppid gettid getuid geteuid getgid getegid uname sysinfo times getrusage getrlimit
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time getrandom getcpu
    sched_yield sched_getaffinity restart_syscall exit exit_group
"""
_CLONE_THREAD = 0x10000
_PR_SET_NO_NEW_PRIVS, _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 38, 22, 2


def restrict_files(setting: Setting) -> None:
    """From now on this process and its children read only the installation and the scratch."""
    from py_landlock import AccessFs, Landlock

    # Not strict, since kernels differ in what they offer. The probe shows whether it is enough.
    rules = Landlock(strict=False)
    paths = readable(setting.libraries)
    rules.add_path_rule(*filterfalse(Path.is_dir, paths), access=AccessFs.READ_FILE)
    rules.allow_read(*filter(Path.is_dir, paths))
    rules.add_path_rule(*listable(), access=AccessFs.READ_DIR)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.allow_read_write(setting.scratch).apply()


def system_call_filter() -> Callable[[], None]:
    """Compile the filter once, and return what each child calls to put itself under it."""
    program = ctypes.create_string_buffer(code := _compiled_filter())
    prctl = ctypes.CDLL(None, use_errno=True).prctl

    def load() -> None:
        header = struct.pack("HP", len(code) // 8, ctypes.addressof(program))
        prctl(_PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        if prctl(_PR_SET_SECCOMP, ctypes.c_ulong(_SECCOMP_MODE_FILTER), header):
            raise OSError(f"seccomp: {os.strerror(ctypes.get_errno())}")

    return load


def _compiled_filter() -> bytes:
    import fcntl
    import termios

    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg, SyscallFilter

    rules = SyscallFilter(ERRNO(errno.EPERM))
    for call in _SYSTEM_CALLS.split():
        rules.add_rule(ALLOW, call)
    # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
    writing = (os.O_WRONLY, os.O_RDWR)
    for mode in (os.O_RDONLY, *writing, *(mode | os.O_TRUNC for mode in writing)):
        for call, flags in (("open", 1), ("openat", 2)):
            rules.add_rule(ALLOW, call, Arg(flags, MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, mode))
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        rules.add_rule(ALLOW, "fcntl", Arg(1, EQ, command))
    for command in (termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, command))
    rules.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))  # reading its own limits
    # Threads are allowed. The flags of clone3 cannot be filtered, so the C library must fall back.
    rules.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    rules.add_rule(ERRNO(errno.ENOSYS), "clone3")
    outlet, inlet = os.pipe()  # the library writes only to a file, and the filter is about 1 kB
    with os.fdopen(inlet, "wb") as file:
        rules.export_bpf(file)
    with os.fdopen(outlet, "rb") as stream:
        return stream.read()
