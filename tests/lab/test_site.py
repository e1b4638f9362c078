"""The command: the site that it writes, and its server."""

import gzip
import json
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from lab_page import COURSE

from pyswip_bridge.errors import InputError
from pyswip_bridge.lab import npm
from pyswip_bridge.lab.server import Server


def contents_of(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    return {
        path.name: gzip.decompress(path.read_bytes())
        if path.suffix == ".bin"
        else path.read_bytes()
        for path in files
    }


def test_the_site_has_the_handout_and_none_of_the_teachers_code(site, cli, tmp_path):
    everything = b"\n".join(contents_of(site).values())
    cli("check", COURSE / "crossing.toml", "--handout", tmp_path / "handout.toml")
    assert (tmp_path / "handout.toml").read_bytes() in everything
    code = [line.strip() for line in (COURSE / "crossing.pl").read_bytes().splitlines()]
    assert [line for line in code if len(line) > 20 and line in everything] == []
    assert str(COURSE).encode() not in everything


def test_the_download_is_at_most_12_mb(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    compressed = [
        path.read_bytes() if path.suffix == ".bin" else gzip.compress(path.read_bytes())
        for path in files
    ]
    assert sum(map(len, compressed)) <= 12_000_000


def test_the_licences_are_kept(site):
    text = (site / "LICENCES.txt").read_text("utf-8")
    sections = {each.split()[0]: each for each in re.split(r"(?m)^={80}\n", text)[1:]}
    used = ["pyodide", "swipl-wasm", "@codemirror/view", "chardet", "pygments", "pyflakes", "dagre"]
    assert set(used) <= sections.keys()
    assert [name for name, each in sections.items() if len(each) < 300] == []


def test_each_package_is_pinned_by_its_hash_and_names_no_host():
    lock = json.loads(npm.LOCK.read_text("utf-8"))
    packages = [each for path, each in lock["packages"].items() if path]
    assert all(each["integrity"].startswith("sha512-") for each in packages)
    assert "http" not in json.dumps([{**each, "integrity": ""} for each in packages])


def test_a_missing_npm_is_a_clear_error(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(npm, "cache_folder", lambda: tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    done = cli("lab", "--out", tmp_path / "site")
    assert (done.status, "needs npm" in done.err) == (2, True)
    assert list(tmp_path.iterdir()) == []


def test_a_tool_that_fails_is_quoted(tmp_path):
    npm.run_tool("node", ["-e", "console.error('only a warning')"], tmp_path)
    with pytest.raises(InputError, match="node failed: no room"):
        npm.run_tool("node", ["-e", "console.error('no room'); process.exitCode = 1"], tmp_path)


def test_out_replaces_only_an_earlier_lab(cli, write, site):
    page = write("home/index.html", "mine")
    for place in (page.parent, page):
        done = cli("lab", "--out", place)
        assert (done.status, "new or empty folder" in done.err) == (2, True)
    assert [each.read_text() for each in page.parent.iterdir()] == ["mine"]
    page.write_bytes((site / "index.html").read_bytes())
    assert cli("lab", "--out", page.parent).status == 0
    assert '"exercise": null' in page.read_text("utf-8")


def test_a_port_that_is_taken_is_a_clear_error(cli):
    with Server({}, 0) as first:
        assert first.socket.getsockname()[0] == "127.0.0.1"
        done = cli("lab", "--port", first.server_port)
    assert (done.status, "name another with --port" in done.err) == (2, True)


def test_the_command_serves_the_site_and_nothing_else():
    command = [sys.executable, "-m", "pyswip_bridge", "lab", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://(127\.0\.0\.1:\d+)/", server.stdout.readline())[1]

            def status(path, **headers):
                connection = HTTPConnection(address)
                connection.request("GET", path, headers=headers)
                with connection.getresponse() as response:
                    return response.status

            assert [status("/"), status("/main.js"), status("/../site.py")] == [200, 200, 404]
            assert status("/", Host="other.invalid") == 403
        finally:
            server.send_signal(signal.SIGTERM)
