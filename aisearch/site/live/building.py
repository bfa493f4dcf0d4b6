"""Putting together the files of the live course."""

from pathlib import Path

from aisearch.core.messages import say
from aisearch.site.live import downloads, runtime
from aisearch.site.live.contents import LIVE
from aisearch.site.live.front_end import front_end_files


def fill_cache() -> None:
    """Get all parts. A build does this first, so that a missing tool or network shows at once."""
    downloads.check_tools()
    steps = {
        "live.getting_pyodide": downloads.pyodide_folder,
        "live.getting_packages": lambda: downloads.wheels(*downloads.LIBRARIES),
        "live.compiling": runtime.packed_libraries,
    }
    for message, step in steps.items():
        print(say(message), flush=True)
        step()


def live_files(contents: dict[Path, bytes]) -> dict[Path, bytes]:
    """Return the live course that has these notebooks and files, by their places in the site."""
    print(say("live.assembling"), flush=True)
    files = front_end_files(contents)
    for name, data in runtime.python_files().items():
        files[Path("python", name)] = data
    return {LIVE / place: data for place, data in files.items()}
