"""A plain web server for a site's folder, and a student at the live course in a browser."""

import contextlib
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

import nbformat
from lab import CHROMIUM, QUIET

# Unlike localhost, this name gets none of what a browser keeps for https. No other name resolves.
HOST = "course.test"
ONLY_OUR_HOST = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{NOTEBOOK}?.sessionContext?.session?.kernel"
# It gives each code cell's source and outputs.
CELLS = f"{NOTEBOOK}.model.toJSON().cells.filter((cell) => cell.cell_type === 'code')"
RUN_ALL = "jupyterapp.commands.execute('notebook:run-all-cells')"


class Handler(SimpleHTTPRequestHandler):
    """It compresses nothing and sends no special header, like the simplest of hosts."""

    def copyfile(self, source, destination):
        data = source.read()
        self.server.sent.append((self.path.partition("?")[0], len(data)))
        with contextlib.suppress(ConnectionError):  # the page was closed
            destination.write(data)

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.sent = []  # each file's address and size
        self.url = f"http://{HOST}:{self.server_port}/"


@contextlib.contextmanager
def serving(folder):
    with Server(folder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def chromium_options():
    return {"executable_path": CHROMIUM, "args": [*QUIET, ONLY_OUR_HOST, "--no-proxy-server"]}


def live_address(site, path):
    return f"{site}live/notebooks/index.html?path={quote(path)}"


class Student:
    """One tab of the live course."""

    def __init__(self, page, site):
        self.page = page
        self.site = site

    def open(self, path):
        self.page.goto(live_address(self.site, path))
        return self.wait_for_notebook()

    def reload(self):
        self.page.reload()
        return self.wait_for_notebook()

    def wait_for_notebook(self):
        self.page.wait_for_function(f"Boolean({KERNEL})", timeout=90_000, polling=50)
        return self

    def press(self, name):
        self.page.locator("#ais-bar").get_by_role("button", name=name).first.click()

    def notice(self, kind):
        return self.page.locator(f".ais-notice[data-kind={kind}]")

    def download(self):
        with self.page.expect_download() as caught:
            self.page.locator(".ais-row").get_by_role("button").first.click()
        return caught.value

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("#ais-bar input").set_input_files(file)

    def upload_notebook(self, name, content):
        with self.page.expect_navigation():
            self.upload(name, content)
        return self.wait_for_notebook()

    def type(self, text):
        """Add text to the first code cell that is not locked, by the keyboard."""
        self.page.locator(".jp-CodeCell .cm-content:not([aria-readonly])").first.click()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.type(text)

    def first_code(self):
        return "".join(self.cells()[0]["source"])

    def run_all(self):
        self.page.evaluate(f"() => {RUN_ALL}")
        return self.cells()

    def cells(self):
        return self.page.evaluate(f"() => {CELLS}")

    def start(self, code):
        """Put code into the first code cell, and begin to run it."""
        self.page.evaluate(
            f"""(code) => {{
                const notebook = {NOTEBOOK}.content;
                const isCode = (cell) => cell.model.type === "code";
                notebook.activeCellIndex = notebook.widgets.findIndex(isCode);
                notebook.activeCell.model.sharedModel.setSource(code);
                window.running = jupyterapp.commands.execute("notebook:run-cell");
            }}""",
            code,
        )

    def finish(self):
        """Wait for the cell that was started, and give its text."""
        self.page.evaluate("() => running")
        return text_of(self.cells()[0])

    def run(self, code):
        self.start(code)
        return self.finish()


def text_of(cell):
    """Give what a cell has printed, returned or raised, as plain text."""
    parts = []
    for output in cell["outputs"]:
        if output["output_type"] == "error":
            parts.append(f"{output['ename']}: {output['evalue']}")
        else:
            parts.append("".join(output.get("text") or output["data"].get("text/plain", "")))
    return "".join(parts).strip()


def differences(cells, path):
    """List the cells whose text is not what an installed copy gives, which the file has stored."""
    stored = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    found = []
    for cell, expected in zip(cells, stored, strict=True):
        assert cell["execution_count"], f"not run: {expected.source}"
        text = comparable(cell)
        if text != comparable(expected):
            found.append((expected.source, text))
    return found


def comparable(cell):
    """Give the text without progress bars, and the number of figures, whose painter is another."""
    outputs = [output for output in cell["outputs"] if not is_progress(output)]
    texts = [text_of({"outputs": [output]}) for output in outputs]
    figures = [text for text in texts if re.fullmatch(r"<[^<>]+>", text)]
    others = [output for output, text in zip(outputs, texts, strict=True) if text not in figures]
    # A line that is printed over a cleared bar ends in the bar's blanks.
    lines = [line.rstrip(" ") for line in text_of({"outputs": others}).split("\n")]
    return "\n".join(lines), len(figures)


def is_progress(output):
    text = "".join(output.get("text", ""))
    return "\r" in text or ("text" in output and not text.strip())


def languages_in_turn(english, chinese):
    """Order the pairs so that every second item is of another pair, in each language in turn."""
    ordered = []
    for number, pair in enumerate(zip(english, chinese, strict=True)):
        ordered += reversed(pair) if number % 2 else pair
    return ordered
