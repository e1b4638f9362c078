"""The lab in Chromium, served on this machine: beside its bare runtimes, and beside the command."""

import gzip
import os
import shutil
import subprocess
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks import lab_jobs
from benchmarks.commands import COMMAND
from benchmarks.timing import duration
from benchmarks.viewer import OFFLINE
from pyswip_bridge.cli.output import BAD, GOOD
from pyswip_bridge.lab.npm import installed_packages
from pyswip_bridge.lab.server import Server
from pyswip_bridge.lab.site import site
from pyswip_bridge.marking.exercise import find_exercise

COURSE = Path(__file__).parents[1] / "tests" / "marking" / "coursework" / "lab"
LABS = {
    "prolog": COURSE / "class" / "Участник_101_assignsubmission_file" / "lab2.pl",
    "python": COURSE / "class" / "Участник_102_assignsubmission_file" / "main.py",
}
ENTRIES = {"prolog": "bdth/3", "python": "bfs"}  # their breadth-first searches
ROUNDS = 3
PAUSE = 1  # seconds in which a user reads a result, and the lab readies its next worker
BARE_PAGE = b"""<script>
new Worker("bare.js", { type: "module" }).onmessage = () => (document.title = "started");
</script>"""
BARE_WORKER = b"""import { loadPyodide } from "./pyodide.mjs";
import SWIPL from "./swipl-web.js";
const [python, { prolog }] = await Promise.all([loadPyodide(), SWIPL({ arguments: ["-q"] })]);
if (python.runPython("1 + 1") === prolog.query("X is 1 + 1").once().X) postMessage("started");"""


def run(_seed):
    files = _site_for(COURSE / "crossing.toml")
    packed = [
        data if name.endswith(".bin") else gzip.compress(data) for name, data in files.items()
    ]
    print(f"\nThe lab's download: {sum(map(len, packed)) / 1e6:.1f} MB compressed; at most 12")
    print(f"  from a host that compresses nothing: {sum(map(len, files.values())) / 1e6:.1f} MB")
    with sync_playwright() as playwright, _served(files) as lab, _served(_bare_site()) as bare:
        for language in LABS:
            cold = [
                (_visit(playwright, lab, language), _start(playwright, bare)) for _ in range(ROUNDS)
            ]
            _report(f"A cold visit to the first step, {language}", "a bare start", cold, 2)
            with _new_tab(playwright) as tab:
                _first_step(tab, lab, language)
                _further_runs(tab, language)
        _ten_times_the_size(playwright)


def _site_for(path):
    exercise = find_exercise(str(path))
    exercise.prepare()
    return site(exercise)


def _bare_site():
    packages = installed_packages()
    paths = [*packages.glob("pyodide/py*"), *packages.glob("swipl-wasm/dist/swipl/swipl-web.*")]
    files = {path.name: path.read_bytes() for path in paths}
    files["swipl-web.js"] += b"\nexport default SWIPL;"
    return files | {"index.html": BARE_PAGE, "bare.js": BARE_WORKER}


@contextmanager
def _served(files):
    with Server(files, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.address
        server.shutdown()


@contextmanager
def _new_tab(playwright):
    """In a new browser, which has compiled and cached nothing."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with playwright.chromium.launch(executable_path=path, args=OFFLINE) as browser:
        tab = browser.new_page()
        tab.set_default_timeout(120_000)
        yield tab


def _start(playwright, address):
    with _new_tab(playwright) as tab:
        started = time.perf_counter()
        tab.goto(address)
        tab.wait_for_function("document.title === 'started'")
        return time.perf_counter() - started


def _visit(playwright, address, language):
    with _new_tab(playwright) as tab:
        return _seconds(_first_step, tab, address, language)


def _first_step(tab, address, language):
    tab.goto(address)
    tab.click(f"#new-{language}")
    tab.keyboard.insert_text(LABS[language].read_text("utf-8"))
    tab.fill("#options", f"--entry {ENTRIES[language]}")
    _step(tab)


def _step(tab):
    lab_jobs.press(tab, ".step", tab.frame_locator("iframe").get_by_text("Step 1 /"))


def _check(tab):
    lab_jobs.press(tab, "#check", tab.get_by_text("points: 10/10"))


def _further_runs(tab, language):
    file = LABS[language]
    with tempfile.TemporaryDirectory() as folder:
        handout, page = Path(folder, "handout.toml"), Path(folder, "trace.html")
        _command("check", COURSE / "crossing.toml", "--handout", handout)
        trace = ["trace", file, "--program", file, "--entry", ENTRIES[language], "--html", page]
        for title, press, words in [
            ("run", _step, trace),
            ("Check", _check, ["check", handout, file]),
        ]:
            after_a_pause, at_once = [], []
            for _ in range(ROUNDS):
                tab.wait_for_timeout(1000 * PAUSE)
                command = _seconds(_command, *words)
                after_a_pause.append((_seconds(press, tab), command))
                at_once.append((_seconds(press, tab), command))
            _report(f"A further {title}, {language}", "the command", after_a_pause, 4)
            _report(f"A further {title} with no pause, {language}", "the command", at_once, 4)


def _ten_times_the_size(playwright):
    """Each job once, from the press of its button until its result is on the page."""
    cells = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, _new_tab(playwright) as tab:
        for scale in (1, 10):
            course = lab_jobs.Course(Path(folder), scale)
            with _served(_site_for(course.exercise)) as address:
                tab.goto(address)
                for job in course.jobs(tab):
                    # The command's run stands for the user's pause between two jobs.
                    command = job.command and duration(_seconds(_command, *job.command))
                    in_browser = duration(_seconds(job.press))
                    cells[job.title].append((in_browser, command or "-"))
    print(f"\n{'':44}{'browser':>9}{'×10':>9}{'command':>9}{'×10':>9}")
    for title, sizes in cells.items():
        row = (cell for pair in zip(*sizes, strict=True) for cell in pair)
        print(f"{title:44}{''.join(f'{cell:>9}' for cell in row)}")


def _command(*words):
    status = subprocess.run([COMMAND, *words], capture_output=True).returncode
    assert status in (GOOD, BAD), words  # a faulty search is timed too


def _seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def _report(title, yardstick, pairs, most):
    ours, theirs = zip(*pairs, strict=True)
    ratios = [mine / other for mine, other in pairs]
    spread = f"{median(ratios):.1f}× ({min(ratios):.1f}–{max(ratios):.1f})"
    print(f"\n{title}: {duration(median(ours))}\n  {yardstick}: {duration(median(theirs))}")
    print(f"  {spread} as long; it should be at most {most}×", flush=True)
