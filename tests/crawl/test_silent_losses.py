"""Ways in which Scrapy loses part of a crawl and still calls it `finished`."""

import pytest
from scrapy import Request
from scrapy.exceptions import CloseSpider, DropItem, IgnoreRequest

from jobmonitor.items import InventoryItem
from jobmonitor.spiders import End
from jobmonitor.spiders.boards.greenhouse import GreenhouseSpider
from jobmonitor.spiders.generic.html import HtmlSpider
from tests.kit.project import codes


def pipeline(act, order=100):
    class Pipeline:
        def process_item(self, item):
            return act(item) if isinstance(item, InventoryItem) and "page=2" in item.page else item

    return {"ITEM_PIPELINES": {Pipeline: order}}


def raising(error):
    def act(*_):
        raise error

    return act


def emptied(item):
    item.ids = []
    return item


def filtering(kind):
    class Middleware:
        async def process_spider_output(self, response, result):
            async for output in result:
                if not isinstance(output, kind):
                    yield output

    return {"SPIDER_MIDDLEWARES": {Middleware: 100}}


class Ignoring:
    def process_request(self, request):
        if "page=2" in request.url:
            raise IgnoreRequest


LOSSES = {
    "depth limit": ({"DEPTH_LIMIT": 1}, "request_lost"),
    "url length": ({"URLLENGTH_LIMIT": 30}, "request_lost"),
    "request filtered": (filtering(Request), "request_lost"),
    "request ignored": ({"DOWNLOADER_MIDDLEWARES": {Ignoring: 10}}, "request_lost"),
    "page count": ({"CLOSESPIDER_PAGECOUNT": 1}, "crawl_stopped"),
    "item count": ({"CLOSESPIDER_ITEMCOUNT": 1}, "crawl_stopped"),
    "item filtered": (filtering(InventoryItem), "item_lost"),
    "item dropped": (pipeline(raising(DropItem("no"))), "item_lost"),
    "pipeline returns nothing": (pipeline(lambda _: None), "item_lost"),
    "pipeline empties an item": (pipeline(emptied), "item_lost"),
    "pipeline raises": (pipeline(raising(KeyError("oops"))), "internal_error"),
    "late pipeline raises": (pipeline(raising(KeyError("oops")), 990), "internal_error"),
    "pipeline closes": (pipeline(raising(CloseSpider("x"))), "internal_error"),
    "http cache": ({"HTTPCACHE_ENABLED": True}, "cached"),
}


@pytest.fixture
def shrunk(board, watch, tmp_path, monkeypatch):
    """A three-page board that has just lost a posting."""
    monkeypatch.chdir(tmp_path)
    board.page_size, board.shows_total = 2, True
    watch(board.site())
    board.close(6)
    return board


@pytest.mark.parametrize(("settings", "code"), LOSSES.values(), ids=LOSSES)
def test_a_loss_inside_scrapy_is_never_complete(project, shrunk, settings, code):
    run = project.look(settings=settings)
    assert (run["discovery_complete"], set(codes(run))) == (False, {code})
    assert set(project.states().values()) == {"active"}


def test_a_reused_job_directory_loses_nothing(project, shrunk):
    project.look(settings={"JOBDIR": "job", "CLOSESPIDER_PAGECOUNT": 1})
    for _ in range(2):
        run = project.look(settings={"JOBDIR": "job"})
        assert (run["outcome"], run["listed"]) == ("complete", 5)


@pytest.mark.parametrize("method", ["walk", "read_page"])
@pytest.mark.parametrize(
    ("error", "code"), [(KeyError("oops"), "internal_error"), (CloseSpider("x"), "crawl_stopped")]
)
def test_a_spider_that_raises_is_degraded(project, shrunk, monkeypatch, method, error, code):
    monkeypatch.setattr(HtmlSpider, method, raising(error))
    run = project.look()
    assert run["outcome"] == "degraded"
    assert codes(run)[0] in (code, "internal_error")
    assert set(project.states().values()) == {"active"}


def test_a_spider_that_fails_on_one_source_harms_no_other(project, board, monkeypatch):
    read = GreenhouseSpider.read_page
    monkeypatch.setattr(
        GreenhouseSpider,
        "read_page",
        lambda self, source, reply: read(self, source, reply) if source.name == "good" else 1 / 0,
    )
    project.configure(sources={"bad": board.greenhouse(), "good": board.greenhouse()})
    assert [codes(run) for run in project.crawl()] == [["internal_error"], []]


@pytest.mark.parametrize(("ending", "proof"), [(None, "Stated."), (End("claimed"), "")])
def test_a_forgotten_proof_is_partial(project, board, monkeypatch, ending, proof):
    def walk(self, source):
        yield self.list_request(source)
        return ending

    monkeypatch.setattr(GreenhouseSpider, "walk", walk)
    monkeypatch.setattr(GreenhouseSpider, "proof", proof)
    project.configure(sources={"acme": board.greenhouse()})
    assert codes(project.look()) == ["end_not_seen"]
