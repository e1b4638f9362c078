"""The lab's page as a user works it, in either browser, and a plain static host for it."""

import json
import re
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from browser_fixtures import LONGEST_WAIT

COURSE = Path(__file__).parents[1] / "marking" / "coursework" / "lab"
CONTROL = "Meta" if sys.platform == "darwin" else "Control"


class Host(ThreadingHTTPServer):
    """Serves a folder with no special headers, and notes what it is asked for."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.address, self.requests = f"http://127.0.0.1:{self.server_port}", []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.requests.append(self.path)


class ChromiumTab:
    """Playwright's page, with the methods of FirefoxTab."""

    def __init__(self, page, downloads):
        self.page, self.downloads, self.errors = page, downloads, []
        page.set_default_timeout(1000 * LONGEST_WAIT)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("download", self._save)
        self.open, self.reload, self.click = page.goto, page.reload, page.click
        self.press, self.choose_files = page.keyboard.press, page.set_input_files

    def _save(self, file):
        """The file gets its name only when it is whole, as in Firefox."""
        file.save_as(draft := self.downloads / "unfinished")
        draft.replace(self.downloads / file.suggested_filename)

    def evaluate(self, script, in_frame=False):
        return (self.page.frames[-1] if in_frame else self.page).evaluate(f"async () => ({script})")

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()


class Lab:
    def __init__(self, tab, host, address):
        self.tab, self.host, self.address = tab, host, address

    def visit(self, address=None):
        self.tab.open(address or self.address)
        self.wait_until_idle()

    def wait_for(self, read):
        """What `read` gives, once that is something."""
        end = time.monotonic() + LONGEST_WAIT
        while not (found := read()):
            assert time.monotonic() < end, self.tab.texts("#status, #result")
            self.tab.evaluate("new Promise((resolve) => setTimeout(resolve, 50))")
        return found

    def wait_until_idle(self):
        self.wait_for(lambda: self.property("#progress", "hidden"))

    def property(self, selector, name):
        return self.tab.evaluate(f"document.querySelector({json.dumps(selector)})?.{name}")

    def run(self, selector):
        """Press a button, and give the text that its job shows."""
        self.tab.click(selector)
        self.wait_until_idle()
        return self.property("#shown", "innerText")

    def set(self, selector, value):
        self.property(selector, f"setAttribute('data-set', {json.dumps(value)})")
        self.tab.evaluate(
            f"""((field) => {{
              field.value = field.dataset.set;
              for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind));
            }})(document.querySelector({json.dumps(selector)}))"""
        )

    def paste(self, text, pane=".pane"):
        """Put the text in the place of all that is in an editor, by way of the clipboard."""
        self.tab.evaluate(
            f"""((area) => {{
              area.value = {json.dumps(text)};
              area.oncopy = () => setTimeout(() => area.remove());
              document.body.append(area);
              area.focus();
              area.select();
            }})(document.createElement("textarea"))"""
        )
        self.tab.press(f"{CONTROL}+c")
        self.property(f"{pane} .cm-content", "focus()")
        self.tab.press(f"{CONTROL}+a")
        self.tab.press(f"{CONTROL}+v")

    def write(self, language, text):
        self.tab.click("#desk-mine")
        self.tab.click(f"#new-{language}")
        self.paste(text)

    def open_files(self, *paths):
        self.tab.click("#desk-mine")
        self.tab.choose_files("#chooser", paths)
        self.wait_for(lambda: self.tab.texts("#files button"))
        self.wait_until_idle()

    def delete_files(self):
        self.tab.click("#desk-mine")
        self.tab.evaluate("void (window.confirm = () => true)")
        while self.tab.texts("#files button"):
            self.tab.click(".delete")

    def lines(self, pane=".pane"):
        return self.tab.texts(f"{pane} .cm-line")

    def saved(self, selector, name):
        """Press a button that saves a file, and give the file's bytes."""
        path = self.tab.downloads / name
        path.unlink(missing_ok=True)
        self.tab.click(selector)
        return self.wait_for(lambda: path.exists() and path.read_bytes())

    def viewer_data(self):
        assert self.property("iframe", "title"), self.tab.texts("#result")
        return data_in(self.property("iframe", "srcdoc"))

    def in_viewer(self, selector):
        """The text of an element of the viewer, once its scripts have filled it in."""
        assert self.property("iframe", "title"), self.tab.texts("#result")
        script = f"document.querySelector({json.dumps(selector)})?.textContent"
        self.wait_for(lambda: self.tab.evaluate("document.activeElement.tagName") == "IFRAME")
        return self.wait_for(lambda: self.tab.evaluate(script, in_frame=True))


def data_in(viewer):
    """All that a viewer shows: its steps, nodes, states, answers, listings and words."""
    return json.loads(re.search(r'(?s)type="application/json">(.*?)</script>', viewer)[1])
