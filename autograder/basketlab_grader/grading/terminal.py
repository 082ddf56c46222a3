"""Output to a terminal that may hold students' words."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import click
from rich.console import Console

T = TypeVar("T")


def plain_console() -> Console:
    """One that takes students' words as text, and leaves the wrapping of lines to the terminal."""
    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def printable(text: str) -> str:
    """Without the control characters by which a student's text could command a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def say(line: str) -> None:
    click.echo(printable(line))


def warn(line: str) -> None:
    click.echo(printable(line), err=True)


def listed(title: str, lines: Sequence[str]) -> None:
    """The lines under their title, or nothing if there are none."""
    if lines:
        say(f"{title}:")
        for line in lines:
            say(f"  {line}")


def with_progress(things: Iterable[T], total: int, label: str) -> Iterator[T]:
    """The things, under a progress bar if there is a terminal to show it in."""
    if not sys.stderr.isatty():
        yield from things
        return
    with click.progressbar(things, total, label=label, show_pos=True, file=sys.stderr) as bar:
        yield from bar
