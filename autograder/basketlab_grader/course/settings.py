"""What `course.toml` says."""

import tomllib
from datetime import UTC, date, datetime, time, tzinfo
from math import ceil
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
from msgspec import Meta, Struct

from basketlab.errors import BasketlabError
from basketlab.text import decoded

SECONDS_A_DAY = 24 * 60 * 60

_TIPS = {
    "after a statement": "Write one setting on a line, and a time with seconds: "
    "2030-01-31 17:00:00.",
    "unknown key": "Check its spelling, and that the heading above it, such as [due], has no #. "
    "Settings such as drop and solutions go above the first heading.",
    "`points[...]`": "Only points go under [points]; put other settings above the first section.",
}


class Late(Struct, forbid_unknown_fields=True, frozen=True):
    """A share of the full marks comes off for each day, or part of one, after the grace."""

    percent_per_day: Annotated[float, Meta(ge=0, le=100)]
    grace_minutes: Annotated[float, Meta(ge=0, le=1e6)] = 0

    def __post_init__(self) -> None:
        if 0 < self.percent_per_day < 1:
            raise ValueError("percent_per_day is in per cent, so a tenth is 10 and not 0.1")

    def penalty(self, points: float, max_points: float, seconds_late: float) -> float:
        days = ceil(max(0, seconds_late - 60 * self.grace_minutes) / SECONDS_A_DAY)
        return min(points, max_points * days * self.percent_per_day / 100)


class Settings(Struct, forbid_unknown_fields=True, frozen=True):
    """The file's keys. Times come out in UTC with no zone attached, as nbgrader keeps them."""

    drop: list[str] = []
    solutions: list[str] = []
    wheel_address: Annotated[str, Meta(pattern=r"^$|^(https?|file)://[^\s\"'`$\\{}]+$")] = ""
    time_zone: str = ""
    confined: bool = True
    points: dict[str, Annotated[float, Meta(ge=0, le=1e6)]] = {}
    due: dict[str, Any] = {}
    extensions: dict[str, dict[str, Any]] = {}
    late: Late | None = None

    def __post_init__(self) -> None:
        _ = self.zone
        for table in (self.due, *self.extensions.values()):
            for assignment, typed in table.items():
                table[assignment] = self._in_utc(typed)
        for student, dates in self.extensions.items():
            for assignment, extended in dates.items():
                if extended < self.due.get(assignment, extended):
                    raise ValueError(
                        f"the extension of {student} for {assignment} ends before its due date"
                    )

    @property
    def zone(self) -> tzinfo | None:
        """The zone of times that name none. None stands for this computer's."""
        try:
            return ZoneInfo(self.time_zone) if self.time_zone else None
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError(f"{self.time_zone!r} is not a time zone like 'Europe/Paris'") from None

    def due_date(self, assignment: str, student: str | None = None) -> datetime | None:
        """The student's own due date if they have an extension, else the class's."""
        dates: dict[str, datetime] = self.due | self.extensions_of(student or "")
        return dates.get(assignment)

    def extensions_of(self, student: str) -> dict[str, datetime]:
        """By assignment. The student's id may be typed in either case."""
        folded = {typed.casefold(): dates for typed, dates in self.extensions.items()}
        return self.extensions.get(student) or folded.get(student.casefold(), {})

    def _in_utc(self, typed: object) -> datetime:
        if isinstance(typed, str):
            kind = date if len(typed) <= len("2030-01-31") else datetime
            try:
                typed = kind.fromisoformat(typed)
            except ValueError:
                raise ValueError(f"{typed!r} is not a date like 2030-01-31 17:00:00") from None
        if not isinstance(typed, date):
            raise ValueError(f"{typed} is not a date like 2030-01-31 17:00:00")
        moment = typed if isinstance(typed, datetime) else datetime.combine(typed, time(23, 59, 59))
        return (
            moment.replace(tzinfo=moment.tzinfo or self.zone).astimezone(UTC).replace(tzinfo=None)
        )


def read_settings(path: Path) -> Settings:
    """The settings in the file, or the defaults if there is none."""
    if not path.exists():
        return Settings()
    try:
        return msgspec.convert(tomllib.loads(decoded(path.read_bytes())), Settings)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        cause = str(error).replace("$.", "").replace("Object contains unknown field", "unknown key")
        tips = "".join(f" {tip}" for sign, tip in _TIPS.items() if sign in cause)
        raise BasketlabError(f"{path.name} has a fault: {cause}.{tips}") from error
