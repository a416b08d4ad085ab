"""An exception in a user's spider says where it was raised."""

import pytest

SPIDER = """\
from jobmonitor.spiders import Fetch, Job, OnePageSpider, Page


class Mine(OnePageSpider):
    name = "mine"
    proof = "One reply."

    def list_request(self, source):
        return Fetch(source.url)

    def read_page(self, source, reply):
        return Page(reply.json["{rows}"])

    def read_row(self, source, row):
        return Job(row["title"], department=row["{field}"])
"""


@pytest.mark.parametrize(
    ("rows", "field", "said"),
    [
        ("jobs", "departmnt", "KeyError: 'departmnt', at {folder}/faulty.py:15"),
        ("jbos", "title", "KeyError: 'jbos', at {folder}/faulty.py:12"),
    ],
)
def test_the_file_and_line_are_given_and_the_traceback_on_request(
    project, board, rows, field, said
):
    (project.folder / "faulty.py").write_text(SPIDER.format(rows=rows, field=field))
    source = {"spider": "mine", "url": f"{board.server.origin}/v1/boards/acme/jobs"}
    project.configure(spider_modules=["faulty"], sources={"acme": source})
    done = project.spawn("run", code=3, env={"JOBMONITOR_DEBUG": "1"})
    assert said.format(folder=project.folder.name) in done.stdout
    assert "Mend that line" in done.stdout
    assert "browser" not in done.stdout
    assert done.stderr.count("Traceback") == 1
    assert "Traceback" not in project.spawn("run", code=3).stderr
