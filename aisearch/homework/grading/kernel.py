"""The process in which one notebook runs. It takes cells one at a time, and tells how each went.

It is IPython without Jupyter's sockets and widgets, which would take longer to start than the
checks take to run.
"""

import io
import json
import os
import random
import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from multiprocessing import connection, parent_process
from numbers import Real
from typing import Any
from unittest.mock import MagicMock

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from aisearch.core.messages import say, set_language
from aisearch.core.tracing.crashes import users_frames
from aisearch.homework.report import Report
from aisearch.homework.sandbox.isolation import do_nothing, refuse_input

MOST_PRINTED = 20_000  # characters that are kept of a cell
LARGEST_FILE = 100_000_000  # bytes
# Students put these first, to install the course or to set Colab up.
IDLE_MAGICS = "pip", "conda", "mamba", "uv", "matplotlib", "sx", "system"


class Printed(io.StringIO):
    """Keeps the beginning of what is printed."""

    def write(self, text: str) -> int:
        room = MOST_PRINTED - self.tell()
        super().write(text[:room])
        return len(text)


def serve(pipe: Any, folder: str) -> None:
    """Run the cells that come through the pipe, in `folder`."""
    keep_to_itself(folder)
    kernel = Kernel()
    pipe.send_bytes(b"{}")
    with suppress(EOFError):
        while True:
            reply = kernel.run(**pipe.recv())
            pipe.send_bytes(json.dumps(reply).encode())  # which, unlike a pickle, runs nothing


def keep_to_itself(folder: str) -> None:
    """Cut this process off from the terminal, and end it if the grader ends."""
    os.chdir(folder)
    sys.path.insert(0, folder)
    os.environ |= {"MPLBACKEND": "agg", "IPYTHONDIR": f"{folder}-ipython"}
    os.environ["NBGRADER_EXECUTION"] = "autograde"
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    if sys.platform != "win32":
        import resource

        os.setsid()
        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))
    threading.Thread(target=end_with_parent, args=[os._exit], daemon=True).start()


def end_with_parent(end: Callable[[int], object]) -> None:
    parent = parent_process()
    if parent:
        connection.wait([parent.sentinel])
        end(1)


class Kernel:
    """An IPython shell that shows nothing, and notes the reports whose marks a cell asks for."""

    def __init__(self) -> None:
        config = Config({"HistoryManager": {"enabled": False}})
        shell: Any = InteractiveShell.instance(config=config)
        self.shell = shell
        shell.display_formatter.format = lambda *_, **__: ({}, {})
        shell.showtraceback = shell.showsyntaxerror = do_nothing
        shell.system = shell.getoutput = do_nothing
        shell.ask_exit = sys.exit
        shell.displayhook.write_output_prompt = do_nothing
        for name in IDLE_MAGICS:
            shell.register_magic_function(do_nothing, "line", name)
        shell.user_ns["input"] = refuse_input
        sys.modules["google"] = google = MagicMock()
        sys.modules["google.colab"] = google.colab
        random.seed(0)

        self.kept: dict[str, Any] = {}  # the values that the master's own cells gave
        self.reports: list[Report] = []
        for method in "points", "raise_if_failed":
            setattr(Report, method, self._noting(getattr(Report, method)))

    def _noting(self, method: Callable[..., Any]) -> Callable[..., Any]:
        def noted(report: Report, *arguments: Any, **keywords: Any) -> Any:
            self.reports.append(report)
            return method(report, *arguments, **keywords)

        return noted

    def run(
        self,
        source: str,
        keep: frozenset[str] = frozenset(),
        language: str = "",
        points: float | None = None,
        with_player: bool = False,
    ) -> dict[str, Any]:
        """Run a cell, and then `keep` these names. A check has its `points` and its `language`."""
        names = self.shell.user_ns
        if points is not None:
            names.update(self.kept)
            set_language(language)
        self.reports.clear()
        printed = Printed()
        with redirect_stdout(printed), redirect_stderr(Printed()):
            result = self.shell.run_cell(source, store_history=True)
            value = result.result
            if isinstance(value, Report) and points is not None:  # `.points` was left out
                value = value.points(points)
        self.kept |= {name: names[name] for name in keep if name in names}

        error = result.error_before_exec or result.error_in_exec
        reply: dict[str, Any] = {"printed": printed.getvalue()}
        if error:
            reply |= {
                "error": type(error).__name__,
                "words": words_of(error, with_line=points is None),
            }
        if points is not None:
            reply["value"] = value_text(value)
            failed = [report for report in self.reports if not report.passed]
            if failed:
                reply |= told_of(failed[0], with_player)
        return reply


def value_text(value: object) -> str:
    """Write a check's last value for nbgrader, which gives full marks for all but a number."""
    if value is not True and isinstance(value, Real):  # so False gets no marks
        return str(max(0.0, float(value)))
    return "no number"


def words_of(error: BaseException, with_line: bool) -> str:
    """Write an error without its traceback, which could show a hidden test."""
    words = f"{type(error).__name__}: {error}"[:MOST_PRINTED]
    frames = users_frames(error)
    if with_line and frames and not isinstance(error, SyntaxError):
        _frame, line = frames[0]
        return say("grade.at_line", error=words, line=line)
    return words


def told_of(report: Report, with_player: bool) -> dict[str, str]:
    told = {"fault": report.fault, "cause": report.cause, "report": report.text}
    if with_player and report.player:
        from aisearch.view.export.save import page_file, player_of

        player = player_of(report.player())
        if player is not None:
            runs = player.animation.runs
            page = page_file(runs, player, player.step, show=player.animation.show, predict=False)
            told["player"] = page.decode()
    return told
