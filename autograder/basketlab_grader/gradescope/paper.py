"""All that marking an assignment takes, as one file. The course's seed is not in it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from basketlab.judging.suite import Suite
from basketlab_grader.marking import Job, Reference

FILE = "assignment.json"
MASTER = "master"  # a folder with the model answers, to prove the image on


@dataclass(frozen=True)
class Paper:
    """The cases are drawn beforehand, so another version of Python cannot draw others."""

    assignment: str
    suites: list[Suite]
    references: dict[str, Reference]
    visibility: str

    def job(self, folder: Path) -> Job:
        return Job(None, folder, self.assignment, self.suites, self.references)

    def as_bytes(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @classmethod
    def read(cls, folder: Path) -> Self:
        data = json.loads((folder / FILE).read_bytes())
        suites = [Suite.from_json(suite) for suite in data["suites"]]
        references = {name: Reference(**each) for name, each in data["references"].items()}
        return cls(data["assignment"], suites, references, data["visibility"])
