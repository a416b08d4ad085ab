"""The dashboard's question about a list that was read from a company's own page."""

import pytest

from tests.discovery.conftest import _only_loopback  # noqa: F401
from tests.web.forms import sent_by
from tests.web.test_edit_boards import add, settled

IN_FINNISH = "<table><tr><td>Kangaskutoja</td></tr><tr><td>Värjäri</td></tr></table>"


def serve(server, path, titles, more=""):
    rows = "".join(f"<li><a href='/jobs/{n}'>{title}</a></li>" for n, title in enumerate(titles))
    server.routes[path] = f"<html><body><h1>Open roles</h1><ul>{rows}</ul>{more}</body></html>"
    return server.origin + path


@pytest.fixture
def site(project, editor, server, monkeypatch):
    """The form refuses a private address, so here the mock passes for a public site."""
    monkeypatch.setattr("jobmonitor.services.config_forms.is_local_name", lambda name: False)
    return editor(project, server.origin)


def test_an_unsure_list_waits_for_a_yes(project, site, server):
    url = serve(server, "/careers", ["Data Scientists", "Software Engineers", "Product Managers"])
    page = add(site, companies=url)
    assert "0 boards added, 1 for you to check" in page.get()
    assert "Software Engineers" in page.css("#proposed").get()
    assert not project.config.sources
    answer = sent_by(page, "/setup/confirm")
    for _ in range(2):  # A double click.
        page = site.post("/setup/confirm", answer)
    assert (len(project.config.sources), page.css("#proposed")) == (1, [])


def test_an_example_that_leaves_plain_jobs_out_waits_for_a_yes(project, site, server):
    page = add(site, companies=serve(server, "/careers", ["Data Engineer", "Cook"], IN_FINNISH))
    answer = sent_by(page, "/setup/reject")
    site.post("/setup/reject", answer | {"example": "Värjäri"})
    settled(site)
    page = site.page(f"/setup/found?id={answer['id']}")
    assert 'may list more jobs, such as "Data Engineer"' in page.xpath("string()").get()
    assert not project.config.sources
    site.post("/setup/confirm", sent_by(page, "/setup/confirm"))
    (source,) = project.config.sources.values()
    assert "tr" in source.item


def test_a_no_with_an_example_replaces_the_source(project, site, server):
    titles = ["Loom Specialist", "Dye Coordinator"]
    page = add(site, companies=serve(server, "/careers", titles, IN_FINNISH))
    assert "Loom Specialist" in page.css("#proposed").get()
    assert len(project.config.sources) == 1
    answer = sent_by(page, "/setup/reject")
    site.post("/setup/reject", answer | {"example": "Värjäri"})
    settled(site)
    assert "Kangaskutoja" in site.page(f"/setup/found?id={answer['id']}").css("#proposed").get()
    (source,) = project.config.sources.values()
    assert "tr" in source.item
    assert "you said" in site.post("/setup/reject", answer).css("#missed").get()
    assert not project.config.sources
