"""A crawl leaves the program that called it as it found it."""

import logging
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from jobmonitor.spiders.generic.html import HtmlSpider

PROGRAM = """
import asyncio, logging, signal
from jobmonitor.config import load_config
from jobmonitor.runtime.crawls import check

class Policy(asyncio.DefaultEventLoopPolicy):
    def new_event_loop(self):
        raise AssertionError("As on Windows, the policy's loop is of no use to Twisted.")

def state():
    loggers = [logging.getLogger(name) for name in ("", "scrapy", "jobmonitor", "twisted")]
    return (
        logging.getLogRecordFactory(),
        [(each.level, list(each.handlers), list(each.filters)) for each in loggers],
        [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)],
        asyncio.get_event_loop_policy(),
        asyncio.get_event_loop(),
    )

async def notebook():
    asyncio.set_event_loop_policy(Policy())
    config, before = load_config("jobmonitor.toml"), state()
    for _ in range(2):
        print(*(run["outcome"] for run in check(config, list(config.sources.values()))))
    assert state() == before

asyncio.run(notebook())
"""


def test_a_first_crawl_in_a_notebook_changes_nothing(project, board):
    project.configure(sources={"acme": board.greenhouse()})
    command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", PROGRAM]
    done = subprocess.run(command, cwd=project.folder, capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("complete\ncomplete\n", "")


def test_the_hosts_records_are_untouched_during_a_crawl(project, board, caplog, monkeypatch):
    monkeypatch.setenv("BOARD_KEY", "s3cr3t-t0ken")
    error = KeyError("s3cr3t-t0ken")

    def log_on_the_servers_thread(body):
        logging.getLogger("host").error("Key %s", "s3cr3t-t0ken", exc_info=error)
        return body

    board.faults["page 1"] = log_on_the_servers_thread
    project.configure(sources={"acme": board.site(url=board.site()["url"] + "?key=${BOARD_KEY}")})
    project.look()
    (record,) = [record for record in caplog.records if record.name == "host"]
    assert (record.msg, record.args, record.exc_info[1]) == ("Key %s", ("s3cr3t-t0ken",), error)


def test_threads_may_crawl_at_once(project, board):
    names = ["one", "two", "three"]
    project.configure(sources={name: board.greenhouse() for name in names})
    assert project.store  # Opened before the threads would each open it.
    with ThreadPoolExecutor() as pool:
        runs = [run for (run,) in pool.map(project.crawl, names)]
    assert [(run["source"], run["outcome"]) for run in runs] == [(n, "complete") for n in names]


def test_a_spider_that_fails_to_start_leaves_no_crawl_behind(project, board, monkeypatch):
    from twisted.internet import reactor

    project.configure(sources={"api": board.greenhouse(), "site": board.site()})
    before = logging.getLogRecordFactory(), reactor.nameResolver
    with monkeypatch.context() as patch:
        patch.setattr(HtmlSpider, "custom_settings", {"EXTENSIONS": {"no.such.Thing": 1}})
        with pytest.raises(ImportError):
            project.crawl()
    assert (logging.getLogRecordFactory(), reactor.nameResolver) == before
    assert [run["outcome"] for run in project.crawl()] == ["complete"] * 2


def test_scrapy_crawl_shows_no_secret_when_it_fails_to_start(project, board, monkeypatch):
    monkeypatch.setenv("BOARD_KEY", "s3cr3t-t0ken")
    (project.folder / "mine.py").write_text(
        "import os\nclass Broken:\n    def __init__(self): raise KeyError(os.environ['BOARD_KEY'])"
    )
    project.configure(sources={"acme": board.site(url=board.site()["url"] + "?key=${BOARD_KEY}")})
    setting = 'SPIDER_MIDDLEWARES={"mine.Broken": 100}'
    logged = project.spawn("crawl", "html", "-s", setting, module="scrapy", code=1).stderr
    assert "KeyError: '${BOARD_KEY}'" in logged
    assert "s3cr3t-t0ken" not in logged
