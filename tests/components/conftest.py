"""Scrapy components in a running reactor, under pytest-twisted."""

import greenlet
import pytest
from scrapy.crawler import CrawlerRunner
from scrapy.settings import Settings

from jobmonitor.runtime.gate import Pace
from jobmonitor.runtime.run_store import RunStore
from jobmonitor.runtime.session import Session
from tests.kit.board import Board


@pytest.fixture(scope="session")
def _restartable_reactor(twisted_greenlet):
    """pytest-twisted runs the reactor once. This has it run again whenever a test needs it."""
    from twisted.internet import reactor

    tests, is_over = greenlet.getcurrent(), False

    def serve():
        while not is_over:
            reactor.run(installSignalHandlers=False)
            tests.switch()

    twisted_greenlet.run = serve
    yield
    is_over = True
    reactor.getThreadPool().stop()  # A crash leaves its threads, which would keep pytest alive.


@pytest.fixture(autouse=True)
def _idle_afterwards(_restartable_reactor, twisted_greenlet):
    """The other tests crawl as `jobmonitor run` does, which needs the reactor idle."""
    from twisted.internet import reactor

    yield
    if reactor.running:
        reactor.callLater(0, reactor.crash)  # Unlike `stop`, it can be followed by `run`.
        twisted_greenlet.switch()


@pytest.fixture
def board(server):
    return Board(server)


@pytest.fixture
def runner(project):
    """A plain CrawlerRunner, as a Scrapy user would make one."""
    settings = Settings({"JOBMONITOR_CONFIG": str(project.path)})
    settings.setmodule("jobmonitor.settings")
    return CrawlerRunner(settings)


@pytest.fixture
def look(project, runner, clock):
    """Await this to crawl one source. Gives its run, and leaves its session in `look.session`."""

    async def crawl(source, **settings):
        project.configure(sources={"acme": source})
        config = project.config
        session = Session(config, RunStore(project.store), clock, Pace(clock, clock.sleep))
        runner.settings.update(settings, priority="cmdline")
        crawl.session = session
        try:
            await runner.crawl(source["spider"], session=session, sources=[config.source("acme")])
        finally:
            session.run_store.close()
        (run,) = session.reports
        return run

    return crawl
