"""Each installer's layout, as folders with empty files in them."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from pyswip_bridge.bridge.hosts import installations
from pyswip_bridge.bridge.hosts.locate import chosen, executable, locate

APP = "Applications/SWI-Prolog.app/Contents"
FRAMEWORK = "Library/Frameworks/swipl.framework/Versions/A"
MAC = {
    "9": (f"{APP}/Frameworks/libswipl.9.dylib", f"{APP}/swipl"),
    "10.0": (f"{APP}/Frameworks/libswipl.10.dylib", f"{APP}/Resources/swipl"),
    "10.1": (f"{FRAMEWORK}/swipl", f"{FRAMEWORK}/Resources/swipl"),
}
MAC_SWIPL = {
    "9": f"{APP}/MacOS/swipl",
    "10.0": f"{APP}/MacOS/swipl",
    "10.1": "Applications/swipl-win.app/Contents/MacOS/swipl",
}
WINDOWS = ("Program Files/swipl/bin/libswipl.dll", "Program Files/swipl")
ELSEWHERE = ("Пролог 10/bin/libswipl.dll", "Пролог 10")
HOMEBREW = ("Cellar/lib/swipl/lib/arm64-darwin/libswipl.dylib", "Cellar/lib/swipl")


@pytest.fixture
def install(tmp_path, write, monkeypatch):
    """Lays an installation out on a computer that has no other."""
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path / "Program Files"))
    monkeypatch.delenv("SWI_HOME_DIR", raising=False)
    monkeypatch.delenv("LIBSWIPL_PATH", raising=False)
    monkeypatch.setattr(installations, "MAC_ROOTS", [tmp_path])
    monkeypatch.setattr(installations, "_in_the_registry", list)
    return lambda library, home: (
        str(write(library, "")),
        str(write(f"{home}/boot.prc", "").parent),
    )


def found(platform):
    return next(installations.installations(platform), None)


@pytest.mark.parametrize("version", MAC)
def test_macos(install, write, version):
    assert found("darwin") is None
    assert install(*MAC[version]) == found("darwin")
    swipl = write(MAC_SWIPL[version], "")
    assert list(installations.executables_at(found("darwin").home)) == [str(swipl)]


@pytest.mark.skipif(sys.platform == "win32", reason="its swipl is a shell script")
def test_homebrew_when_it_is_not_on_path(install, write):
    library, home = install(*HOMEBREW)
    write("opt/homebrew/bin/swipl", f"#!/bin/sh\necho 'PLBASE=\"{home}\";'").chmod(0o755)
    assert found("darwin") == (library, home)


def test_windows_takes_path_then_the_usual_folder(install, monkeypatch):
    assert found("win32") is None
    usual, other = install(*WINDOWS), install(*ELSEWHERE)
    assert found("win32") == usual
    monkeypatch.setenv("PATH", os.pathsep.join(["", "gone", os.path.dirname(other[0]) + os.sep]))
    assert found("win32") == other


def test_what_an_uninstaller_leaves_is_passed_over(install):
    os.remove(install(*MAC["10.1"])[0])
    assert install(*MAC["10.0"]) == found("darwin")


@pytest.mark.parametrize("layout", [*MAC.values(), WINDOWS, ELSEWHERE, HOMEBREW])
def test_swi_home_dir_is_enough(install, monkeypatch, layout):
    library, home = install(*layout)
    monkeypatch.setenv("SWI_HOME_DIR", home)
    assert chosen() == (library, home)


def test_the_real_one_runs_from_an_application_folder(child, tmp_path):
    real = locate()
    library, home = (tmp_path / "My programs" / each for each in MAC["10.0"])
    shutil.copytree(real.home, home, symlinks=True)
    library.parent.mkdir()
    if not (home / WINDOWS[0].partition("swipl/")[2]).exists():
        library.symlink_to(real.library)
    if sys.platform != "win32":  # where it is inside the home folder
        shutil.rmtree(home / "bin", ignore_errors=True)
        swipl = tmp_path / "My programs" / MAC_SWIPL["10.0"]
        swipl.parent.mkdir()
        swipl.symlink_to(executable())
    code = """
        import os
        homes = {Program().once("current_prolog_flag(home, H)")["H"] for _ in "12"}
        print(*homes, "LIBSWIPL_PATH" in os.environ, sep="\\n")
    """
    used, is_told = child(code, {"SWI_HOME_DIR": str(home), "PATH": ""}).splitlines()
    assert (Path(used), is_told) == (home, "False")


def test_a_library_that_does_not_load_is_named(install, child):
    library, home = install(*MAC["10.0"])
    code = """
        try:
            Program()
        except PrologError as error:
            print(error)
    """
    assert f"{library} does not load" in child(code, {"SWI_HOME_DIR": home})


def test_threads_may_all_ask_first(child):
    code = """
        import sys, threading
        from concurrent.futures import ThreadPoolExecutor
        from pyswip_bridge.bridge.hosts.locate import locate
        sys.setswitchinterval(1e-6)
        together = threading.Barrier(8)
        def located(_):
            together.wait()
            return locate()
        print(len(set(ThreadPoolExecutor(8).map(located, range(8)))))
    """
    assert child(code) == "1"
