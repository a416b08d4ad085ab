import pytest

from tests.spiders.vendor import Vendor


@pytest.mark.parametrize(
    ("spider", "url"),
    [
        ("phenom", "careers.larkspur.example/us/en/search-results"),
        ("radancy", "jobs.millrace.example/search-jobs"),
        ("avature", "jobs.fernhill.example/careers/SearchJobs/?jobOffset=0"),
        ("eightfold", "jobs.kestrel.example/careers?domain=kestrel.example"),
        ("jibe", "jobs.tidewell.example/careers-home/jobs"),
    ],
)
def test_add_finds_the_board_on_an_employers_host(project, server, sources, spider, url):
    Vendor(project, server, spider)
    project.tables.pop("sources")
    project.configure()
    project.cli("add", f"https://{url}", "--origin", server.origin)
    ((name, source),) = sources().items()
    assert (name, source["spider"]) == (url.split(".")[1], spider)
    assert project.look()["listed"] == 2
