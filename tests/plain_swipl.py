"""Runs plain swipl, with none of the bridge, for the tests that hold us to what it does."""

import os
import subprocess

# At halt, swipl does not flush a stream that another thread holds. About once in a thousand runs
# on a busy machine, 9.2.9 so loses a last line that has no newline.
_UNBUFFERED = "set_stream(user_output, buffer(false))"


def plain_swipl(*arguments, locale="C.UTF-8"):
    return subprocess.run(
        ["swipl", "-f", "none", "-g", _UNBUFFERED, *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"LC_ALL": locale},
    )
