"""What marking found in one submission, and the digests that tell when it is out of date."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from basketlab.judging.report import Report
from basketlab_grader.grading.page import clipped

if TYPE_CHECKING:
    from basketlab_grader.marking import Marked

# Files that nbgrader's exchange puts beside the work. They are no part of it.
EXCHANGE_FILES = TIMESTAMP, SECRET = "timestamp.txt", "submission_secret.txt"


@dataclass(frozen=True)
class Record:
    """`work` is the digest of the submission, and `stamps` that of each exercise as it then was."""

    work: str = ""
    stamps: dict[str, str] = field(default_factory=dict)
    reports: dict[str, Report] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)  # by grade id
    values: dict[str, str] = field(default_factory=dict)
    repairs: list[str] = field(default_factory=list)
    problem: str = ""
    outdated: list[str] = field(default_factory=list)  # marked by hand, on an earlier answer
    worth: dict[str, float] = field(default_factory=dict)  # by cell, as last marked out of
    reweighed: list[str] = field(default_factory=list)  # marked by hand, out of other points
    doubt: str = ""  # for the instructor

    def stale(self, work: str, stamps: dict[str, str]) -> list[str]:
        """The exercises that must be run again."""
        known = self.stamps if work == self.work else {}
        return [name for name, stamp in stamps.items() if known.get(name) != stamp]

    def covers(self, work: str, stamps: dict[str, str]) -> bool:
        """Whether running the submission again would find nothing new."""
        return work == self.work and not self.stale(work, stamps)

    def updated(self, marked: "Marked", work: str, stamps: dict[str, str]) -> "Record":
        """With what a run of the stale exercises found."""
        partial = work == self.work and not marked.problem and stamps.keys() - marked.reports.keys()
        kept = self if partial else Record()
        answers = {name: clipped(text) for name, text in (marked.written | marked.code).items()}
        reports = {} if marked.problem else kept.reports | marked.reports
        return Record(
            "" if marked.retry else work,
            stamps,
            {name: reports[name] for name in stamps if name in reports},
            kept.answers | answers,
            kept.values | marked.values,
            list(dict.fromkeys(kept.repairs + marked.repairs)),
            marked.problem,
        )

    def to_text(self) -> str:
        reports = {name: report.to_json() for name, report in self.reports.items()}
        return json.dumps(vars(self) | {"reports": reports})

    @classmethod
    def from_text(cls, text: str) -> Self:
        data: dict[str, Any] = json.loads(text)
        data["reports"] = {name: Report.from_json(one) for name, one in data["reports"].items()}
        return cls(**data)


def digest(*parts: object) -> str:
    """A short stand-in for plain data, the same in every process."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def digest_of_work(folder: Path) -> str:
    """Of the names and contents of all that was handed in."""
    files = sorted(path for path in folder.rglob("*") if path.name not in EXCHANGE_FILES)
    return digest(*((path.relative_to(folder).parts, _contents(path)) for path in files))


def _contents(path: Path) -> str:
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:  # marking reports it, and stops nobody else's
        return str(error.errno)
