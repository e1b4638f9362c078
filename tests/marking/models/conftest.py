import pytest


@pytest.fixture
def check(cli, write):
    """The row of one submission, given as text."""

    def run(exercise, text, *options):
        submission = write("work.py" if "def " in text else "work.pl", text)
        (row,) = cli("check", exercise, submission, "--json", *options).json["results"]
        return row

    return run
