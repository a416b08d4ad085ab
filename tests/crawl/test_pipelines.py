"""Each pipeline does the work that it is named for, and a user's own can stand among them."""

import asyncio
import csv
import json

import pytest
from itemadapter import ItemAdapter
from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem

from jobmonitor.items import DetailItem, InventoryItem, InventoryRow
from jobmonitor.pipelines.dedupe import DedupePipeline
from tests.kit.project import changed, codes


def own(act, order=100, kind=DetailItem):
    """Settings with a pipeline that applies `act` to items of one kind."""

    class Pipeline:
        async def process_item(self, item):
            await asyncio.sleep(0)
            return act(item) if isinstance(item, kind) else item

    return {"ITEM_PIPELINES": {Pipeline: order}}


def seen_at(order, kind):
    items = []
    return items, own(lambda item: items.append(ItemAdapter(item).asdict()) or item, order, kind)


def titles(project):
    return sorted(job["title"] for job in project.json("jobs"))


def test_validate_turns_a_posting_that_cannot_be_stored_into_a_failure(project, board, watch):
    watch(board.site(detail=True, detail_refresh="0s"))
    board.jobs[2]["text"] = "word " * 110_000
    items, settings = seen_at(725, DetailItem)
    run = project.look(settings=settings)
    assert changed(run) == {"unchanged": 5, "fetch_failed": 1}
    assert [item["id"] for item in items if item["error"]] == [board.key(2)]
    assert "Work 2." in [job["description"] for job in project.json("jobs")]


@pytest.mark.parametrize(("order", "deduped"), [(725, False), (775, True)])
def test_dedupe_turns_links_into_one_canonical_url_each(project, board, order, deduped):
    def link(key, noise):
        return f"{board.key(key)}&utm_source={noise}"

    def row(key, noise):
        return f'<li class="job"><a href="{link(key, noise)}"><h3>Engineer {key}</h3></a></li>'

    board.faults["page 1"] = f'<ul class="jobs">{row(1, "a")}{row(2, "a")}{row(1, "b")}</ul>'
    project.configure(sources={"acme": board.site()})
    items, settings = seen_at(order, InventoryItem)
    run = project.look(settings=settings)
    as_written = [link(1, "a"), link(2, "a"), link(1, "b")]
    assert items[0]["ids"] == ([board.key(1), board.key(2)] if deduped else as_written)
    assert (run["outcome"], run["listed"]) == ("complete", 2)
    assert project.states() == {board.key(1): "active", board.key(2): "active"}


def test_diff_finds_what_opened_changed_and_went(project, board, watch):
    watch(board.greenhouse())
    board.open(7)
    board.close(1)
    board.jobs[2]["title"] = "Senior Engineer 2"
    assert changed(project.look()) == {
        "added": 1,
        "modified": 1,
        "pending_delete": 1,
        "unchanged": 4,
    }


def test_outbox_commits_the_alert_with_its_change(project, board, watch):
    watch(board.greenhouse())
    board.open(7)
    run = project.look()
    assert project.alerts() == [("hook", "added", "7")]
    assert [c["id"] for c in project.json("changes") if c["run_id"] == run["run_id"]] == ["7"]


def edited_in_place(item):
    ItemAdapter(item)["title"] = item.title.upper()
    return item


def edited_as_a_dict(item):
    pay = {"min_minor": 100, "max_minor": 200, "currency": "EUR"}
    return ItemAdapter(item).asdict() | {"title": item.title.upper(), "salary": pay, "mine": 1}


@pytest.mark.parametrize("edit", [edited_in_place, edited_as_a_dict])
@pytest.mark.parametrize("keys", [{}, {"detail": True}])
def test_a_users_earlier_pipeline_edits_what_is_stored(project, board, edit, keys):
    project.configure(sources={"acme": board.site(**keys)})
    assert project.look(settings=own(edit))["outcome"] == "complete"
    assert titles(project) == [f"ENGINEER {key}" for key in range(1, 7)]
    assert changed(project.look(settings=own(edit))) == {"unchanged": 6}


def test_a_users_later_pipeline_changes_nothing_that_is_stored(project, board):
    project.configure(sources={"acme": board.greenhouse()})
    assert project.look(settings=own(edited_in_place, 900))["outcome"] == "complete"
    assert titles(project) == [f"Engineer {key}" for key in range(1, 7)]


def test_dropping_inventory_items_is_partial_and_loses_no_alert(project, board, watch):
    def drop(_):
        raise DropItem("not wanted")

    board.page_size = 2
    watch(board.site())
    board.open(7)
    assert codes(project.look(settings=own(drop, kind=InventoryItem))) == ["item_lost"]
    assert project.alerts() == [("hook", "added", board.key(7))]


def test_a_pipeline_that_raises_is_named_by_file_and_line(project, board):
    project.configure(sources={"acme": board.greenhouse()})
    run = project.look(settings=own(lambda item: ItemAdapter(item)["departmnt"]))
    assert "KeyError: 'departmnt', at crawl/test_pipelines.py:" in run["reasons"][0]["message"]


def test_a_pipeline_may_not_change_an_id(project, board):
    project.configure(sources={"acme": board.greenhouse()})
    run = project.look(settings=own(lambda item: ItemAdapter(item).asdict() | {"id": "mine"}))
    assert "changed a posting's id" in run["reasons"][0]["message"]
    assert project.json("jobs") == []


def test_a_csv_feed_holds_the_postings_as_text(project, board):
    project.configure(sources={"acme": board.greenhouse()})
    project.look()
    board.jobs[1]["title"] = "=1+1"
    words = ("-a", "source=acme", "-O", "jobs.csv", "-O", "items.json")
    log = project.spawn("crawl", "greenhouse", *words, module="scrapy").stderr
    with (project.folder / "jobs.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["id"] for row in rows] == list("123456")
    assert [row["title"] for row in rows[:2]] == ["'=1+1", "Engineer 2"]
    assert (rows[1]["locations"], rows[1]["description"]) == ("Lisbon", "Work 2.")
    assert len(json.loads((project.folder / "items.json").read_text())) == 7
    assert "WARNING" not in log


def test_dedupe_needs_nothing_but_its_items():
    def page(run_id, *ids):
        rows = [InventoryRow(id=key, link=None, title=None, places=[], hash="") for key in ids]
        return InventoryItem("acme", run_id, "https://acme.example", list(ids), rows=rows)

    dedupe = DedupePipeline(Crawler(Spider))
    pages = [page("a", "1", "2", "1"), page("a", "2", "3"), page("b", "2")]
    assert [dedupe.process_item(each).ids for each in pages] == [["1", "2"], ["3"], ["2"]]


def test_an_inventory_item_has_its_rows_and_may_become_a_dict(project, board):
    project.configure(sources={"acme": board.site()})
    items, settings = seen_at(775, InventoryItem)
    assert project.look(settings=settings)["outcome"] == "complete"
    row = items[0]["rows"][0]
    assert row.pop("hash")
    key = board.key(1)
    assert row == {"id": key, "link": key, "title": "Engineer 1", "places": ["Lisbon"]}
    as_dicts = own(lambda item: ItemAdapter(item).asdict(), kind=InventoryItem)
    assert project.look(settings=as_dicts)["outcome"] == "complete"


def test_a_misspelt_field_is_an_error_and_not_a_lost_edit():
    with pytest.raises(AttributeError):
        DetailItem("acme", "run", "1").departmnt = "Sales"
