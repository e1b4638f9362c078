"""Fixtures for the tests of pages, which run in a real Chromium."""

import os
import shutil

import pytest

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
LONGEST_WAIT = 120  # seconds, on a busy machine


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright  # slow, and few tests need it

    expect.set_options(timeout=1000 * LONGEST_WAIT)
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or next(found)
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def page(browser):
    """No test may see an error or a request for anything but the page itself."""
    page, faults = browser.new_page(locale="en-GB"), []
    page.set_default_timeout(1000 * LONGEST_WAIT)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on(
        "request", lambda request: request.is_navigation_request() or faults.append(request.url)
    )
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def stopped_clock(page):
    """The page's clock, whose timers fire only when the test moves it on."""
    page.clock.install(time=0)
    page.clock.pause_at(10 * LONGEST_WAIT)
    return page.clock


@pytest.fixture
def view(cli, page, tmp_path):
    def open_trace(*arguments):
        path = tmp_path / "trace.html"
        assert cli("trace", *arguments, "--html", path).status != 2
        page.goto(path.as_uri())
        return page

    return open_trace
