import pytest

from pyswip_bridge.marking.explain.text_findings import prolog_findings, python_findings
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.submission import Text


@pytest.fixture(scope="module")
def in_prolog():
    """Gives the line and the message of each finding in a Prolog text."""
    submission = PrologSubmission()
    submission.are_book_names_promised = False

    def findings(text):
        submission.allow(30)
        found = prolog_findings(submission, [Text("lab.pl", text)])
        return [(each.line, each.message.removeprefix("syntax error: ")) for each in found]

    yield findings
    submission.close()


@pytest.fixture
def in_python():
    def findings(text):
        found = python_findings([Text("lab.py", text)])
        return [(each.line, each.message.removeprefix("syntax error: ")) for each in found]

    return findings
