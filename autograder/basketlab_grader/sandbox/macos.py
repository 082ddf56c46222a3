"""Confinement on macOS, through `sandbox-exec`. It has not yet been run on a Mac."""

import json
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import basketlab
from basketlab_grader.sandbox.reach import listable, readable
from basketlab_grader.sandbox.setting import Setting

_PROFILE = """(version 1)
(deny default)
(allow file-read-metadata)
(allow sysctl-read (sysctl-name-prefix "hw." "machdep." "kern.os" "kern.version" "kern.hostname"))
(allow process-exec {python})
(allow file-read* file-map-executable {readable})
(allow file-read-data {listed})
(allow file-read* file-write* {scratch} (literal "/dev/null"))
"""
_SYSTEM = ("/System/Library", "/System/Cryptexes", "/System/Volumes/Preboot/Cryptexes")
_HOMEBREW = ("/opt/homebrew/Cellar", "/usr/local/Cellar")


@cache
def wrapper(setting: Setting) -> list[str]:
    """What goes before the command that starts a child."""
    return ["/usr/bin/sandbox-exec", "-p", profile(setting)]


def profile(setting: Setting) -> str:
    """The same reach as on Linux, and also the child's own code, which it has yet to import."""
    student, sandbox = Path(basketlab.__file__).parent, Path(__file__).parent
    prefix = Path(sys.base_prefix)
    python = [prefix / "bin", prefix / "Resources", prefix / "Python", Path(sys.executable)]
    code = [sandbox, sandbox.parent / "__init__.py", student / "__init__.py", student / "answers"]
    code += [
        student / "judging" / f"{name}.py" for name in ("__init__", "calling", "plain", "suite")
    ]
    shared = [file for root in _HOMEBREW for file in Path(root).glob("*/*/lib/*.dylib")]
    folders = [sandbox.parent, student, student / "judging", Path("/")]
    return _PROFILE.format(
        python=_paths("subpath", python),
        readable=_paths(
            "subpath", [*readable(setting.libraries), *map(Path, _SYSTEM), *shared, *python, *code]
        ),
        listed=_paths("literal", [*folders, *listable(), sandbox.parents[1], student.parent]),
        scratch=_paths("subpath", [Path(setting.scratch)]),
    )


def _paths(kind: str, paths: Iterable[Path]) -> str:
    quoted = (json.dumps(str(path.resolve()), ensure_ascii=False) for path in paths)
    return " ".join(f"({kind} {path})" for path in quoted)
