"""Getting the pinned parts of the live course through pip and npm, and keeping them in a cache."""

import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable, Iterable
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from aisearch.core.messages import say

# Our scripts use inner parts of these two. After a change, run the live tests in tests/browser.
JUPYTERLITE = "0.8.8"
PYODIDE = "314.0.8"
PYTHON = "3.14"  # the version in that Pyodide
PLATFORM = "pyemscripten_2026_0_wasm32"

# These wheels hold extensions of JupyterLab.
FRONT_ENDS = (
    "anywidget==0.11.0",
    f"jupyterlite-pyodide-kernel=={JUPYTERLITE}",
    "jupyterlab_widgets==3.0.17",
)
# These are imported by the kernel, by aisearch, or by each other.
LIBRARIES = (
    "anywidget==0.11.0",
    "asttokens==3.0.2",
    "chardet==7.8.0",
    "chess==2.1.0",
    "comm==0.2.3",
    "decorator==5.3.2",
    "et_xmlfile==2.0.0",
    "executing==2.3.0",
    "ipython==9.19.1",
    "ipython_pygments_lexers==1.2.0",
    "ipywidgets==8.1.9",
    "jinja2==3.1.6",
    "lark==1.3.1",
    "lazy_loader==0.6",
    "networkx==3.7",
    "numpy==2.6.0",
    "openpyxl==3.1.5",
    "packaging==26.4",
    "prompt_toolkit==3.0.53",
    "psygnal==0.17.0",
    "pure_eval==0.2.4",
    "pygments==2.21.1",
    "stack_data==0.6.3",
    "tqdm==4.70.2",
    "traitlets==5.16.1",
    "typing_extensions==4.16.0",
    "wcwidth==0.9.7",
)
# This has no wheel for a browser. Without its compiled part, the one for Linux is plain Python.
MARKUPSAFE = "markupsafe==3.0.3"
LINUX = "manylinux2014_x86_64"
OLDEST_NODE = 18
SHOWN_LINES = 12  # of what a tool prints when it fails


def check_tools() -> None:
    """Say what to install, if the build needs something that this computer lacks."""
    if installed_version("jupyterlite-core") != JUPYTERLITE:
        raise ValueError(say("live.needs_extra", python=sys.executable, version=JUPYTERLITE))
    if not installed_version("pip"):
        raise ValueError(say("live.needs_pip", python=sys.executable))
    if not shutil.which("node") or not shutil.which("npm") or node_version() < OLDEST_NODE:
        raise ValueError(say("live.needs_node", version=OLDEST_NODE))


def installed_version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return ""


def node_version() -> int:
    printed = run_tool("node", ["--version"], Path.cwd())  # such as v20.19.0
    return int(printed.removeprefix("v").partition(".")[0])


def run_tool(tool: str, arguments: Iterable[str | Path], folder: Path) -> str:
    """Run node, npm or a module of this Python in the folder. Return what it prints."""
    if tool in ("node", "npm"):
        command = [shutil.which(tool) or tool]  # on Windows, npm is npm.cmd
    else:
        command = [sys.executable, "-m", tool]
    done = subprocess.run(
        [*command, *arguments], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        last_lines = (done.stderr or done.stdout).splitlines()[-SHOWN_LINES:]
        raise ValueError(say("live.tool_failed", tool=tool, words="\n".join(last_lines)))
    return done.stdout


def cached(name: str, depends_on: object, fill: Callable[[Path], object]) -> Path:
    """Return a folder of the cache. Unless it is there, `fill` makes it, whole or not at all."""
    version = sha256(repr(depends_on).encode()).hexdigest()[:8]
    folder = user_cache_path("aisearch", appauthor=False) / f"{name}-{version}"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            fill(draft)
            if not folder.is_dir():  # another build may have been quicker
                draft.rename(folder)
    return folder


def wheels(*pins: str, platform: str = PLATFORM) -> list[Path]:
    """Return the wheels of these packages, without those that they depend on."""
    options = ["--no-deps", "--only-binary=:all:", "--ignore-requires-python"]
    target = ["--python-version", PYTHON, "--platform", platform]

    def download(folder: Path) -> None:
        run_tool("pip", ["download", *options, *target, "--dest", folder, *pins], folder)

    return sorted(cached("wheels", (pins, target), download).glob("*.whl"))


def pyodide_folder() -> Path:
    """Return the folder that has the files of npm's package of Pyodide."""

    def download(folder: Path) -> None:
        run_tool("npm", ["pack", f"pyodide@{PYODIDE}"], folder)
        archive = folder / f"pyodide-{PYODIDE}.tgz"
        with tarfile.open(archive) as package:
            for member in package:
                content = package.extractfile(member)
                if content:
                    (folder / Path(member.name).name).write_bytes(content.read())
        archive.unlink()

    return cached("pyodide", PYODIDE, download)
