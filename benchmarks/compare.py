"""jobmonitor beside urlwatch and a bare Scrapy spider, in turn, on the same 200 boards."""

import argparse
import json
import sys
from pathlib import Path

from harness import HERE, measure, median, verdict, world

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


def bare(place, *etag):
    (place.folder / "urls.json").write_text(json.dumps(place.urls))
    place.ask("/counts")
    command = [sys.executable, HERE / "bare_spider.py", "urls.json", *etag]
    cost, text = measure(command, place.folder)
    if etag:
        assert place.ask("/counts")["not_modified"] == len(place.boards), text
    else:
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


def unchanged(program, rounds):
    with world(options=["--etags"]) as place:
        peer = Urlwatch(program, place)
        peer.run(changed=False)
        place.jobmonitor(alerts=0)
        costs = [
            (
                peer.run(False, "not_modified"),
                bare(place, '"0"'),
                place.jobmonitor(0, "not_modified"),
            )
            for _ in range(rounds)
        ]
    return map(median, zip(*costs, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("urlwatch", type=lambda path: Path(path).absolute(), help="its program")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    first, peer, floor, ours = changing(options.urlwatch, options.rounds)
    quiet_peer, quiet_floor, quiet_ours = unchanged(options.urlwatch, options.rounds)
    print(f"200 boards of 100 postings; medians of {options.rounds} rounds")
    for name, cost, against in (
        ("urlwatch", peer, peer),
        ("bare Scrapy spider", floor, peer),
        ("jobmonitor run", ours, peer),
        ("jobmonitor run, first", first, peer),
        ("urlwatch, all 304", quiet_peer, quiet_peer),
        ("bare spider, all 304", quiet_floor, quiet_peer),
        ("jobmonitor run, all 304", quiet_ours, quiet_peer),
    ):
        print(f"{name:<26}{cost}  {cost.cpu / against.cpu:5.2f} of urlwatch's CPU")
    print()
    verdict("CPU against urlwatch", ours.cpu / peer.cpu, 0.8)
    verdict("Peak MB", ours.megabytes, 200)
    verdict("CPU against urlwatch, all 304", quiet_ours.cpu / quiet_peer.cpu, 0.6)
    verdict("First run's CPU against a steady round's", first.cpu / ours.cpu, 4)


if __name__ == "__main__":
    main()
