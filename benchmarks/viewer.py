"""How long the viewer takes to show a step of a long trace."""

import os
import random
import shutil
from statistics import median

from playwright.sync_api import sync_playwright

from pyswip_bridge import load_problem, trace
from pyswip_bridge.tracing.viewer.page import page

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
TIME_STEPS = """steps => steps.map((step) => {
    const started = performance.now();
    search.go(step);
    document.body.offsetHeight;
    return performance.now() - started;
})"""


def run(seed):
    print("\nThe viewer, 10,000 steps: script and layout for one step")
    problem = load_problem("puzzle", start="527/804/361")
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        for algorithm in ("best-first", "depth-first", "breadth-first"):
            tab = browser.new_page()
            tab.set_content(page(trace(problem, algorithm, max_steps=10_000)))
            times = tab.evaluate(TIME_STEPS, random.Random(seed).sample(range(10_000), 100))
            print(f"  {algorithm:28} median {median(times):.0f} ms, worst {max(times):.0f} ms")
