"""What is refused or read is let go at once, without waiting for the garbage collector."""

import gc
import tempfile
import weakref
from collections import OrderedDict

import pytest

from jobmonitor.core.errors import Unreadable
from jobmonitor.middlewares import handler
from jobmonitor.runtime import spool
from jobmonitor.spiders.boards.greenhouse import GreenhouseSpider
from jobmonitor.spiders.generic.html import HtmlSpider
from jobmonitor.testing.server import Answer
from tests.kit.project import codes


@pytest.fixture
def held():
    gc.disable()
    yield []
    gc.enable()


def test_a_page_that_cannot_be_read(project, board, held, monkeypatch):
    read = HtmlSpider.read_page

    def noting(self, source, reply):
        held.append(weakref.ref(reply))
        return read(self, source, reply)

    monkeypatch.setattr(HtmlSpider, "read_page", noting)
    project.configure(sources={"acme": board.site(container="table")})
    assert codes(project.look()) == ["container_missing"]
    assert [each() for each in held] == [None]


def test_each_row_of_a_whole_board_before_the_next_is_read(project, board, held, monkeypatch):
    read_page, read_row, alive = GreenhouseSpider.read_page, GreenhouseSpider.read_row, []

    def noting(self, source, reply):
        reply.json["jobs"] = [OrderedDict(row) for row in reply.json["jobs"]]
        held.extend(map(weakref.ref, reply.json["jobs"]))
        return read_page(self, source, reply)

    def counting(self, source, row):
        alive.append(sum(each() is not None for each in held))
        return read_row(self, source, row)

    monkeypatch.setattr(GreenhouseSpider, "read_page", noting)
    monkeypatch.setattr(GreenhouseSpider, "read_row", counting)
    project.configure(sources={"acme": board.greenhouse()})
    assert project.look()["listed"] == len(held) > 1
    assert alive == list(range(len(held), 0, -1))


def test_a_body_that_unpacks_to_too_much(project, board, held, monkeypatch):
    def overflowing(body, encodings):
        unpacked = {body}
        held.append(weakref.ref(unpacked))
        raise Unreadable("limit_exceeded")

    monkeypatch.setattr(handler, "decompress", overflowing)
    board.faults["page 1"] = Answer("packed", headers={"Content-Encoding": "gzip"})
    project.configure(sources={"acme": board.site()})
    assert codes(project.look()) == ["limit_exceeded"]
    assert [each() for each in held] == [None]


@pytest.mark.parametrize(("size", "reasons"), [(200_000, []), (300_000, ["limit_exceeded"])])
def test_a_long_header_line(project, board, size, reasons):
    policy = {"Content-Security-Policy": "x" * size}
    board.faults["page 1"] = lambda body: Answer(body, headers=policy)
    project.configure(sources={"acme": board.site()})
    assert codes(project.look()) == reasons


@pytest.fixture
def files(monkeypatch):
    """The temporary files that bodies are gathered in. A page is large enough for one."""
    made, make = [], tempfile.TemporaryFile
    monkeypatch.setattr(spool, "IN_MEMORY", 100)
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **k: made.append(make(**k)) or made[-1])
    return made


@pytest.mark.parametrize(
    ("ending", "limit", "reasons"),
    [("length", 10**6, []), ("close", 200, ["limit_exceeded"]), ("short", 10**6, ["body_cut"])],
)
def test_a_large_body_waits_on_disk_and_is_let_go(
    project, board, held, files, ending, limit, reasons
):
    board.faults["page 1"] = lambda body: Answer(body, ending=ending)
    project.configure(sources={"acme": board.site()})
    assert codes(project.look(settings={"DOWNLOAD_MAXSIZE": limit})) == reasons
    assert [file.closed for file in files] == [True]


def test_a_body_is_whole_though_the_disk_fills(files):
    body = spool.Spool()
    body.write(b"a" * 150)
    write = files[0].write
    files[0].write = lambda data: write(data[:10])
    body.write(b"b" * 150)
    body.write(b"c" * 150)
    assert body.getvalue() == b"a" * 150 + b"b" * 150 + b"c" * 150
    body.truncate()
