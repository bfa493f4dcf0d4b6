"""Learning which of the course's files a notebook reads, since the live course must have them."""

import json
import os
import sys
from pathlib import Path
from typing import Any


def kernel_option(log: Path) -> str:
    """Return the option with which a kernel notes in `log` each file that it opens."""
    module = f"__import__({__name__!r}, fromlist=['note_into'])"
    return f"--IPKernelApp.exec_lines={module}.note_into({str(log)!a})"


def note_into(log: str) -> None:
    """Note from now on each file that this Python opens, and whether that empties or makes it."""
    stream = Path(log).open("a", encoding="utf-8", buffering=1)  # noqa: SIM115

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            path, _mode, flags = arguments
            whole_path = os.path.realpath(os.fsdecode(path))
            is_written = bool(flags & (os.O_WRONLY | os.O_TRUNC))
            stream.write(json.dumps([whole_path, is_written]) + "\n")

    sys.addaudithook(on_event)


def files_read(log: Path, folder: Path) -> set[Path]:
    """Return the places within `folder` of the files that were read before they were written."""
    was_written: dict[str, bool] = {}
    for line in log.read_text(encoding="utf-8").splitlines():
        name, is_written = json.loads(line)
        was_written.setdefault(name, is_written)
    top = folder.resolve()
    read = [Path(name) for name, is_written in was_written.items() if not is_written]
    return {path.relative_to(top) for path in read if path.is_relative_to(top)}
