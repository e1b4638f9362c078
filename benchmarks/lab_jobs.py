"""Rows for lab.py: each job of the lab on a student's file, and the command that does the same."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from benchmarks import coursework
from pyswip_bridge.search.limits import MAX_STEPS

STATES = 100  # of the problem, at the small size
ITEMS = 1000  # in a query's answer
# Playwright's own waiting looks only twice a second, after the first half second.
UNTIL_IDLE = """async () => {
  do await new Promise(requestAnimationFrame); while (!document.getElementById("stop").disabled);
}"""


class Job(NamedTuple):
    title: str
    press: Callable[[], None]  # it returns when the right result is on the page
    command: list | None


class Course:
    """An exercise and the answers to it, as files in a folder."""

    def __init__(self, folder, scale):
        self._folder, self._scale = folder / str(scale), scale
        self._folder.mkdir()
        self.exercise = coursework.exercise(self._save, STATES * scale)

    def _save(self, name, text):
        (self._folder / name).write_text(text, encoding="utf-8")
        return self._folder / name

    def jobs(self, tab):
        """The page is made ready for each job just before that is yielded."""
        tab.on("dialog", _accept)
        tab.click("#desk-mine")
        tab.get_by_text("Ready", exact=True).wait_for()
        for language, file in coursework.answers(self._save, STATES * self._scale).items():
            for job in self._jobs_on(tab, language, file):
                yield job._replace(title=f"{job.title}, {language}")
            tab.click(".delete")
        tab.remove_listener("dialog", _accept)

    def _jobs_on(self, tab, language, file):
        def shows(button, text):
            return partial(press, tab, button, tab.locator("#shown").get_by_text(text).first)

        def steps(button):
            return partial(
                press, tab, button, tab.frame_locator("iframe").get_by_text("Step ").first
            )

        page = ["--html", self._folder / "steps.html"]
        own = [file, "--program", file]
        yield Job("open a file", partial(_open, tab, file), None)
        tab.fill("#options", f"--max-steps={MAX_STEPS}")  # the lab would cut the larger one short
        yield Job("step their search", steps(".step"), ["trace", *own, *page])
        tab.fill("#options", "")
        yield Job("compare", shows(".compare", "agree"), ["compare", *own])
        yield Job("explain", shows(".explain", "No fault"), ["explain", file])
        yield Job("check", shows("#check", "points: 3/3"), ["check", self.exercise, file])
        if language == "Prolog":
            goal = f"numlist(1, {ITEMS * self._scale}, L)"
            tab.fill("#goal", goal)
            yield Job("query", shows("#ask", "L = [1, 2"), ["query", goal, "--consult", file])

        tab.select_option("#algorithm", "breadth-first")
        books = ["trace", file, "--algorithm=breadth-first", f"--engine={language.lower()}"]
        yield Job("step the book's search", steps(".step"), [*books, *page])
        tab.select_option("#algorithm", "")

        text = file.read_text("utf-8").replace(*coursework.SLIPS[language])
        faulty = self._save(f"faulty{file.suffix}", text)
        tab.click(".cm-content")
        tab.keyboard.press("ControlOrMeta+a")
        tab.keyboard.insert_text(text)
        yield Job("explain a fault", shows(".explain", "first fault"), ["explain", faulty])
        suggested = ["check", "breadth-first", faulty, *page]
        yield Job("step that fault", steps("#step-fault"), suggested)


def _accept(dialog):
    dialog.accept()


def _open(tab, file):
    tab.set_input_files("#chooser", file)
    tab.evaluate(UNTIL_IDLE)
    tab.locator("#files").get_by_text(file.name).wait_for()


def press(tab, button, result):
    tab.click(button)
    tab.evaluate(UNTIL_IDLE)
    assert tab.locator("#shown iframe").count() or result.count(), tab.inner_text("#shown")
    result.wait_for()
