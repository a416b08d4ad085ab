"""Run by test_silent_losses.py in a process of its own: pytest-twisted's reactor never stops."""

import pytest
import pytest_twisted
from scrapy.crawler import CrawlerRunner
from scrapy.settings import Settings


@pytest.mark.in_reactor
@pytest_twisted.inlineCallbacks
def test_a_spider_works_under_a_plain_crawler_runner(project, board):
    project.configure(sources={"acme": board.greenhouse()})
    settings = Settings({"JOBMONITOR_CONFIG": str(project.path)})
    settings.setmodule("jobmonitor.settings")
    runner = CrawlerRunner(settings)
    crawler = runner.create_crawler("greenhouse")
    yield runner.crawl(crawler, source="acme")
    assert crawler.stats.get_value("jobmonitor/complete") == 1
    assert len(project.json("jobs")) == 6
