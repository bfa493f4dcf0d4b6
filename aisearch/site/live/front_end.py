"""Building JupyterLite around the notebooks, and adding our scripts to its pages."""

import json
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aisearch.core.messages import LANGUAGES, catalogue
from aisearch.site.live import downloads
from aisearch.site.live.runtime import STATIC

APPS = "notebooks", "tree", "edit"  # a notebook, the list of files, and a text file
PAGE_MODULES = "words", "bar", "files", "saving", "kernel", "page"
WORKER_MODULES = "worker", "files", "printing", "stack", "stop"
# JupyterLite lists each file with this date, so that a new build changes no more than it must.
DATE = 1_767_225_600
# The kernel installs these when it starts, unless it is told that they are there.
KERNEL_PACKAGES = "micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"
SETTINGS = {
    "@jupyter-notebook/application-extension:top": {"visible": "no"},  # our bar has its place
    "@jupyter-notebook/notebook-extension:full-width-notebook": {"fullWidthNotebook": True},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},  # see page/saving.js
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
}
DISABLED = [
    # A browser runs a service worker only over https, so the course does without one everywhere.
    "@jupyterlite/application-extension:service-worker-manager",
    "@jupyter-notebook/notebook-extension:checkpoints",
    "@jupyter-notebook/notebook-extension:tab-icon",  # it asks for files that JupyterLite lacks
]


def front_end_files(contents: dict[Path, bytes]) -> dict[Path, bytes]:
    """Return the files of a JupyterLite that has these contents."""
    files = plain_jupyterlite(contents)
    worker = joined("worker", WORKER_MODULES).encode()
    files[Path("python/worker.js")] = worker
    config = Path("jupyter-lite.json")
    files[config] = configured(files[config], f"./python/worker.js?v={sha256(worker).hexdigest()}")
    for app in APPS:
        page = Path(app, "index.html")
        files[page] = files[page].replace(b"</title>", b"</title>" + our_head().encode(), 1)
    return files


def plain_jupyterlite(contents: dict[Path, bytes]) -> dict[Path, bytes]:
    extensions = downloads.wheels(*downloads.FRONT_ENDS)
    options = ["--no-sourcemaps", "--no-unused-shared-packages", "--no-libarchive"]
    options += ["--ignore-sys-prefix"]  # the extensions of the teacher's own JupyterLab
    options += ["--ignore-contents=/[.]ipynb_checkpoints/"]  # by default also lib/ and Untitled
    options += [f"--apps={app}" for app in APPS]
    options += [f"--LiteBuildConfig.federated_extensions={wheel}" for wheel in extensions]
    options += ["--contents=contents", "--output-dir=site", f"--source-date-epoch={DATE}"]
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for place, data in contents.items():
            path = Path(scratch, "contents", place)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        downloads.run_tool("jupyterlite_core", ["build", *options], Path(scratch))
        site = Path(scratch, "site")
        paths = sorted(path for path in site.rglob("*") if path.is_file())
        return {path.relative_to(site): path.read_bytes() for path in paths}


def configured(original: bytes, worker: str) -> bytes:
    config: dict[str, Any] = json.loads(original)
    kernel = {"pyodideUrl": worker, "loadPyodideOptions": {"packages": KERNEL_PACKAGES}}
    config["jupyter-config-data"] |= {
        "appUrl": "./tree",
        "disabledExtensions": DISABLED,
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        "settingsOverrides": SETTINGS,
    }
    return json.dumps(config, indent=1).encode()


def our_head() -> str:
    """Return our style and script. They are within the page, so they run before JupyterLite."""
    words = json.dumps({language: page_words(language) for language in LANGUAGES})
    script = f"const WORDS = {words};\n" + joined("page", PAGE_MODULES)
    style = (STATIC / "page/bar.css").read_text(encoding="utf-8")
    return f'\n<style>{style}</style>\n<script>"use strict";\n{{\n{script}}}\n</script>'


def joined(folder: str, names: tuple[str, ...]) -> str:
    """Join these modules into one, so that a browser never mixes those of two builds."""
    return "\n".join((STATIC / folder / f"{name}.js").read_text(encoding="utf-8") for name in names)


def page_words(language: str) -> dict[str, str]:
    section = "live_page."
    messages = catalogue(language).items()
    return {key.removeprefix(section): text for key, text in messages if key.startswith(section)}
