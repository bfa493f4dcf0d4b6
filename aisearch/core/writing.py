"""Writing files so that each is whole or absent, even if the disk fills up."""

import errno
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from uuid import uuid4

from aisearch.core.messages import say


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write each file beside its target, and put them in place only once all are whole.

    A file that is replaced keeps its permissions, and a symbolic link keeps pointing to it.
    """
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            target = path.resolve()
            if target.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
            target.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = target.with_name(f".{uuid4().hex[:12]}.part")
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
            unplaced.unlink(missing_ok=True)
