"""Debian's Firefox, driven over WebDriver BiDi, since Playwright drives only its own build."""

import contextlib
import json
import shutil
import subprocess
import time

import websocket

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
NO_NETWORK = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'


class Firefox:
    def __init__(self, port):
        self.socket = websocket.create_connection(
            f"ws://127.0.0.1:{port}/session", 180, suppress_origin=True, http_no_proxy=["*"]
        )
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, path):
        self.visit(path.as_uri())

    def visit(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def wait_for(self, expression):
        deadline = time.monotonic() + 90
        while not self.value(f"Boolean({expression})"):
            assert time.monotonic() < deadline, expression
            time.sleep(0.1)

    def value(self, expression):
        """Once the page has been drawn again."""
        drawn = "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
        reply = self.send(
            "script.evaluate",
            expression=f"{drawn}.then(() => {expression}).then(v => JSON.stringify(v ?? null))",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def click(self, selector):
        box = self.value(f"document.querySelector({selector!r}).getBoundingClientRect()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def press(self, key):
        self.act("key", [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")])

    def act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])


@contextlib.contextmanager
def running_firefox(profile):
    (profile / "user.js").write_text(NO_NETWORK, encoding="utf-8")
    options = "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"
    process = subprocess.Popen([FIREFOX, *options], stderr=subprocess.DEVNULL)
    try:
        for _ in range(600):
            with contextlib.suppress(OSError, ValueError):
                address = json.loads((profile / "WebDriverBiDiServer.json").read_bytes())
                break
            time.sleep(0.1)
        yield Firefox(address["ws_port"])
    finally:
        process.terminate()
        process.wait(30)
