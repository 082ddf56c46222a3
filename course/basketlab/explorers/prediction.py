"""Predict, then look: an ungraded question, with a reason for every choice."""

import re
from functools import partial
from html import unescape
from string import ascii_uppercase
from zlib import crc32

from basketlab.errors import BasketlabError
from basketlab.explorers.controls import button, row
from basketlab.explorers.screen import Screen, grading, show
from basketlab.judging.report import prose_html
from basketlab.pictures.theme import BLUE, GREEN, GREY, ORANGE
from basketlab.questions import QUESTIONS, Question


class _Card:
    """A block of a question's text, in which `code` and **bold** are as in Markdown."""

    def __init__(self, markup: str, colour: str = BLUE) -> None:
        self.markup, self.colour = markup, colour

    def _repr_html_(self) -> str:
        style = f"border-left:4px solid {self.colour};padding:0.3em 0.8em;max-width:58em"
        return f'<div class="basketlab-question" style="{style}">{self.markup}</div>'

    def __repr__(self) -> str:
        return unescape(re.sub(r"<[^>]+>", "", self.markup.replace("<div", "\n<div")))


def _marked_up(text: str) -> str:
    return re.sub(r"\*\*(\S[^*]*)\*\*", r"<b>\1</b>", prose_html(text))


def lettered(question: Question) -> dict[str, str]:
    """The choices in a fixed order that says nothing of which is right."""
    choices = [question.right, *question.wrong]
    if all(re.fullmatch(r"\d+(\.\d+)?", choice) for choice in choices):
        choices.sort(key=float)
    else:
        choices.sort(key=lambda choice: crc32((choice + question.text).encode()))
    return dict(zip(ascii_uppercase, choices, strict=False))


def _reply(question: Question, letter: str) -> _Card:
    choices = lettered(question)
    if not letter:
        right = next(key for key, choice in choices.items() if choice == question.right)
        answer = f"<b>{right}.</b> {_marked_up(question.because)}"
        summary = f'<summary style="color:{GREY}">Choose first, or open the answer</summary>'
        return _Card(f"<details>{summary}{answer}</details>", "transparent")
    if choices[letter] == question.right:
        return _Card(f"<b>✓ Yes, {letter}.</b> {_marked_up(question.because)}", GREEN)
    return _Card(f"<b>✗ Not {letter}.</b> {_marked_up(question.wrong[choices[letter]])}", ORANGE)


def predict(key: str) -> None:
    """Ask one of the lessons' questions. Nothing is recorded."""
    if key not in QUESTIONS:
        raise BasketlabError(f"There is no question called {key!r}.")
    if grading():
        return
    question, chosen = QUESTIONS[key], ""
    choices = lettered(question)

    def choose(letter: str) -> None:
        nonlocal chosen
        chosen = letter
        screen.refresh()

    lines = "".join(
        f'<div style="margin:0.35em 0 0 1em"><b>{letter}</b>&emsp;{_marked_up(choice)}</div>'
        for letter, choice in choices.items()
    )
    show(_Card(f"<b>Predict.</b> {_marked_up(question.text)}{lines}"))
    buttons = row(*(button(c, partial(choose, c)) for c in choices), label="Your choice")
    screen = Screen(lambda: _reply(question, chosen), buttons)
