import pytest


@pytest.fixture
def grade(cli, write):
    def run(exercise, text, *options, encoding="utf-8"):
        path = write("work.py" if "def " in text else "work.pl", text, encoding)
        done = cli("check", exercise, path, "--json", "--timeout", "60", *options)
        (result,) = done.json["results"]
        assert done.status == (0 if result["verdict"] == "pass" else 1)
        return result

    return run
