"""A place to run requests in, one after another, each in a new child with an empty scratch."""

import marshal
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from basketlab_grader.sandbox.launch import Forker, Spawner, Unready, launcher
from basketlab_grader.sandbox.setting import Setting
from basketlab_grader.sandbox.supervision import Halted, Supervisor

_SECONDS_TO_START = 120
_SLOW_TO_IMPORT = ("numpy", "pandas")
_ALSO = {
    "numpy": ("numpy.random",),
    "mlxtend": ("mlxtend.frequent_patterns", "mlxtend.preprocessing"),
}


class Sandbox:
    """With `user`, children run under that account, which takes root."""

    def __init__(self, confined: bool, user: str | None = None) -> None:
        self.confined, self.user = confined, user
        self.home = Path(tempfile.mkdtemp(prefix="basketlab-")).resolve()
        self.scratch = self.home / "scratch"
        self.scratch.mkdir(mode=0o700)
        self.launchers: dict[Setting, Forker | Spawner] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for each in self.launchers.values():
            each.close()
        _remove(self.home)

    @contextmanager
    def child(
        self, request: dict[str, Any], modules: Collection[str] = (), libraries: Sequence[str] = ()
    ) -> Iterator[Supervisor]:
        """A confined child at work on the request, which imports `modules`. Raises Unready."""
        supervisor = Supervisor(
            self._launcher(modules, libraries).start(marshal.dumps(request)), self.scratch
        )
        try:
            _await_confinement(supervisor)
            yield supervisor
        finally:
            supervisor.end()
            self._empty_scratch()

    def _launcher(self, modules: Collection[str], libraries: Sequence[str]) -> Forker | Spawner:
        used = {module.partition(".")[0] for module in modules}
        slow = [name for name in (*_SLOW_TO_IMPORT, *libraries) if name.partition(".")[0] in used]
        preload = tuple(module for name in slow for module in (name, *_ALSO.get(name, ())))
        setting = Setting(str(self.scratch), self.confined, self.user, preload, tuple(libraries))
        if setting not in self.launchers:
            if self.confined and sys.platform not in ("linux", "darwin"):
                raise Unready("this system has no way to confine a process")
            if self.user:
                self.home.chmod(0o711)
                shutil.chown(self.scratch, self.user)
            self.launchers[setting] = launcher(setting)
        return self.launchers[setting]

    def _empty_scratch(self) -> None:
        """Move things out of reach first: a folder can be made hard to delete, but not to move."""
        if left := list(self.scratch.iterdir()):
            rubbish = Path(tempfile.mkdtemp(dir=self.home))
            for path in left:
                if path.is_dir() and not path.is_symlink():
                    path.chmod(0o700)
                path.rename(rubbish / path.name)
            _remove(rubbish)


def _await_confinement(supervisor: Supervisor) -> None:
    supervisor.allow(_SECONDS_TO_START)
    try:
        greeting = supervisor.message()
    except Halted as halt:
        raise Unready(f"a child {halt} as it started") from halt
    if greeting != ["ready"]:
        raise Unready(greeting[-1])


def _remove(folder: Path) -> None:
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
