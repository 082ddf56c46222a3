"""When work came in, and what its lateness costs."""

from contextlib import suppress
from datetime import datetime
from functools import cached_property
from typing import Any

from basketlab.text import decoded
from basketlab_grader.course import Course
from basketlab_grader.course.configuration import checked_config, running_code_of
from basketlab_grader.course.folder import CONFIG


def time_in(stamp: bytes) -> datetime | None:
    """The UTC time in a `timestamp.txt`, read as nbgrader reads it. None if there is none."""
    text = decoded(stamp).strip() if stamp else ""
    # The form that nbgrader and `collect` write is read without the slow import.
    with suppress(ValueError):
        moment = datetime.fromisoformat(text.removesuffix(" UTC"))
        if moment.tzinfo is None:
            return moment
    if text:
        from nbgrader.utils import parse_utc

        with suppress(ValueError, OverflowError):
            in_utc: datetime = parse_utc(text)
            return in_utc
    return None


class LatePolicy:
    """The policy in `course.toml`, or else nbgrader's plugin as `nbgrader_config.py` sets it."""

    def __init__(self, course: Course) -> None:
        self._course = course

    def penalty(
        self, student: str, points: float, max_points: float, seconds_late: float
    ) -> float | None:
        """The points to take off, at most all of them."""
        if seconds_late <= 0:
            return None
        penalty: float | None = None
        if late := self._course.settings.late:
            penalty = late.penalty(points, max_points, seconds_late)
        elif self._plugin:
            penalty = self._plugin.late_submission_penalty(student, points, seconds_late)
        return None if penalty is None else float(max(0, min(penalty, points)))

    @cached_property
    def _plugin(self) -> Any:
        config = checked_config(self._course.root)
        if not any(config.get(name) for name in config if "Late" in name):
            return None  # and so nbgrader, which is slow to import, is not needed
        from nbgrader.preprocessors import AssignLatePenalties

        with running_code_of(self._course.root, f"The late policy in {CONFIG} cannot be read"):
            stock = AssignLatePenalties(config=config)
            stock.init_plugin()
        return stock.plugin_inst
