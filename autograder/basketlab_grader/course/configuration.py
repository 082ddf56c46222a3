"""A course's nbgrader settings, and the refusal of those that basketlab cannot follow.

basketlab uses nbgrader's folders and gradebook at their usual paths. If a setting moved one of
them, formgrader and basketlab would each keep marks that the other never sees.
"""

import sys
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from pathlib import Path

from traitlets.config.loader import Config, JSONFileConfigLoader, PyFileConfigLoader

from basketlab.errors import BasketlabError
from basketlab_grader.course.folder import CONFIG
from basketlab_grader.course.masters import MASTERS

# Settings of nbgrader's CourseDirectory, with the paths that basketlab uses.
USUAL_LAYOUT = {
    "root": ".",
    "db_url": "sqlite:///gradebook.db",
    "source_directory": MASTERS,
    "release_directory": "release",
    "submitted_directory": "submitted",
    "autograded_directory": "autograded",
    "feedback_directory": "feedback",
    "directory_structure": "{nbgrader_step}/{student_id}/{assignment_id}",
}


def checked_config(root: Path) -> Config:
    """What the course's own two files set, provided that they run and move nothing."""
    config, path = Config(), root / CONFIG
    for file, loader in (
        (path, PyFileConfigLoader),
        (path.with_suffix(".json"), JSONFileConfigLoader),
    ):
        if file.is_file():
            with running_code_of(root, f"{file.name} fails"):
                config.merge(loader(file.name, str(root)).load_config())
    require_usual_layout(root, config.CourseDirectory)
    return config


def require_usual_layout(root: Path, settings: Mapping[str, object]) -> None:
    """Refuse settings of CourseDirectory that name other paths than the usual ones."""

    def place(value: object) -> Path:
        return (root / str(value).removeprefix("sqlite:///")).resolve()

    for name, usual in USUAL_LAYOUT.items():
        if place(settings.get(name, usual)) != place(usual):
            raise BasketlabError(
                f"basketlab cannot follow nbgrader's setting CourseDirectory.{name}: "
                f"set it back to {usual!r} in {root / CONFIG}."
            )


@contextmanager
def running_code_of(root: Path, failure: str) -> Iterator[None]:
    """Run the instructor's code as nbgrader does: in the course folder, importing from there."""
    sys.path.append(str(root))
    try:
        with chdir(root):
            yield
    except Exception as error:  # it may raise anything
        raise BasketlabError(f"{failure}: {type(error).__name__}: {error}.") from error
    finally:
        sys.path.remove(str(root))
