"""Our spiders in a Scrapy user's own program."""

import asyncio
import logging

import pytest
from pytest_twisted import ensureDeferred
from scrapy import signals
from scrapy.settings import Settings
from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.defer import Deferred

from jobmonitor.core.errors import UserError
from tests.kit.board import Board

pytestmark = pytest.mark.in_reactor

SECRET = "s3cr3t-t0ken"
LISTS = ("EXTENSIONS", "DOWNLOADER_MIDDLEWARES", "SPIDER_MIDDLEWARES", "ITEM_PIPELINES")


def borrowed():
    from twisted.internet import reactor

    return logging.getLogRecordFactory(), reactor.nameResolver, reactor.resolver


@ensureDeferred
async def test_a_spider_works_under_a_plain_crawler_runner(project, board, runner):
    project.configure(sources={"acme": board.greenhouse()})
    crawler, before = runner.create_crawler("greenhouse"), borrowed()
    await runner.crawl(crawler, source="acme")
    assert crawler.stats.get_value("jobmonitor/complete") == 1
    assert len(project.json("jobs")) == 6
    assert borrowed() == before


@ensureDeferred
async def test_a_crawl_keeps_what_it_borrowed_when_an_earlier_one_ends(project, board, runner):
    other = Board(board.server, name="other")
    project.configure(sources={"acme": board.greenhouse(), "other": other.site()})
    early, late = runner.create_crawler("greenhouse"), runner.create_crawler("html")
    before, late_may_end = borrowed(), Deferred()

    async def hold():
        await maybe_deferred_to_future(late_may_end)

    late.signals.connect(hold, signals.spider_closed)
    crawls = [runner.crawl(early), runner.crawl(late)]
    await crawls[0]
    meanwhile = borrowed()
    late_may_end.callback(None)
    await crawls[1]
    assert all(now is not then for now, then in zip(meanwhile, before, strict=True))
    assert borrowed() == before


@ensureDeferred
async def test_a_crawl_that_fails_to_start_keeps_nothing(look, board):
    class Broken:
        def open_spider(self):
            raise KeyError("oops")

    before = borrowed()
    with pytest.raises(KeyError, match="oops"):
        await look(board.greenhouse(), ITEM_PIPELINES={Broken: 100})
    assert borrowed() == before


@ensureDeferred
async def test_a_secret_is_in_no_line_and_no_traceback(look, board, caplog, monkeypatch):
    class Careless:
        def process_item(self, item):
            logging.getLogger("mine").warning("The key is %s", SECRET)
            raise KeyError(SECRET)

    monkeypatch.setenv("BOARD_KEY", SECRET)
    caplog.set_level(logging.DEBUG)
    site = board.site(url=board.site()["url"] + "?key=${BOARD_KEY}")
    await look(site, ITEM_PIPELINES={Careless: 100})
    for shown in ("?key=${BOARD_KEY}", "The key is ${BOARD_KEY}", "KeyError: '${BOARD_KEY}'"):
        assert shown in caplog.text
    assert SECRET not in caplog.text


@ensureDeferred
async def test_another_thread_may_wait_for_a_crawl_but_the_reactors_may_not(project, board):
    project.configure(sources={"acme": board.greenhouse()})
    with pytest.raises(UserError, match="Crawl from another thread"):
        project.look()
    run = await Deferred.fromFuture(asyncio.ensure_future(asyncio.to_thread(project.look)))
    assert run["outcome"] == "complete"


def test_scrapys_base_settings_are_left_alone(runner):
    ours, theirs = runner.create_crawler("greenhouse").settings, Settings()
    for name in LISTS:
        assert ours.getdict(f"{name}_BASE") == theirs.getdict(f"{name}_BASE")


@pytest.mark.parametrize("name", LISTS)
def test_a_list_on_the_command_line_is_added_to_ours(runner, name):
    usual = runner.create_crawler("greenhouse").settings.getdict(name)
    runner.settings.set(name, '{"mine.Component": 1}', priority="cmdline")
    crawler = runner.create_crawler(runner.create_crawler("greenhouse"))  # As `scrapy crawl` does.
    assert crawler.settings.getdict(name) == usual | {"mine.Component": 1}
