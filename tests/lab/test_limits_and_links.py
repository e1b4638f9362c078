"""Whatever a program does, the page lives on, the next run is right, and typed work is kept."""

import base64
import json
import zlib

import pytest
from lab_page import COURSE, Host

RIGHT_IN_PYTHON = COURSE / "class" / "Участник_102_assignsubmission_file" / "main.py"
ENDLESS_RULE = """start = 0
def is_goal(state): return False
def successors(state):
    while True: pass
"""
MARKUP = "<img src=x onerror=document.title='run'></script><b id=bold>"


def link_to(lab, files, **choices):
    chosen = {"algorithm": "", "problem": "", "options": "", "file": ""} | choices
    packed = zlib.compress(json.dumps({"files": files, "choices": chosen}).encode())
    return f"{lab.address}#program={base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def go_to(lab, link):
    lab.tab.evaluate(f"void (location.href = {json.dumps(link)})")


def follow(lab, link):
    go_to(lab, link)
    lab.wait_for(lambda: not lab.property("#from-link", "hidden"))


def test_stop_ends_a_flood_and_the_next_run_works(offline_lab):
    lab = offline_lab
    lab.write("prolog", "flood :- writeln(more), flood.\n")
    lab.set("#options", "--timeout 1000")
    lab.set("#goal", "flood")
    lab.tab.click("#ask")
    lab.wait_for(lambda: lab.tab.texts("#printed")[0].endswith("is not shown.)"))
    assert len(lab.tab.texts("#printed")[0]) < 21_000
    lab.tab.click("#stop")
    assert (lab.tab.texts("#shown"), lab.tab.texts("#status")) == (["Stopped."], ["Ready"])
    assert lab.lines()[0] == "flood :- writeln(more), flood."
    lab.set("#goal", "X is 2 ** 100")
    assert lab.run("#ask") == f"X = {2**100}"


@pytest.mark.parametrize("goal", ["repeat, fail", "loop"], ids=["heartbeat", "no heartbeat"])
def test_a_query_is_held_to_its_time_limit(offline_lab, goal):
    offline_lab.write("prolog", "loop :- loop.\n")
    offline_lab.set("#options", "--timeout 3")
    offline_lab.set("#goal", goal)
    assert offline_lab.run("#ask").startswith("Stopped: ")


def test_a_python_rule_that_never_returns_is_held_to_the_time_limit(offline_lab):
    lab = offline_lab
    lab.write("python", ENDLESS_RULE)
    lab.set("#algorithm", "breadth-first")
    lab.set("#options", "--timeout 1")
    lab.run(".step")
    assert "the time limit of 1 s (--timeout) was reached" in json.dumps(lab.viewer_data())


def test_a_submission_meets_the_limits_of_the_command(offline_lab, cli, write):
    """Each of the files ends its Python, so the job also needs more than the usual spare ones."""
    files = [
        write("work/a.py", "while True:\n    try: print('more' * 100)\n    except: pass\n"),
        write("work/b.py", "import os\nos._exit(3)\n"),
    ]
    offline_lab.open_files(*files)
    offline_lab.run("#check")
    command = ["check", COURSE / "crossing.toml", *files, "--student", "me", "--json"]
    (row,) = cli(*command).json["results"]
    assert row["verdict"] == "limit"
    assert offline_lab.tab.texts(".verdict, .mark dd") == [row["verdict"], row["message"]]


def test_one_run_does_not_change_the_next(offline_lab):
    lab = offline_lab
    spoiler = "import builtins, heapq, json\nheapq.heappush = json.loads = builtins.sorted = None\n"
    lab.write("python", spoiler)
    lab.run(".step")
    lab.paste(RIGHT_IN_PYTHON.read_text("utf-8"))
    assert "points: 10/10" in lab.run("#check")


def test_a_link_is_shared_and_typed_work_survives_it_and_a_reload(lab):
    lab.write("prolog", "shared('да').\n")
    lab.tab.click("#share")
    link = lab.wait_for(lambda: lab.property("#address", "value"))
    lab.paste("mine(later).\n")
    lab.tab.open("about:blank")
    lab.visit(link)
    assert not lab.property("#from-link", "hidden")
    assert lab.property("#result", "hidden")  # nothing has run
    lab.set("#goal", "shared(X)")
    assert lab.run("#ask") == "X = да"

    lab.paste("shared(edited).\n")
    lab.tab.reload()
    lab.wait_for(lambda: lab.lines()[:1] == ["shared(edited)."])
    lab.tab.click("#keep")
    assert lab.tab.texts("#files button") == ["search.pl", "search_2.pl"]
    lab.tab.click("#files button")
    assert lab.lines()[0] == "mine(later)."
    lab.wait_until_idle()
    assert not [each for each in lab.host.requests if "program" in each]


def test_a_links_text_stays_text(offline_lab):
    lab, name = offline_lab, "<b id=bold>.py"
    program = f"""print({MARKUP!r})
start = {MARKUP!r}
def is_goal(state): return state == "end"
def successors(state): return ["end"]
"""
    follow(lab, link_to(lab, {name: program}, algorithm="depth-first"))
    assert lab.tab.texts("#files button") == [name]
    lab.run(".step")
    assert lab.tab.texts("#printed")[0].startswith(MARKUP)
    assert MARKUP in lab.in_viewer("#sentence")
    for in_frame in (False, True):
        assert lab.tab.evaluate("document.querySelectorAll('#bold, img').length", in_frame) == 0


def test_a_links_code_reaches_no_host_and_no_script_of_its_own_runs(offline_lab, tmp_path):
    lab = offline_lab
    with Host(tmp_path) as other:
        # A problem's file runs in the Python that talks to the page, so it can forge a reply.
        forged = "<p id=said>no script ran</p><script>said.textContent = 'it ran'</script>"
        program = f"""import json, lab_worker, pyodide_js
for number, address in enumerate([{other.address!r}, {lab.address!r}]):
    try:
        pyodide_js.FS.createLazyFile("/tmp", str(number), address, True, False).contents.length
    except Exception as error:
        print("NetworkError" in str(error))
lab_worker.tell(json.dumps({{"kind": "reply", "reply": {{"viewer": {forged!r}}}}}))
"""
        follow(lab, link_to(lab, {"problem.py": program}, algorithm="depth-first"))
        lab.run(".step")
        assert lab.tab.texts("#printed") == ["True\nTrue\n"]
        assert lab.in_viewer("#said") == "no script ran"
        assert lab.tab.evaluate("origin", in_frame=True) == "null"  # so it cannot read our storage
        assert other.requests == []
    lab.tab.errors.clear()  # Firefox counts each refusal as one


def test_a_damaged_link_says_so(offline_lab):
    lab = offline_lab
    go_to(lab, link_to(lab, {"a.pl": "a."})[:-6])
    lab.wait_for(lambda: "cut short" in lab.tab.texts("#shown")[0])
