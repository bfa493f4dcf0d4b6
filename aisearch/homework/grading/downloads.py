"""Reading all files of a download: a folder or a zip file, perhaps with more zip files inside.

Nothing is unpacked under its own name, so no name can lead out of a folder.
"""

import lzma
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO, FileIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from aisearch.core.messages import say
from aisearch.homework.grading.notebooks import Cell, read_cells
from aisearch.problems.readers.files import text_of

# These limits are of the sizes after unpacking.
MOST_BYTES = 4_000_000_000  # of a whole download
MOST_FILES = 100_000
LARGEST_ZIP = 300_000_000  # within the download
LARGEST_NOTEBOOK = 100_000_000
LARGEST_SIDE_FILE = 2_000_000
DEEPEST = 4  # zip files within each other

# A student's code may need these. A notebook is sometimes saved under the last two.
SIDE_FILES = ".py", ".csv", ".tsv", ".txt", ".json"
OTHER_ARCHIVES = ".rar", ".7z", ".gz", ".tar", ".tgz"
# Programs leave these behind, and no student means to hand them in.
LEFT_BEHIND = {"__MACOSX", ".ipynb_checkpoints", "__pycache__", ".git", ".DS_Store", "Thumbs.db"}
HAS_UTF8_NAME = 0x800  # a flag of a zip file's entry
UNREADABLE = (BadZipFile, OSError, EOFError, RuntimeError, ValueError, zlib.error, lzma.LZMAError)


class File(NamedTuple):
    """One file of the download."""

    path: PurePosixPath  # within the download; a zip file counts as a folder
    cells: list[Cell] | None = None  # of a notebook
    data: bytes | None = None  # of a side file
    fault: str = ""  # "damaged", "too_large" or "other_archive"


class TooLarge(ValueError):
    """The whole download is past a limit."""


class Download:
    """Reads a download, and keeps count of its size."""

    def __init__(self, path: Path, left_out: Path) -> None:
        """Read the folder or zip file, but not the folder `left_out`, which may be within it."""
        self._bytes = 0
        self._count = 0
        if path.is_dir():
            self.files = list(self._in_folder(path, left_out))
            return
        try:
            with ZipFile(path) as archive:
                self._add_up(archive.infolist())
                self.files = list(self._in_zip(archive, PurePosixPath(), depth=1))
        except BadZipFile:
            raise ValueError(say("grade.no_download", path=path)) from None

    def _add_up(self, entries: list[ZipInfo]) -> None:
        self._bytes += sum(entry.file_size for entry in entries)
        self._count += len(entries)
        if self._bytes > MOST_BYTES or self._count > MOST_FILES:
            raise TooLarge(say("grade.too_large", size=MOST_BYTES // 10**9, files=MOST_FILES))

    def _in_folder(self, folder: Path, left_out: Path) -> Iterator[File]:
        for path in sorted(folder.rglob("*")):
            is_ours = left_out != folder and path.is_relative_to(left_out)
            if path.is_file() and not path.is_symlink() and not is_ours:
                name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
                size = path.stat().st_size
                yield from self._read(PurePosixPath(name), size, partial(FileIO, path), depth=1)

    def _in_zip(self, archive: ZipFile, place: PurePosixPath, depth: int) -> Iterator[File]:
        entries = archive.infolist()
        for entry, name in zip(entries, names_of(entries), strict=True):
            if not name.endswith("/"):
                parts = [part for part in name.split("/") if part not in ("", ".", "..")]
                opener = partial(archive.open, entry)
                yield from self._read(place.joinpath(*parts), entry.file_size, opener, depth)

    def _read(
        self, path: PurePosixPath, size: int, opener: Callable[[], IO[bytes]], depth: int
    ) -> list[File]:
        """Return the file, or the files within it."""
        if LEFT_BEHIND.intersection(path.parts) or path.name.startswith("._"):
            return []
        suffix = path.suffix.lower()
        if suffix in OTHER_ARCHIVES:
            return [File(path, fault="other_archive")]
        if suffix not in (".zip", ".ipynb", "", *SIDE_FILES):
            return [File(path)]
        if size > (LARGEST_ZIP if suffix == ".zip" else LARGEST_NOTEBOOK):
            return [File(path, fault="too_large")]
        try:
            with opener() as stream:
                data = stream.read(size)  # no more, whatever the zip file really holds
            if suffix == ".zip":
                return self._in_inner_zip(path, data, depth + 1)
        except TooLarge:
            raise
        except UNREADABLE:
            return [File(path, fault="damaged")]
        return [file_of(path, data)]

    def _in_inner_zip(self, path: PurePosixPath, data: bytes, depth: int) -> list[File]:
        with ZipFile(BytesIO(data)) as archive:
            entries = archive.infolist()
            size = sum(entry.file_size for entry in entries)
            if size > LARGEST_ZIP or len(entries) > MOST_FILES // 10 or depth > DEEPEST:
                return [File(path, fault="too_large")]
            self._add_up(entries)
            return list(self._in_zip(archive, path, depth)) or [File(path)]


def file_of(path: PurePosixPath, data: bytes) -> File:
    suffix = path.suffix.lower()
    cells = read_cells(data)
    if cells is not None:
        return File(path, cells)
    if suffix == ".ipynb":
        return File(path, fault="damaged")
    if suffix in SIDE_FILES and len(data) <= LARGEST_SIDE_FILE:
        return File(path, data=data)
    return File(path)


def names_of(entries: list[ZipInfo]) -> list[str]:
    """Return the entries' names. Many programs write them in GBK, or in UTF-8 without saying so."""
    names = [entry.orig_filename for entry in entries]
    unmarked = [n for n, entry in enumerate(entries) if not entry.flag_bits & HAS_UTF8_NAME]
    if unmarked:
        # zipfile has read them as cp437. All are decoded together, which makes the guess surer.
        data = b"\n".join(names[n].replace("\n", " ").encode("cp437") for n in unmarked)
        for n, name in zip(unmarked, text_of(data).split("\n"), strict=True):
            names[n] = name
    return [name.replace("\\", "/") for name in names]
