"""The files of a zip or a folder. Nothing is unpacked to disk, so no name in it is ever a path."""

import lzma
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath, PureWindowsPath

from basketlab.errors import BasketlabError

MB = 10**6
MOST_FILES = 50_000
LARGEST_DOWNLOAD = 4000 * MB  # unpacked
LARGEST_STUDENT_ZIP = 200 * MB  # packed or unpacked
LEAVES_THE_FOLDER = "leaves the folder"

_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "__pycache__", "site-packages"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, OSError)


class Unusable(Exception):
    """One file cannot be used. The message continues a sentence that starts with its name."""


@dataclass(frozen=True)
class Entry:
    """A file of a download. `name` has forward slashes."""

    name: str
    size: int
    reader: Callable[[], bytes]
    refusal: str = ""

    @property
    def parts(self) -> tuple[str, ...]:
        return PurePosixPath(self.name).parts

    @property
    def is_notebook(self) -> bool:
        """Browsers and mail programs add an ending of their own to a notebook's name."""
        name = self.name.lower()
        return name.endswith(".ipynb") or (".ipynb" in name and name.endswith((".txt", ".json")))

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    def read(self, limit: int) -> bytes:
        if self.refusal:
            raise Unusable(self.refusal)
        if self.size > limit:
            raise Unusable(f"is refused: it is larger than {limit // MB} MB")
        try:
            return self.reader()
        except _DAMAGE as error:
            raise Unusable(f"cannot be read ({error})") from error


@contextmanager
def download(path: Path) -> Iterator[list[Entry]]:
    """The files of a zip, of a folder, or a lone notebook, without the clutter."""
    if path.is_dir():
        files = (file for file in path.rglob("*") if file.is_symlink() or file.is_file())
        yield _tidy([_on_disk(file, path) for file in files])
    elif not path.exists():
        raise BasketlabError(f"There is no file or folder {path}.")
    elif path.suffix.lower() == ".ipynb":
        yield [Entry(_normal(path.name), path.stat().st_size, path.read_bytes)]
    elif path.suffix.lower() in (".csv", ".xlsx"):
        raise BasketlabError(f"{path} is a grade file: it goes to `basketlab export --into`.")
    else:
        with path.open("rb") as file:
            try:
                entries = _members(zipfile.ZipFile(file), LARGEST_DOWNLOAD)
            except Unusable as error:
                raise BasketlabError(f"{path} {error}.") from error
            except (*_DAMAGE, ValueError) as error:
                message = f"{path} is not a whole zip file; download it again."
                raise BasketlabError(message) from error
            yield entries


def inside(entry: Entry) -> list[Entry]:
    """The files of a student's own zip."""
    try:
        archive = zipfile.ZipFile(BytesIO(entry.read(LARGEST_STUDENT_ZIP)))
        return _members(archive, LARGEST_STUDENT_ZIP)
    except (*_DAMAGE, ValueError) as error:
        raise Unusable("is a damaged zip file") from error


def _members(archive: zipfile.ZipFile, limit: int) -> list[Entry]:
    members = [member for member in archive.infolist() if member.filename[-1:] not in "/\\"]
    if len(members) > MOST_FILES:
        raise Unusable(f"is refused: it holds more than {MOST_FILES:,} files")
    if sum(member.file_size for member in members) > limit:
        raise Unusable(f"is refused: it unpacks to more than {limit // MB:,} MB")
    return _tidy([_in_zip(archive, member) for member in members])


def _in_zip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Entry:
    def read() -> bytes:
        with archive.open(member) as file:
            return file.read(member.file_size)  # a bound, in case the stated size is a lie

    name = _normal(_spelling(member).replace("\\", "/"))
    refusal = ""
    if PureWindowsPath(name).anchor or ".." in name.split("/"):
        refusal = f"is refused: its path {LEAVES_THE_FOLDER}"
    elif stat.S_ISLNK(member.external_attr >> 16):
        refusal = "is refused: it is a link to another file"
    elif member.flag_bits & _ENCRYPTED:
        refusal = "is locked with a password"
    elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        refusal = "is packed in an unusual way; unzip it by hand"
    return Entry(name, member.file_size, read, refusal)


def _spelling(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and Python then reads them as DOS text."""
    if member.flag_bits & _UTF8_NAME or member.filename.isascii():
        return member.filename
    from bs4 import UnicodeDammit

    return UnicodeDammit(member.filename.encode("cp437"), ["utf-8", "cp437"]).unicode_markup or ""


def _on_disk(file: Path, folder: Path) -> Entry:
    name = _normal(file.relative_to(folder).as_posix())
    if not (file.resolve().is_relative_to(folder.resolve()) and file.is_file()):
        return Entry(name, 0, bytes, f"is refused: it is a link that {LEAVES_THE_FOLDER}")
    return Entry(name, file.stat().st_size, partial(Path.read_bytes, file))


def _normal(name: str) -> str:
    """macOS writes é as e and an accent."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _tidy(entries: list[Entry]) -> list[Entry]:
    def is_clutter(part: str) -> bool:
        return (part.startswith(".") and part != "..") or part.lower() in _CLUTTER

    kept = (entry for entry in entries if entry.parts and not any(map(is_clutter, entry.parts)))
    return sorted(kept, key=lambda entry: entry.name)
