"""Making a course folder."""

import json
import secrets
from pathlib import Path

from basketlab.errors import BasketlabError
from basketlab_grader.course.files import add_missing, files_in
from basketlab_grader.course.folder import CONFIG, SEED, SETTINGS, Course
from basketlab_grader.course.masters import BUNDLED, MASTERS, assignments_in

# nbgrader reads the .json file even when the .py one fails, and this hook then stops it.
HOOK = "basketlab_grader.grading.nbgrader_route.expect_one_notebook"

# What holds the seed, or students' work and marks, stays out of version control.
PRIVATE = [SEED, ".cases/", "gradebook.db", "submitted/", "autograded/", "feedback/", "collected/"]
PRIVATE += ["report*.html", "*.csv", "*.zip", "!source_notebooks/**/*.csv"]


def create_course(folder: Path | str) -> Course:
    """Make a course, or give an existing one the files that it lacks. Nothing is overwritten."""
    root = Path(folder)
    config = root / CONFIG
    if config.exists() and b"basketlab_grader" not in config.read_bytes():
        # With that file in force, `nbgrader autograde` would run students' code unconfined.
        raise BasketlabError(f"{root} holds another nbgrader course, so choose another folder.")
    (root / MASTERS).mkdir(parents=True, exist_ok=True)
    add_missing(root, starting_files())
    seed = root / SEED
    seed.touch(mode=0o600)
    if not seed.read_bytes().strip():
        seed.write_text(secrets.token_hex(32) + "\n", encoding="utf-8")
    return Course(root)


def starting_files() -> dict[str, bytes]:
    """What a new course holds besides its seed, by relative path."""
    files = {
        CONFIG: (BUNDLED / CONFIG).read_bytes(),
        "nbgrader_config.json": json.dumps({"Autograde": {"pre_convert_hook": HOOK}}).encode(),
        SETTINGS: Path(__file__).with_name(SETTINGS).read_bytes(),
        ".gitignore": "".join(f"{name}\n" for name in PRIVATE).encode(),
    }
    for assignment in assignments_in(BUNDLED / MASTERS):
        files |= files_in(BUNDLED / MASTERS / assignment, f"{MASTERS}/{assignment}/")
    return files
