"""Suites kept on disk, since drawing the cases and trying each known mistake takes seconds."""

import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import basketlab
import basketlab_grader
import basketlab_reference
from basketlab.errors import BasketlabError
from basketlab.judging.suite import Suite
from basketlab_grader.exercises import Exercise


def cached_suites(
    exercises: Iterable[Exercise],
    assignment: str,
    seed: str,
    folder: Path,
    made_from: Iterable[Path] = (),
) -> list[Suite]:
    """A suite for each exercise, made again if basketlab or a file in `made_from` has changed."""
    sources = _installed_code() + _digest(made_from)
    suites = []
    for exercise in exercises:
        slot = sha256(f"{seed} {assignment}".encode()).hexdigest()[:8]
        path, key = folder / f"{exercise.name}-{slot}.json", f"{sources} {exercise.points:g}"
        suite = _stored(path, key)
        if suite is None:
            suite = _made(exercise, assignment, seed)
            _store(path, key, suite)
        suites.append(suite)
    return suites


def _made(exercise: Exercise, assignment: str, seed: str) -> Suite:
    from basketlab_grader.exercises.recording import suite_of

    try:
        return suite_of(exercise, assignment, seed)
    except BasketlabError:
        raise
    except Exception as error:  # an instructor's own definition may raise anything
        cause = f"{type(error).__name__}: {error}"
        raise BasketlabError(f"The cases of {exercise.name} cannot be made: {cause}.") from error


def _stored(path: Path, key: str) -> Suite | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        entry = json.loads(path.read_bytes())
        if entry["key"] == key:
            return Suite.from_json(entry["suite"])
    return None


def _store(path: Path, key: str, suite: Suite) -> None:
    # The expected results are as secret as the seed.
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_text(json.dumps({"key": key, "suite": suite.to_json()}), encoding="utf-8")
    draft.replace(path)


@cache
def _installed_code() -> str:
    packages = (basketlab, basketlab_reference, basketlab_grader)
    files = (file for package in packages for file in Path(package.__path__[0]).rglob("*.py"))
    return f"{sys.version_info[:2]} {_digest(files)}"


def _digest(files: Iterable[Path]) -> str:
    return sha256(b"\0".join(file.read_bytes() for file in sorted(files))).hexdigest()
