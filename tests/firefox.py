"""A real Firefox, driven by WebDriver BiDi: Playwright cannot drive Debian's build."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

LISTENING = re.compile(r"WebDriver BiDi listening on (\S+)\n")
TIMEOUT = 180  # seconds
# WebDriver's codes for the keys that Playwright knows by name.
KEYS = {
    **{"Tab": "\ue004", "Enter": "\ue007", "Control": "\ue009", "Escape": "\ue00c"},
    **{"End": "\ue010", "ArrowLeft": "\ue012", "ArrowRight": "\ue014", "Meta": "\ue03d"},
}


class FirefoxTab:
    def __init__(self, socket, downloads):
        self._socket, self._numbers, self.errors = socket, count(1), []
        self.downloads = downloads
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method, **params):
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        while (reply := json.loads(self._socket.recv(TIMEOUT)))["type"] == "event":
            self._note(reply)
        assert reply["type"] == "success", reply
        return reply["result"]

    def wait_for_an_error(self):
        """The browser reports errors in its own time."""
        while not self.errors:
            self._note(json.loads(self._socket.recv(TIMEOUT)))

    def _note(self, event):
        if event["params"]["level"] == "error":
            self.errors.append(event["params"]["text"])

    def _evaluate(self, script, context=None):
        target = {"context": context or self._context}
        reply = self._ask("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"]

    def _element(self, selector):
        found = f"document.querySelector({json.dumps(selector)})"
        self._evaluate(f"{found}.scrollIntoView({{block: 'center'}})")
        return {"sharedId": self._evaluate(found)["sharedId"]}

    def _perform(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._ask("input.performActions", context=self._context, actions=[source])

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def reload(self):
        self._ask("browsingContext.reload", context=self._context, wait="complete")

    def evaluate(self, script, in_frame=False):
        """The value of an expression or its promise, in the page or in its one frame."""
        context = None
        if in_frame:
            (page,) = self._ask("browsingContext.getTree", root=self._context)["contexts"]
            context = page["children"][-1]["context"]
        as_json = f"(async () => JSON.stringify(await ({script}) ?? null))()"
        return json.loads(self._evaluate(as_json, context)["value"])

    def texts(self, selector):
        found = f"document.querySelectorAll({json.dumps(selector)})"
        return self.evaluate(f"[...{found}].map((each) => each.textContent)")

    def press(self, keys):
        """One key, or several together, as in Control+a."""
        values = [KEYS.get(key, key) for key in keys.split("+")]
        downs = [{"type": "keyDown", "value": value} for value in values]
        self._perform("key", *downs, *({"type": "keyUp", "value": value} for value in values))

    def click(self, selector):
        origin = {"type": "element", "element": self._element(selector)}
        self._perform(
            "pointer",
            {"type": "pointerMove", "x": 0, "y": 0, "origin": origin},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        )

    def choose_files(self, selector, paths):
        element, files = self._element(selector), [*map(str, paths)]
        self._ask("input.setFiles", context=self._context, element=element, files=files)


@contextmanager
def firefox_tab(folder):
    """The folder takes its profile and its downloads."""
    found = filter(None, map(shutil.which, ["firefox-esr", "firefox"]))
    program = os.environ.get("FIREFOX") or next(found)
    profile, downloads = folder / "profile", folder / "downloads"
    profile.mkdir()
    downloads.mkdir()
    preferences = {
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "browser.download.folderList": 2,  # the folder that is named below
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
    }
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    env = os.environ | {"HOME": str(folder), "LC_ALL": "C.UTF-8"}
    log = folder / "firefox.log"  # a pipe that nobody read would fill, and stop the browser
    with log.open("w") as stderr, subprocess.Popen(command, env=env, stderr=stderr) as firefox:
        try:
            while not (listening := LISTENING.search(log.read_text(errors="replace"))):
                assert firefox.poll() is None, log.read_text(errors="replace")
                time.sleep(0.05)
            address = f"{listening[1]}/session"
            with connect(
                address, proxy=None, open_timeout=TIMEOUT, ping_interval=None, max_size=None
            ) as socket:
                yield FirefoxTab(socket, downloads)
        finally:
            firefox.kill()
