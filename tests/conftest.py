import gc
import importlib.util
import inspect
import os
import shutil
import sys
import tempfile
import uuid
from contextlib import closing

import pytest
import trustme
from hypothesis import settings
from scrapy.utils.reactor import set_asyncio_event_loop_policy

from jobmonitor.middlewares.browser import finding
from jobmonitor.testing.server import Server
from tests.kit.chromium import find_chromium, write_launcher
from tests.kit.clock import Clock
from tests.kit.forking import ForkServer, start_by_forking
from tests.kit.hook import HookServer
from tests.kit.mail import MailServer
from tests.kit.postgres import Postgres, find_programs
from tests.kit.project import Project
from tests.kit.shortcuts import take_shortcuts
from tests.kit.stand_ins import StandIns
from tests.kit.system import WINDOWS

pytest_plugins = ["tests.selection"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
take_shortcuts()
set_asyncio_event_loop_policy()  # On Windows, pytest-twisted's reactor refuses the default loop.


def pytest_configure():
    """Keep temporary files in memory, where the system offers it and TMPDIR does not say otherwise.

    Most tests make a database, and on a disk they would spend half their time waiting for it.
    """
    memory = "/dev/shm"
    if sys.platform != "linux" or "TMPDIR" in os.environ or not os.access(memory, os.W_OK):
        return
    # A container's is small, and may refuse to run the programs that tests write.
    if shutil.disk_usage(memory).free > 2**30 and not os.statvfs(memory).f_flag & os.ST_NOEXEC:
        os.environ["TMPDIR"] = tempfile.tempdir = memory


def pytest_collection_finish():
    """Thousands of collected tests would be looked over by every full garbage collection."""
    gc.freeze()
    gc.set_threshold(100_000, 10, 10)


def pytest_sessionfinish():
    """pytest collects garbage five times before it exits, and would look over all that is left."""
    gc.collect()
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """pytest-twisted would run every test inside the reactor, which `jobmonitor run` needs idle."""
    if pyfuncitem.get_closest_marker("in_reactor"):
        return None
    names = inspect.signature(pyfuncitem.obj).parameters
    pyfuncitem.obj(**{name: value for name, value in pyfuncitem.funcargs.items() if name in names})
    return True


@pytest.fixture(autouse=True, scope="session")
def _trust_no_public_authority(tmp_path_factory):
    """No test meets one, and each process would spend a fifth of a second reading their list."""
    file = tmp_path_factory.mktemp("authorities") / "unused.pem"
    trustme.CA().cert_pem.write_to_path(file)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(file))
        yield


@pytest.fixture(autouse=True, scope="session")
def stand_ins(_trust_no_public_authority):
    """Makes processes start quickly. None on any system but Linux."""
    if sys.platform != "linux":
        yield None
        return
    with pytest.MonkeyPatch.context() as patch, closing(ForkServer()) as server:
        start_by_forking(server, patch.setattr)
        with closing(StandIns(server)) as made:
            yield made


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path_factory):
    """No test may find the developer's own config. Its folder is made only if a test writes it."""
    folder = tmp_path_factory.getbasetemp() / f"users-config-{uuid.uuid4().hex}"
    for name in ("XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(folder))
    for name in ("JOBMONITOR_CONFIG", "JOBMONITOR_DATABASE", "GITHUB_ACTIONS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("jobmonitor.config.market.PRESET_URL", "http://127.0.0.1:9/manifest.json")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def project(tmp_path, clock):
    """A project on SQLite."""
    made = Project(tmp_path, clock)
    yield made
    made.close()


@pytest.fixture(params=["sqlite", "postgresql"])
def any_project(request, tmp_path, clock):
    """A project on each database in turn."""
    on_server = request.param == "postgresql"
    postgres = request.getfixturevalue("postgres") if on_server else None
    database = postgres and postgres.new_database()
    made = Project(tmp_path, clock, database)
    yield made
    made.close()
    if postgres:
        postgres.give_back(database)


@pytest.fixture
def server():
    """A web server on loopback that answers 404 until it is given routes."""
    with Server() as made:
        yield made


@pytest.fixture
def mail():
    """An SMTP server; `mail.channel` is its config table."""
    with MailServer() as server:
        yield server


@pytest.fixture
def hook():
    """A webhook receiver; `hook.channel` is its config table."""
    with HookServer() as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    if not find_programs() or not importlib.util.find_spec("psycopg"):
        pytest.skip("PostgreSQL or psycopg is not installed")
    server = Postgres()
    yield server
    server.close()


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    """The path of the browser that crawls find: the headless shell, where that is installed."""
    if not finding.installed() or not importlib.util.find_spec("playwright"):
        pytest.skip("Chromium or Playwright is not installed")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NODE_COMPILE_CACHE", str(tmp_path_factory.mktemp("playwright")))
        if (path := find_chromium()) and not WINDOWS:
            folder = tmp_path_factory.mktemp("programs")
            write_launcher(path, folder)
            patch.setenv("PATH", str(folder), prepend=os.pathsep)
        yield finding.installed()


@pytest.fixture(scope="session")
def full_chromium(chromium):
    """The path of the browser with windows, as most users have it."""
    return find_chromium() or pytest.skip("The full Chromium is not installed")
