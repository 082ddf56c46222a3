"""Writing the files that a command hands to its user."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def write_whole(path: Path, content: bytes) -> None:
    """A reader, or the run after a killed one, finds the old file or the new, and never half."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content)
    draft.replace(path)


def zipped(files: Mapping[str, bytes] | Mapping[ZipInfo, bytes]) -> bytes:
    """A zip file with these members."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for member, content in files.items():
            archive.writestr(member, content, ZIP_DEFLATED)
    return buffer.getvalue()
