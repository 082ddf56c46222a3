"""The ungraded "predict, then look" questions. Each module here holds one lesson's `QUESTIONS`."""

from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules


@dataclass(frozen=True)
class Question:
    """`because` explains the right choice, and `wrong` gives each other choice its own reply."""

    text: str
    right: str
    because: str
    wrong: dict[str, str]


QUESTIONS: dict[str, Question] = {
    key: question
    for module in iter_modules(__path__)
    for key, question in import_module(f"{__name__}.{module.name}").QUESTIONS.items()
}
