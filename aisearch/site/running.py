"""Running the published notebooks in a copy of the course's folder."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, find_kernel_specs
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbconvert.preprocessors import ExecutePreprocessor

from aisearch.core.messages import say
from aisearch.core.progress import bar
from aisearch.course.copying import BACKUPS
from aisearch.site.opened_files import files_read, kernel_option

NOT_COPIED = {".git", ".ipynb_checkpoints", "__pycache__", BACKUPS}
MOST_SECONDS = 600  # for one cell
MOST_KERNELS = 4  # that run at once


def copy_for_running(lessons: Path, scratch: Path, site: Path) -> None:
    """Copy the course's folder, so that its notebooks can read their files but change none."""

    def left_out(parent: str, names: list[str]) -> list[str]:
        return [name for name in names if is_left_out(Path(parent, name))]

    def is_left_out(path: Path) -> bool:
        is_environment = (path / "pyvenv.cfg").exists() or (path / "conda-meta").exists()
        is_special = not path.is_file() and not path.is_dir()  # such as a link that is broken
        return path.name in NOT_COPIED or path in (site, scratch) or is_environment or is_special

    shutil.copytree(
        lessons, scratch, ignore=left_out, copy_function=shutil.copyfile, dirs_exist_ok=True
    )


def run_notebooks(
    notebooks: dict[Path, Any], copy: Path, lessons: Path, notes_files: bool
) -> set[Path]:
    """Run the notebooks in `copy`, a copy of `lessons`.

    If it `notes_files`, which slows them, return the places of the files there that they read.
    """

    def run(page: Path) -> set[Path]:
        users_file = lessons / page.with_suffix(".ipynb")
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            log = Path(scratch, "opened.txt")
            log.touch()
            options = [kernel_option(log)] if notes_files else []
            execute(notebooks[page], copy / page.parent, users_file, options)
            return files_read(log, copy)

    read: set[Path] = set()
    kernels = min(MOST_KERNELS, os.cpu_count() or 1)
    with ThreadPoolExecutor(kernels) as pool:
        try:
            results = pool.map(run, notebooks)
            for places in bar(results, desc=say("site.progress"), total=len(notebooks)):
                read |= places
        finally:
            # After a failure, the notebooks that have not begun are not run.
            pool.shutdown(cancel_futures=True)
    return read


def execute(notebook: Any, folder: Path, shown_as: Path, kernel_options: list[str]) -> None:
    """Run the notebook in `folder`, which fills in its outputs. An error names it by `shown_as`."""
    notebook.metadata.pop("widgets", None)  # without it, each widget is exported as its own HTML
    kernel = notebook.metadata.get("kernelspec", {}).get("name")
    if kernel not in find_kernel_specs():  # it was saved on another computer, or under Anaconda
        kernel = NATIVE_KERNEL_NAME
    runner = ExecutePreprocessor(
        kernel_name=kernel, store_widget_state=False, coalesce_streams=True, timeout=MOST_SECONDS
    )
    runner.extra_arguments = ["--log-level=ERROR", *kernel_options]
    try:
        runner.preprocess(notebook, {"metadata": {"path": folder}})
    except CellExecutionError as error:
        cause = f"{error.ename}: {error.evalue}"
        raise ValueError(say("site.failed", path=shown_as, error=cause)) from None
    except (CellTimeoutError, DeadKernelError) as error:
        raise ValueError(say("site.failed", path=shown_as, error=error)) from None
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if not is_blank_text(output)]


def is_blank_text(output: Any) -> bool:
    return "text" in output and not output["text"].strip()
