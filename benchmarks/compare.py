"""jobmonitor beside urlwatch and a bare Scrapy spider, in turn, on the same 200 boards."""

import argparse
import json
import sys
from pathlib import Path

from harness import HERE, measure, median, world

FILTER = '.jobs[] | "\\(.title) | \\(.location.name) | \\(.absolute_url)"'


class Urlwatch:
    def __init__(self, program, place):
        self.place = place
        jobs = [{"name": url, "url": url, "filter": [{"jq": FILTER}]} for url in place.urls]
        report = {
            "stdout": {"enabled": True, "color": False},
            "slack": {"enabled": True, "webhook_url": f"{place.home}/hook"},
        }
        (place.folder / "urls.yaml").write_text("\n---\n".join(map(json.dumps, jobs)))
        (place.folder / "config.yaml").write_text(json.dumps({"report": report}))
        files = {"urls": "urls.yaml", "config": "config.yaml", "cache": "c.db", "hooks": "none.py"}
        self.command = [program, *(f"--{key}={place.folder / n}" for key, n in files.items())]

    def run(self, changed, answered="boards"):
        self.place.ask("/counts")
        cost, text = measure(self.command, self.place.folder)
        counts, boards = self.place.ask("/counts"), len(self.place.boards)
        assert "ERROR" not in text, text[-2_000:]
        assert counts[answered] == boards, counts
        assert text.count("\n+") - text.count("\n+++") == changed * boards, text[-2_000:]
        assert counts["posts"] or not changed
        return cost


def bare(place):
    (place.folder / "urls.json").write_text(json.dumps(place.urls))
    cost, text = measure([sys.executable, HERE / "bare_spider.py", "urls.json"], place.folder)
    assert int(text.split()[-1]) == len(place.boards) * place.size, text
    return cost


def changing(program, rounds):
    with world() as place:
        peer, costs = Urlwatch(program, place), []
        peer.run(changed=False)
        first = place.jobmonitor(alerts=0)
        for _ in range(rounds):
            place.replace_a_posting()
            costs.append((peer.run(changed=True), bare(place), place.jobmonitor(len(place.boards))))
    return first, *map(median, zip(*costs, strict=True))


def unchanged(program, rounds, etags):
    """The costs of urlwatch, `run` and `watch` when no board has anything new."""
    answered = "not_modified" if etags else "boards"
    with world(options=["--etags"] if etags else []) as place:
        peer = Urlwatch(program, place)
        peer.run(changed=False)
        place.jobmonitor(alerts=0)
        costs = [(peer.run(False, answered), place.jobmonitor(0, answered)) for _ in range(rounds)]
        return *map(median, zip(*costs, strict=True)), place.watch(rounds, answered)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("urlwatch", type=lambda path: Path(path).absolute(), help="its program")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    program, rounds = options.urlwatch, options.rounds
    peer_304, run_304, watch_304 = unchanged(program, rounds, etags=True)
    peer_same, run_same, watch_same = unchanged(program, rounds, etags=False)
    first, peer, floor, ours = changing(program, rounds)
    print(f"200 boards of 100 postings; the cost of one round, from {rounds}")
    for name, cost, against in (
        ("All 304: urlwatch", peer_304, peer_304),
        ("  jobmonitor watch", watch_304, peer_304),
        ("  jobmonitor run", run_304, peer_304),
        ("Same body, no ETag: urlwatch", peer_same, peer_same),
        ("  jobmonitor watch", watch_same, peer_same),
        ("  jobmonitor run", run_same, peer_same),
        ("One posting replaced: urlwatch", peer, peer),
        ("  bare Scrapy spider", floor, peer),
        ("  jobmonitor run", ours, peer),
        ("  jobmonitor run, first", first, peer),
    ):
        print(f"{name:<32}{cost}  {cost.cpu / against.cpu:5.2f} of urlwatch's CPU")


if __name__ == "__main__":
    main()
