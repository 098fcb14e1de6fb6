"""A character outlives the process, which never loads the PDF library itself."""

import signal
import subprocess
import sys


async def test_a_character_and_what_it_spent_survive_kill_9(bot, discord):
    await discord.slash("character new", **{"class": "fighter", "level": 5})
    await discord.slash("roll", dice="second wind")
    assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL
    await bot.start()
    assert "44/44" in (await discord.slash("party")).text
    assert "Second Wind 2/3" in (await discord.slash("character show")).text


def test_starting_the_bot_loads_no_reader_of_creatures_or_pdfs():
    program = "import sys, bot.service; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert "bot.dnd.creature_files" in loaded.split()
    assert not {"pypdf", "bot.dnd.reading", "bot.dnd.sheets"} & set(loaded.split())
