"""Where recorded cases and released model answers are kept.

A file of cases beside the notebook overrides those in this package.
"""

import json
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from basketlab.errors import BasketlabError
from basketlab.judging.suite import Suite

CHECKS_FILE = "basketlab-checks.json"
SOLUTIONS_FILE = "basketlab-solutions.json"
RECORDED = Path(__file__).parent.parent / "recorded"


class Solution(NamedTuple):
    source: str
    reasoning: str


def suite_named(name: object) -> Suite:
    """The suite of an exercise, given as its name or its function."""
    name = getattr(name, "__name__", name)
    for suite in _all_suites():
        if suite.name == name:
            return suite
    near = get_close_matches(str(name), [suite.name for suite in _all_suites()], 1)
    guess = f' Did you mean "{near[0]}"?' if near else ""
    raise BasketlabError(f'There is no exercise called "{name}".{guess}')


def suites_of(assignment: str) -> list[Suite]:
    """A lesson's suites, in the notebook's order."""
    for path in _files():
        if suites := [suite for suite in _read(path) if suite.assignment == assignment]:
            return suites
    raise BasketlabError(f'There is no lesson called "{assignment}".')


def released_solution(name: str, folder: Path) -> Solution | None:
    """An exercise's model answer, if it has been released into the folder."""
    path = folder / SOLUTIONS_FILE
    if not path.is_file():
        return None
    try:
        entry = json.loads(path.read_bytes()).get(name)
        return Solution(entry["source"], entry.get("reasoning", "")) if entry else None
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise _damaged(path) from error


def _files() -> list[Path]:
    return [*Path.cwd().glob(CHECKS_FILE), *sorted(RECORDED.glob("*.json"))]


def _all_suites() -> Iterator[Suite]:
    for path in _files():
        yield from _read(path)


def _read(path: Path) -> list[Suite]:
    return _parsed(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=16)
def _parsed(path: Path, version: int) -> list[Suite]:
    try:
        return [Suite.from_json(data) for data in json.loads(path.read_bytes())]
    except (ValueError, TypeError, KeyError) as error:
        raise _damaged(path) from error


def _damaged(path: Path) -> BasketlabError:
    return BasketlabError(f"{path} is damaged. Replace it with a fresh copy.")
