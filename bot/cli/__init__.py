"""The `boxcars` command. Each subcommand imports what it needs, so that a roll starts at once."""

import io
import json
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from bot.cli.arguments import parse_arguments
from bot.engine.roller import FaceSource, at_random
from bot.errors import Refusal, SetupError
from bot.ui.markdown import for_terminal
from bot.ui.refusals import refusal_card

REFUSED = 2
BAD_SETUP = 78  # EX_CONFIG


def main(argv: Sequence[str] | None = None, faces: FaceSource = at_random) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):  # on Windows a pipe's own encoding has no minus sign
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        arguments = parse_arguments(words)
        arguments.faces = faces
        with suppress(BrokenPipeError):
            return int(arguments.run(arguments) or 0)
        return 0
    except Refusal as refusal:
        if "--json" in words:
            print(json.dumps({"error": str(refusal), "suggestions": refusal.suggestions}))
        else:
            print(for_terminal(refusal_card(refusal).text), file=sys.stderr)
        return REFUSED
    except SetupError as error:
        print(error, file=sys.stderr)
        return BAD_SETUP
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
