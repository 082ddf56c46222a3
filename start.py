"""`python start.py [ARGS]` installs basketlab into .venv if need be, and runs `basketlab ARGS`.

With no arguments it opens lesson 1. `python start.py test` runs lint, types and tests.
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
CHECKS = ["ruff check", "ruff format --check", "mypy", "lint-imports", "pytest -n 2"]


def run(*command: object, cwd: "Path | None" = None) -> None:
    """Run a command with the environment's programs first on the PATH, and stop if it fails."""
    path = os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", "")])
    code = subprocess.call(list(map(str, command)), cwd=cwd, env={**os.environ, "PATH": path})
    if code:
        sys.exit(code)


def install(extras: str) -> None:
    """Install, unless that has been done in this place for this pyproject.toml."""
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed{extras}"
    if not (stamp.exists() and stamp.read_bytes() == wanted and any(SCRIPTS.glob("python*"))):
        print("Installing basketlab into .venv. This takes a few minutes, once.", flush=True)
        run(sys.executable, "-m", "venv", VENV)
        run(
            SCRIPTS / "python",
            "-m",
            "pip",
            "install",
            "-q",
            "--prefer-binary",
            "-e",
            f".{extras}",
            cwd=ROOT,
        )
        stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"basketlab needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program that we run
    if arguments == ["test"]:
        install("[dev]")
        for program, *options in map(str.split, CHECKS):
            run(SCRIPTS / program, *options, cwd=ROOT)
    else:
        install("")
        if not shutil.which("basketlab"):
            print("Where a message says `basketlab`, type `python start.py`.", file=sys.stderr)
        run(SCRIPTS / "python", "-P", "-m", "basketlab_grader", *(arguments or ["learn"]))


if __name__ == "__main__":
    main(sys.argv[1:])
