"""Setting up the kernel. This module runs in the browser, where worker.js calls it."""

import builtins
import sys
from collections.abc import Callable
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, NoReturn

from aisearch.core.errors import shorten_tracebacks
from aisearch.core.machine import HEAP_BYTES
from aisearch.core.messages import say
from aisearch.view.without_matplotlib import explain_missing


class PackageFetcher:
    """An import hook that fetches a package from the site when it is first imported."""

    def __init__(self, names: list[str], fetch: Callable[[str], bool]) -> None:
        self.names = names
        self.fetch = fetch

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.names:
            return None
        if not self.fetch(name):
            # An ImportError would be taken to mean that the package is not installed.
            raise ConnectionError(say("live.not_fetched", name=name))
        invalidate_caches()
        return PathFinder.find_spec(name)


def start(later: list[str], fetch: Callable[[str], bool], before_cell: Callable[[], None]) -> None:
    """Make the IPython shell. `fetch` unpacks one of the `later` packages, if it can."""
    sys.meta_path.append(PackageFetcher(list(later), fetch))
    # Beyond this, Python raises MemoryError. It would otherwise take 4 GB from a small laptop.
    import_module("pyodide_js")._module._malloc_set_footprint_limit(HEAP_BYTES)
    leave_out_piplite()
    kernel = import_module("pyodide_kernel")
    shell = kernel.ipython_shell
    shell.Completer.use_jedi = False  # which is large; IPython completes names without it
    explain_missing(shell)
    shorten_tracebacks()  # `import aisearch` came before there was a shell

    kernel.kernel_instance.lite_transform_manager.line_transforms.clear()  # its own %pip
    shell.register_magic_function(explain_no_pip, "line", "pip")
    shell.system = explain_no_pip  # for !pip, and any other line that begins with !
    shell.events.register("pre_run_cell", replace_input)
    shell.events.register("pre_run_cell", lambda cell: before_cell())


def leave_out_piplite() -> None:
    """Put an empty module in the place of the installer, on which the kernel sets options."""
    package: Any = ModuleType("piplite")
    package.piplite = ModuleType("piplite.piplite")
    sys.modules["piplite"] = package
    sys.modules["piplite.piplite"] = package.piplite


def explain_no_pip(line: str) -> None:
    print(say("live.no_pip"))


def replace_input(cell: object) -> None:
    """Replace the kernel's `input`, which it sets before each cell, and which would return None."""
    builtins.input = refuse_input


def refuse_input(prompt: object = "", /) -> NoReturn:
    raise RuntimeError(say("live.no_input"))
