"""A reply that is refused is let go at once, without waiting for the garbage collector."""

import gc
import weakref

import pytest

from jobmonitor.core.errors import Unreadable
from jobmonitor.middlewares import handler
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
