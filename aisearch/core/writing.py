"""Writing files so that each is whole or absent, even if the disk fills up."""

import errno
import os
import re
import shutil
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from aisearch.core.browser import IN_BROWSER
from aisearch.core.messages import say

# A file is first written as a draft, whose name says which process is writing it.
DRAFT = re.compile(r"\.(?:(?P<process>\d{1,9})-)?[0-9a-f]{12}\.part")


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write each file beside its target, and put them in place only once all are whole.

    A file that is replaced keeps its permissions, and a symbolic link keeps pointing to it.
    A read-only file is never replaced.
    """
    for path in contents:
        if is_read_only(path):
            raise PermissionError(say("export.read_only", path=path))
    if not IN_BROWSER:  # which has no other processes
        for folder in {path.resolve().parent for path in contents}:
            remove_abandoned_drafts(folder)
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            target = path.resolve()
            if target.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
            target.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = target.with_name(f".{os.getpid()}-{uuid4().hex[:12]}.part")
            with drafts[path].open("xb") as draft:
                if target.exists():  # before there is anything in it to read
                    shutil.copymode(target, drafts[path])
                draft.write(content)
                draft.flush()
                os.fsync(draft.fileno())
        for path, whole in drafts.items():
            whole.replace(path.resolve())
    except PermissionError as error:  # on Windows, most often because Office has it open
        raise PermissionError(say("export.locked", path=path)) from error
    except OSError as error:
        raise OSError(say("export.unwritten", path=path, reason=error.strerror)) from error
    finally:
        for unplaced in drafts.values():
            with suppress(OSError):  # the user needs the first error, not this one
                unplaced.unlink()


def is_read_only(path: Path) -> bool:
    try:
        mode = path.stat().st_mode
    except OSError:  # there is no such file, or writing it will give the reason
        return False
    return not mode & stat.S_IWUSR


def remove_abandoned_drafts(folder: Path) -> None:
    """Remove the drafts that a process left in this folder when it was killed."""
    with suppress(OSError):
        for path in folder.glob(".*.part"):
            draft = DRAFT.fullmatch(path.name)
            if draft and not is_running(draft["process"]):
                path.unlink()


def is_running(process: str | None) -> bool:
    import psutil  # it is seldom needed

    return process is not None and psutil.pid_exists(int(process))
