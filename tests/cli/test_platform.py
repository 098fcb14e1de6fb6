import os
import subprocess
import sys

import pytest

from bot import __version__
from bot.cli import main


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"boxcars {__version__}\n"


def test_a_minus_sign_survives_a_windows_pipe():
    command = [sys.executable, "-c", "from bot.cli import main; main(['roll', 'd1-2'])"]
    printed = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert "[1] − 2" in printed.stdout.decode()
