"""A folder as a dict from relative path to contents."""

from collections.abc import Mapping
from pathlib import Path

Files = dict[str, bytes]


def files_in(folder: Path, prefix: str = "") -> Files:
    """Everything under the folder, but for hidden files and caches."""
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        prefix + path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }


def add_missing(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files that are not there yet, and leave the others as they are."""
    for name, contents in files.items():
        path = folder / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)
