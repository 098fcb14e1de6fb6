import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

NOBODY = 65534


@pytest.fixture
def ordinary_users_folder():
    """The test runs as its owner, who is never root: file permissions would not stop root."""
    if os.name != "posix":
        pytest.skip("needs file permissions")
    user, working_folder = os.geteuid(), Path.cwd()
    os.seteuid(user or NOBODY)
    try:
        with TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        os.seteuid(user)
        os.chdir(working_folder)
