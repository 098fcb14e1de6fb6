"""`launch.py PORT [SCRIPT]`: `boxcars run`, or another bot's script, with discord.py aimed at 127.0.0.1."""

import runpy
import sys

if __name__ == "__main__":  # workers load this file too, and should not pay for discord.py
    from discord.gateway import DiscordWebSocket
    from discord.http import Route
    from yarl import URL

    port, *script = sys.argv[1:]
    Route.BASE = f"http://127.0.0.1:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/socket")
    if script:
        runpy.run_path(script[0], run_name="__main__")
    else:
        from bot.cli import main

        sys.exit(main(["run"]))
