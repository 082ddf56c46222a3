"""Times that come without a zone, as Blackboard's and Brightspace's do."""

from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from basketlab.errors import BasketlabError
from basketlab_grader.grading.lateness import time_in

_EXAMPLE = "such as --timezone America/New_York"


@dataclass
class Clock:
    """Reads a wall clock in the given zone, else in the zone that the download names, else in
    this computer's. `assumed` then names that last zone, so that the instructor can be told."""

    zone: tzinfo | None = None
    assumed: str = ""

    def utc(self, wall: datetime, abbreviation: str = "") -> datetime:
        for fold in (0, 1):  # an hour comes twice when the clocks go back
            here = self._here(wall.replace(fold=fold))
            if here.tzname() == abbreviation:
                return here.astimezone(UTC)
        here = self._here(wall)
        if self.zone is None:
            if abbreviation and (named := _by_abbreviation(wall, abbreviation)):
                return named
            self.assumed = here.tzname() or ""
        return here.astimezone(UTC)

    def _here(self, wall: datetime) -> datetime:
        return wall.replace(tzinfo=self.zone) if self.zone else wall.astimezone()


def zone_named(name: str) -> ZoneInfo:
    if name not in available_timezones():
        raise BasketlabError(f"There is no time zone {name!r}; give one {_EXAMPLE}.")
    return ZoneInfo(name)


def stamp_time(stamp: bytes) -> datetime | None:
    """The time in one of nbgrader's `timestamp.txt`."""
    time = time_in(stamp)
    return time.replace(tzinfo=UTC) if time else None


def _by_abbreviation(wall: datetime, abbreviation: str) -> datetime | None:
    readings = (wall.replace(tzinfo=zone) for zone in _zones())
    moments = {time.astimezone(UTC) for time in readings if time.tzname() == abbreviation}
    if len(moments) > 1:
        raise BasketlabError(
            f"The download's times are in {abbreviation}, which is the name of more than one "
            f"time zone; say which, {_EXAMPLE}."
        )
    return next(iter(moments), None)


@cache
def _zones() -> list[ZoneInfo]:
    return [ZoneInfo(name) for name in available_timezones()]
