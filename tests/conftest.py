import gc
import logging
import os
import random
import shutil
from collections import deque
from contextlib import suppress

import pytest
import simcord
from anyio import BrokenWorkerProcess
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from bot.app import Boxcars, open_services
from bot.config import Settings
from bot.db.files import prepare
from bot.db.sharing import NEVER_SLOW
from bot.workers.pool import load_heavy_modules, warm_up
from tests.game_night import GameNight

hypothesis_settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")

gc.set_threshold(50_000)  # the oracles and simcord make many short-lived objects


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than there are processors, since many tests wait: for a disk, a browser or a bot."""
    return (yield) + 1


def pytest_collection_modifyitems(items):
    """The longest files go first, so that the run does not end with one of them alone."""
    items.sort(key=lambda item: item.path.parent.name not in ("demo", "process"))


def pytest_collection_finish():
    gc.freeze()


class LoadedDice:
    """Shows the faces that a test asks for, and seeded ones after that."""

    def __init__(self):
        self._waiting = deque()
        self._random = random.Random(1)

    def will_show(self, *faces):
        self._waiting.extend(faces)

    def choice(self, faces):
        return self._waiting.popleft() if self._waiting else self._random.choice(faces)

    def source(self):
        return self.choice


@pytest.fixture
def loaded_dice():
    return LoadedDice()


@pytest.fixture
def dice(loaded_dice):
    """A short name, which a test may also give to a parameter."""
    return loaded_dice


@pytest.fixture(scope="session")
async def worker_pool():
    """anyio kills the pool's workers when the task that opened it ends, so no test may be the one to."""
    await warm_up(os.getpid)


@pytest.fixture(scope="session")
async def warm_workers(worker_pool):
    with suppress(BrokenWorkerProcess):  # the killed one, if its end has not been noticed yet
        await warm_up(os.getpid)
    await warm_up(load_heavy_modules)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    prepare(path := tmp_path_factory.mktemp("migrated") / "boxcars.db")
    return path


@pytest.fixture
def database_file(empty_database, tmp_path):
    """A new database of the test's own. Copying one is quicker than migrating one."""
    return shutil.copy(empty_database, tmp_path)


@pytest.fixture
def settings():
    return {}


@pytest.fixture
async def night(database_file, settings, warm_workers, loaded_dice, caplog):
    async with open_services(
        Settings(database=database_file, **settings), loaded_dice.source, NEVER_SLOW
    ) as services:
        # simcord counts a refusal as an error, so the log is checked instead.
        env = simcord.Env(Boxcars(services, 1), check_errors=False, settle_timeout=60)
        await env.start()
        yield GameNight(env, services)
        await env.shutdown()
    assert [record.exc_info for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
def ann(night):
    return night.person("Ann")


@pytest.fixture
def bo(night):
    return night.person("Bo")


@pytest.fixture
def cy(night):
    return night.person("Cy")
