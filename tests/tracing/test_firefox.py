"""The viewer in Firefox, driven by WebDriver BiDi: Playwright cannot drive Debian's build."""

import json
import os
import shutil
import subprocess
from itertools import count

import pytest
from websockets.sync.client import connect

OFFLINE = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'
LISTENING = "WebDriver BiDi listening on "
TIMEOUT = 120  # seconds
LEFT, RIGHT, END = "\ue012", "\ue014", "\ue010"  # WebDriver's codes for the keys


class Tab:
    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, count(1), []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method, **params):
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        while (reply := json.loads(self._socket.recv(TIMEOUT)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def _evaluate(self, script):
        target = {"context": self._context}
        reply = self._ask("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"]

    def _perform(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._ask("input.performActions", context=self._context, actions=[source])

    def open(self, path):
        url = path.as_uri()
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def texts(self, selector):
        script = f"[...document.querySelectorAll('{selector}')].map((each) => each.textContent)"
        return [each["value"] for each in self._evaluate(script)["value"]]

    def press(self, key):
        self._perform("key", {"type": "keyDown", "value": key}, {"type": "keyUp", "value": key})

    def click(self, selector):
        element = {"sharedId": self._evaluate(f"document.querySelector('{selector}')")["sharedId"]}
        origin = {"type": "element", "element": element}
        self._perform(
            "pointer",
            {"type": "pointerMove", "x": 0, "y": 0, "origin": origin},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        )


@pytest.fixture
def tab(tmp_path):
    found = filter(None, map(shutil.which, ["firefox-esr", "firefox"]))
    program = os.environ.get("FIREFOX") or next(found)
    profile = tmp_path / "profile"
    profile.mkdir()
    (profile / "user.js").write_text(OFFLINE)
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    env = os.environ | {"HOME": str(tmp_path), "LC_ALL": "C.UTF-8"}
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as firefox:
        try:
            line = next(line for line in firefox.stderr if LISTENING in line)
            address = f"{line.partition(LISTENING)[2].strip()}/session"
            with connect(address, proxy=None, open_timeout=TIMEOUT, ping_interval=None) as socket:
                yield Tab(socket)
        finally:
            firefox.kill()


def test_a_search_is_stepped_through_in_firefox(cli, tab, tmp_path):
    cli("trace", "routes", "--html", tmp_path / "routes.html")
    tab.open(tmp_path / "routes.html")
    tab.click("#forward")
    for key in [RIGHT] * 9 + [LEFT]:
        tab.press(key)
    assert tab.texts("#count") == ["Step 10 / 38"]
    assert {"f=7↑", "f=8↑", "f=10↑", "f=10"} <= set(tab.texts("#tree .note"))
    assert [len(tab.texts(each)) for each in ("#prolog .lit", "#python .lit")] == [1, 1]
    assert len(tab.texts("#graph .node")) == 9
    tab.press(END)
    tab.click("#language")
    assert tab.texts("#count") == ["Шаг 38 / 38"]
    assert tab.errors == []

    (tmp_path / "broken.html").write_text("<script>missing()</script>")
    tab.open(tmp_path / "broken.html")
    assert tab.texts("script") == ["missing()"]
    assert tab.errors == ["ReferenceError: missing is not defined"]  # so errors would be seen
