import pytest
from firefox import firefox_tab
from lab_page import COURSE, ChromiumTab, Host, Lab

from pyswip_bridge.cli import main

PATH = "courses/ai 2"  # any path will do


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder that `lab --out` has written for the lab of missionaries and cannibals."""
    folder = tmp_path_factory.mktemp("host") / PATH
    assert main(["lab", str(COURSE / "crossing.toml"), "--out", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "firefox":
        with firefox_tab(folder) as opened:
            yield opened
    else:
        with request.getfixturevalue("browser").new_context() as context:
            yield ChromiumTab(context.new_page(), folder)


@pytest.fixture(scope="module")
def loaded_lab(tab, site):
    """The page is loaded once for all the tests of a file."""
    with Host(site.parents[1]) as host:
        lab = Lab(tab, host, f"{host.address}/{PATH}/")
        lab.visit()
        yield lab


@pytest.fixture
def lab(loaded_lab):
    """It starts with no files of the user's, and no test may see an error in a script."""
    loaded_lab.delete_files()
    for field in ("#algorithm", "#problem", "#options"):
        loaded_lab.set(field, "")
    loaded_lab.tab.errors.clear()
    yield loaded_lab
    assert loaded_lab.tab.errors == []


@pytest.fixture
def offline_lab(lab):
    """The same, and once loaded it may ask its host for nothing."""
    lab.host.requests.clear()
    yield lab
    assert lab.host.requests == []
