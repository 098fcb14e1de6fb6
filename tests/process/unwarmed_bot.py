"""`boxcars run`, but its first worker imports scipy and matplotlib only when a job needs them.

Importing them ahead is two thirds of what a start costs. A test marked `warms_its_worker` has that too.
"""

import os
import sys

if __name__ == "__main__":  # workers load this file too
    from bot import service
    from bot.cli import main

    service.load_heavy_modules = os.getpid
    sys.exit(main(["run"]))
