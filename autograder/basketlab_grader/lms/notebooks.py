"""Finds the assignment's notebook among what one student sent. No code is run."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from basketlab.answers.notebook import LARGEST_FILE
from basketlab_grader.course import Course
from basketlab_grader.course.masters import MASTERS, assignments_in, graded_cells
from basketlab_grader.lms.archive import Entry, Unusable, inside
from basketlab_grader.lms.platform import Upload
from basketlab_grader.lms.register import Unplaced

DEEPEST_ZIP = 2
ANOTHER_LESSON = "is the notebook of "
_CHECKED = re.compile(r"""^check\(["'](\w+)""", re.MULTILINE)
_DEFINED = re.compile(r"^def (\w+)", re.MULTILINE)
_NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Candidate:
    """A notebook that may be the student's work on the assignment."""

    file: str
    content: bytes
    upload: Upload
    readable: bool
    fits: bool  # it shows that it is this lesson's
    answered: int

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:32]

    @property
    def rank(self) -> tuple[object, ...]:
        """The latest attempt wins. Within one attempt, a blank copy loses to the real work."""
        time = self.upload.time or _NEVER
        return self.readable, self.fits, time, self.answered, self.upload.serial


class Sifter:
    """Knows each lesson of a course by the names of its exercises."""

    def __init__(self, course: Course, assignment: str) -> None:
        self.assignment = assignment
        self.names = {
            lesson: set(graded_cells(course.master(lesson)))
            for lesson in assignments_in(course.root / MASTERS)
        }

    def sift(
        self, entry: Entry, upload: Upload, within: tuple[str, ...] = ()
    ) -> Iterator[Candidate | Unplaced]:
        """Every notebook of the assignment in this file, or else why there is none."""
        file = "/".join([*within, entry.name])
        try:
            if entry.is_zip and len(within) < DEEPEST_ZIP:
                yield from self._sift_zip(entry, upload, within)
            elif entry.is_notebook or entry.refusal:
                yield self._candidate(file, entry.read(LARGEST_FILE), upload)
            else:
                raise Unusable("is not a notebook")
        except Unusable as why:
            yield Unplaced(file, str(why))

    def _sift_zip(
        self, entry: Entry, upload: Upload, within: tuple[str, ...]
    ) -> list[Candidate | Unplaced]:
        """A zip may be of the student's whole folder, so what else it holds is not listed."""
        members = [
            member
            for member in inside(entry)
            if member.is_notebook or member.refusal or (member.is_zip and not within)
        ]
        if not members:
            raise Unusable("holds no notebook")
        found = [x for member in members for x in self.sift(member, upload, (*within, entry.name))]
        if any(isinstance(x, Candidate) for x in found):
            return [x for x in found if isinstance(x, Candidate) or "refused" in x.why]
        return found

    def _candidate(self, file: str, content: bytes, upload: Upload) -> Candidate:
        try:
            notebook = json.loads(content, strict=False)
            sources = ["".join(cell.get("source") or "") for cell in notebook["cells"]]
            stated = notebook.get("metadata", {}).get("basketlab", {}).get("assignment")
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            # It is filed all the same, so that its feedback page says what is wrong.
            return Candidate(file, content, upload, readable=False, fits=False, answered=0)
        known = isinstance(stated, str) and stated in self.names
        lesson = stated if known else self._lesson("\n".join(sources))
        if lesson not in (self.assignment, None):
            raise Unusable(ANOTHER_LESSON + lesson)
        written = (source for source in sources if "raise NotImplementedError" not in source)
        answered = set(_DEFINED.findall("\n".join(written)))
        own = self.names[self.assignment]
        filled = len(answered & own) + sum(_assigned(name, sources) for name in own)
        return Candidate(file, content, upload, True, lesson is not None, filled)

    def _lesson(self, text: str) -> str | None:
        """With no metadata, go by the checks first: earlier answers may have been pasted in."""
        for pattern in (_CHECKED, _DEFINED):
            names = set(pattern.findall(text))
            counts = {lesson: len(names & own) for lesson, own in self.names.items()}
            if any(counts.values()):
                return max(counts, key=lambda each: (counts[each], each == self.assignment))
        return None


def _assigned(name: str, sources: list[str]) -> bool:
    """Whether an answer that is written as text has any."""
    pattern = re.compile(rf"""^{re.escape(name)} *= *r?["']+\s*[^\s"'.]""", re.MULTILINE)
    return any(map(pattern.search, sources))
