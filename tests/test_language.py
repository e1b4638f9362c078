import os
import subprocess
import sys

import pytest

ASK = "from pyswip_bridge.language import current_language; print(current_language())"


@pytest.mark.parametrize(
    ("wishes", "language"),
    [("uk:ru", "ru"), ("ru_RU.UTF-8", "ru"), ("uk:en_GB:ru", "en"), ("uk", "en"), ("rup", "en")],
)
def test_the_first_language_that_we_speak_is_taken(wishes, language):
    env = os.environ | {"LANGUAGE": wishes}
    assert (
        subprocess.check_output([sys.executable, "-c", ASK], env=env, text=True).strip() == language
    )
