"""A laptop under `watch`: it sleeps, wakes without a network, and gets one back."""

import os
import time

import pytest

from tests.health.kit import healths, heard, run, watch
from tests.kit.board import Board
from tests.kit.watching import Loop

pytestmark = pytest.mark.slow

# The worker is a process of its own. This gives it the test's clock, and a name service to lose.
LAPTOP = """
import pathlib, socket, time
here, real = pathlib.Path(__file__).parent, socket.getaddrinfo

def look_up(*args, **options):
    if (here / "offline").exists():
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")
    return real(*args, **options)

socket.getaddrinfo = look_up
time.time = lambda: (here / "clock").stat().st_mtime
"""


class Laptop:
    def __init__(self, project, folder):
        self.project, self.folder = project, folder
        self.loop = Loop(project)

    def set_online(self, online):
        flag = self.folder / "offline"
        flag.unlink() if online else flag.touch()

    def after(self, duration):
        self.project.clock.advance(duration)
        os.utime(self.folder / "clock", (self.project.clock(),) * 2)
        self.loop.settle()


@pytest.fixture
def boards(project, server, hook):
    made = {name: Board(server, name=name) for name in "abc"}
    keys = {"origin": server.origin.replace("127.0.0.1", "localhost"), "interval": "6h"}
    project.clock.now = int(time.time())
    watch(project, hook, **{name: board.greenhouse(**keys) for name, board in made.items()})
    run(project, after=0)
    return made


@pytest.fixture
def laptop(project, boards, tmp_path, monkeypatch):
    folder = tmp_path / "laptop"
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(LAPTOP)
    (folder / "clock").touch()
    monkeypatch.syspath_prepend(folder)
    made = Laptop(project, folder)
    yield made
    made.loop.watcher.stop()


def test_it_wakes_before_the_network_and_catches_up_within_minutes(project, boards, laptop, hook):
    laptop.after(0)
    boards["b"].open(7)
    laptop.set_online(False)
    laptop.after("3d")
    for _ in range(3):
        laptop.after("2m")
    assert set(healths(project).values()) == {"failing"}
    laptop.set_online(True)
    laptop.after("6m")
    assert heard(hook) == [("added", "Engineer 7")]
    assert set(healths(project).values()) == {"healthy"}
