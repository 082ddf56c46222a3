"""A last look for solutions and the seed in what is about to go to students.

nbgrader copies every file beside a master, so a stray export or backup would go with it.
"""

import re
from collections.abc import Iterable, Mapping

from nbformat import NotebookNode

from basketlab.errors import BasketlabError

REGION = re.compile(r"BEGIN SOLUTION[^\n]*\n(.*?)[^\n]*END SOLUTION", re.DOTALL)
SHORTEST = 60  # letters; a shorter answer, such as one call, may fairly appear in the prose


def answers_in(cells: Iterable[NotebookNode]) -> list[str]:
    """What a master's cells hide from students, so far as it is long enough to recognise."""
    hidden = []
    for cell in cells:
        is_answer = cell.metadata.get("nbgrader", {}).get("solution")
        hidden += REGION.findall(cell.source) or ([cell.source] if is_answer else [])
    return [letters for letters in map(_letters, hidden) if len(letters) >= SHORTEST]


def refuse_leaks(files: Mapping[str, bytes], answers: list[str], seed: str) -> None:
    for name, contents in files.items():
        text = _letters(contents.decode(errors="ignore"))
        if _letters(seed) in text:
            raise BasketlabError(f"{name} holds the secret seed, so it cannot go to students.")
        if "BEGINSOLUTION" in text or any(answer in text for answer in answers):
            raise BasketlabError(f"{name} would give students a solution: take that out first.")


def _letters(text: str) -> str:
    """The text without the layout, quoting and markup that an export would add."""
    return re.sub(r"\\[nrt]|</?(?:span|div|pre|br)\b[^<>]*>|&#?\w+;|[\W_]", "", text)
