"""Greenhouse, Lever and Ashby on one loopback server, with the boards that a test puts there."""

from html import escape
from urllib.parse import quote

PATHS = {
    "greenhouse": "/v1/boards/{}/jobs",
    "lever": "/v0/postings/{}",
    "ashby": "/posting-api/job-board/{}",
}


class Vendors:
    def __init__(self, server):
        self.server = server

    def board(self, spider, board, text="", *, company=None, ids=(1, 2), link=None):
        """`company` is stated, and `link` leads to the employer's site, on Greenhouse alone."""
        rows = [_row(spider, board, text, company, key, link) for key in ids]
        reply = rows if spider == "lever" else {"jobs": rows, "meta": {"total": len(rows)}}
        self.server.routes[PATHS[spider].format(quote(board))] = reply

    def asked(self, spider):
        """The boards that were asked for there, in order."""
        start, end = PATHS[spider].split("{}")
        paths = (asked.path for asked in self.server.asked if asked.path.startswith(start))
        return [path.removeprefix(start).removesuffix(end) for path in paths]


def _row(spider, board, text, company, key, link):
    html = "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())
    row = {"id": key, "title": f"Engineer {key}"}
    if spider == "lever":
        url = f"https://jobs.lever.co/{board}/{key}"
        return {"id": key, "text": row["title"], "hostedUrl": url, "description": html}
    if spider == "ashby":
        return row | {"jobUrl": f"https://jobs.ashbyhq.com/{board}/{key}", "descriptionHtml": html}
    url = f"{link}?gh_jid={key}" if link else f"https://boards.greenhouse.io/{board}/jobs/{key}"
    return row | {"absolute_url": url, "company_name": company, "content": escape(html)}
