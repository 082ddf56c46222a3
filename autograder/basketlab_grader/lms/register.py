"""`collected/<assignment>/register.json`: who each student is in the LMS, and what was not placed.

It is kept out of `submitted/`, where a student who uses the exchange could put a file of any name.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from basketlab.errors import BasketlabError
from basketlab_grader.writing import write_whole


@dataclass
class Origin:
    """A student as the LMS knows them, and the upload that is in `submitted/`, if any is."""

    platform: str
    key: str
    name: str = ""
    prefix: str = ""
    late: bool = False
    file: str = ""
    time: str = ""
    serial: int = 0
    seen: list[str] = field(default_factory=list)  # each upload collected so far, the newest last


@dataclass(frozen=True)
class Unplaced:
    """A file that was not collected. `why` continues a sentence that starts with its name."""

    file: str
    why: str
    student: str = ""


@dataclass
class Register:
    folder: Path
    origins: dict[str, Origin] = field(default_factory=dict)
    unplaced: list[Unplaced] = field(default_factory=list)

    @classmethod
    def of(cls, root: Path, assignment: str) -> Self:
        register = cls(root / "collected" / assignment)
        if register.path.is_file():
            try:
                saved = json.loads(register.path.read_text(encoding="utf-8"))
                register.origins = {key: Origin(**each) for key, each in saved["origins"].items()}
                register.unplaced = [Unplaced(**each) for each in saved["unplaced"]]
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                message = f"{register.path} is damaged; delete it and collect {assignment} again."
                raise BasketlabError(message) from error
        return register

    @property
    def path(self) -> Path:
        return self.folder / "register.json"

    def name_of(self, student: str) -> str:
        return self.origins[student].name if student in self.origins else ""

    def save(self) -> None:
        saved = {
            "origins": {student: asdict(origin) for student, origin in self.origins.items()},
            "unplaced": [asdict(each) for each in self.unplaced],
        }
        write_whole(self.path, json.dumps(saved, indent=1, ensure_ascii=False).encode())
