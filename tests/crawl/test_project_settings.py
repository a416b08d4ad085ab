"""Every way to crawl reads the project's Scrapy settings, which may replace our components."""

import sys

import pytest
from scrapy.crawler import Crawler

import jobmonitor
from jobmonitor.core.errors import UserError
from jobmonitor.middlewares.handler import GatedHandler
from jobmonitor.pipelines.diff import DiffPipeline
from jobmonitor.settings import BOARD_COMPONENTS
from jobmonitor.spiders.boards.greenhouse import GreenhouseSpider

DIFF = "jobmonitor.pipelines.diff.DiffPipeline"
SETTINGS = """
from jobmonitor.settings import *

class Shout:
    def process_item(self, item):
        if hasattr(item, "title"):
            item.title = item.title.upper()
        return item

ITEM_PIPELINES = ITEM_PIPELINES | {"own_settings.Shout": 300}
USER_AGENT = "ours"
"""


@pytest.fixture
def own(project, board, monkeypatch):
    """A project with a settings module, which its scrapy.cfg names."""
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.delenv("SCRAPY_SETTINGS_MODULE", raising=False)
    monkeypatch.chdir(project.folder)
    (project.folder / "scrapy.cfg").write_text("[settings]\ndefault = own_settings\n")
    (project.folder / "own_settings.py").write_text(SETTINGS)
    project.configure(sources={"acme": board.greenhouse()})
    yield project
    sys.modules.pop("own_settings", None)


def shouted(project):
    return {job["title"].isupper() for job in project.json("jobs")} == {True}


def test_run_reads_scrapy_cfg(own):
    own.cli("run")
    assert shouted(own)


def test_the_python_api_finds_scrapy_cfg_by_the_config(own, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    with jobmonitor.open(own.path) as monitor:
        monitor.run()
    assert shouted(own)


def test_the_environment_comes_before_scrapy_cfg(own, monkeypatch):
    monkeypatch.setenv("SCRAPY_SETTINGS_MODULE", "jobmonitor.settings")
    own.cli("run")
    assert not shouted(own)


def test_check_takes_the_settings_but_not_the_pipelines(own, server):
    assert "Engineer 1" in own.cli("check", "acme").stdout
    assert server.asked[-1].headers["User-Agent"] == "ours"


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("own_settings.py", "1 / 0", '"own_settings": ZeroDivisionError'),
        ("own_settings.py", f"ITEM_PIPELINES = {{{DIFF!r}: None}}", f"turns off {DIFF}"),
        ("scrapy.cfg", "default = own_settings", "Cannot read scrapy.cfg"),
    ],
)
def test_settings_that_cannot_work_are_refused(own, file, text, said):
    (own.folder / file).write_text(text)
    assert said in own.cli("run", code=2).stderr


@pytest.mark.parametrize("ours", [{}, {DIFF: None}, {DIFF: 800}, {DiffPipeline: None}])
def test_a_subclass_takes_the_place_of_ours(project, board, ours):
    seen = []

    class Mine(DiffPipeline):
        def detail(self, run, item):
            seen.append(item["id"])
            super().detail(run, item)

    project.configure(sources={"acme": board.greenhouse()})
    run = project.look(settings={"ITEM_PIPELINES": {**ours, Mine: 800}})
    assert (run["outcome"], seen) == ("complete", list("123456"))


def test_a_subclass_may_download(project, board):
    fetched = []

    class Mine(GatedHandler):
        async def download_request(self, request):
            fetched.append(request.url)
            return await super().download_request(request)

    project.configure(sources={"acme": board.greenhouse()})
    assert project.look(settings={"DOWNLOAD_HANDLERS": {"http": Mine}})["outcome"] == "complete"
    assert "/v1/boards/acme/jobs" in fetched[-1]


def test_none_of_our_components_can_be_turned_off():
    for name, components in BOARD_COMPONENTS.items():
        for key in (key for key, value in components.items() if value is not None):
            with pytest.raises(UserError, match=f"{name} turns off .* which is needed"):
                Crawler(GreenhouseSpider, {name: {key: None}})


def test_our_pipelines_keep_their_order():
    with pytest.raises(UserError, match=f"DedupePipeline before {DIFF}"):
        Crawler(GreenhouseSpider, {"ITEM_PIPELINES": {DIFF: 100}})
