"""A directory and its boards on a loopback server."""

from tests.kit.named_boards import PATHS

PAGES = {
    "greenhouse": "https://job-boards.greenhouse.io/{}",
    "lever": "https://jobs.lever.co/{}",
}


class MockMarket:
    """Boards are named `SPIDER:BOARD`. A job is its title and its place."""

    def __init__(self, project, server):
        self.project, self.server = project, server
        self.jobs = {}
        self.file = project.folder / "boards.csv"
        project.configure(market={"directories": ["boards.csv"], "origin": server.origin})

    def board(self, name, *jobs):
        """Put a board on the server and into the directory, or add jobs to it."""
        self.jobs.setdefault(name, []).extend(jobs)
        self.answer(name, lambda asked: self._reply(name, asked))
        self.file.write_text(self.directory(), encoding="utf-8")

    def answer(self, name, answer):
        spider, board = name.split(":")
        self.server.routes[PATHS[spider].format(board)] = answer
        for key in range(1, len(self.jobs.get(name, ())) + 1):
            self.server.routes[f"{PATHS[spider].format(board)}/{key}"] = self._row(name, key)

    def directory(self, names=None):
        boards = (name.split(":") for name in names or self.jobs)
        rows = (f"{s},{b.title()},{b},{PAGES[s].format(b)}\n" for s, b in boards)
        return "ats,name,slug,url\n" + "".join(rows)

    def sweep(self, *options, after=0, code=0):
        """The boards that it asked for, sorted."""
        self.project.clock.advance(after)
        self.server.asked.clear()
        self.said = self.project.cli("market", "sweep", *options, code=code).output
        return self.asked()

    def asked(self):
        lists = {PATHS[n.split(":")[0]].format(n.split(":")[1]): n for n in self.jobs}
        return sorted({lists[each.path] for each in self.server.asked if each.path in lists})

    def status(self):
        return {row["spider"]: row for row in self.project.json("market", "status")}

    def _reply(self, name, asked):
        rows = [self._row(name, key) for key, job in enumerate(self.jobs[name], 1) if job]
        if name.startswith("lever"):
            return rows
        if "content" not in asked.query:
            rows = [{k: v for k, v in row.items() if k != "content"} for row in rows]
        return {"jobs": rows, "meta": {"total": len(rows)}}

    def _row(self, name, key):
        spider, board = name.split(":")
        title, place = self.jobs[name][key - 1] or ("", "")
        url, text = f"{PAGES[spider].format(board)}/jobs/{key}", f"About {title} at {board}."
        if spider == "lever":
            row = {"text": title, "hostedUrl": url, "categories": {"location": place}}
            return row | {"id": str(key), "description": text}
        row = {"title": title, "absolute_url": url, "location": {"name": place}}
        return row | {"id": key, "content": text}
