"""Starting the boards, and measuring whole processes against them."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

HERE = Path(__file__).parent
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float

    def __str__(self):
        return f"{self.cpu:6.2f} s CPU  {self.wall:6.2f} s wall  {self.megabytes:4.0f} MB"


def median(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def measure(command, folder):
    """Run a command to its end. Returns what it cost, and its output."""
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.STDOUT)
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - began, status
        output.seek(0)
        text = output.read()
    assert status == 0, text[-2_000:]
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime, wall, peak), text


class Watching:
    """A `jobmonitor watch` that is running, measured with all its processes."""

    def __init__(self, process, log):
        self._process, self._log = psutil.Process(process.pid), log

    def _tree(self):
        return [self._process, *self._process.children(recursive=True)]

    def cpu(self):
        """Seconds so far, those of workers that have ended included."""
        return sum(sum(each.cpu_times()[:4]) for each in self._tree())

    def megabytes(self):
        return sum(each.memory_info().rss for each in self._tree()) / 2**20

    def runs(self):
        """How many it has recorded. Each is checked to be complete."""
        lines = self._log.read_text(encoding="utf-8").splitlines()
        runs = [line for line in lines if " listed" in line or "failed" in line]
        assert all(": complete (" in line for line in runs), lines[-20:]
        return len(runs)

    def wait_for(self, runs):
        while self.runs() < runs:
            assert self._process.status() != psutil.STATUS_ZOMBIE, self._log.read_text()
            time.sleep(0.1)


class World:
    """Boards that are being served, and a folder with jobmonitor's config for them."""

    def __init__(self, ports, folder, boards, size, interval):
        self.folder, self.size = Path(folder), size
        origins = [f"http://127.0.0.1:{port}" for port in ports]
        self.home = origins[0]
        self.boards = {f"b{n}x{size}": origins[n % len(origins)] for n in range(boards)}
        lines = [f'[defaults]\ndelay = "0s"\ninterval = "{interval}"']
        lines += [f'[channels.hook]\ntype = "webhook"\nurl = "{self.home}/hook"']
        lines += [
            f'[sources.{name}]\nspider = "greenhouse"\nboard = "{name}"\norigin = "{origin}"'
            for name, origin in self.boards.items()
        ]
        (self.folder / "jobmonitor.toml").write_text("\n".join(lines))

    @property
    def urls(self):
        return [f"{at}/v1/boards/{name}/jobs?content=true" for name, at in self.boards.items()]

    def ask(self, path):
        with _direct.open(f"{self.home}{path}", b"{}") as reply:
            return json.load(reply)

    def replace_a_posting(self):
        self.ask("/round")

    def jobmonitor(self, alerts, answered="boards"):
        """One `jobmonitor run`, checked to have read every board and sent so many alerts."""
        self.ask("/counts")
        cost, text = measure([sys.executable, "-m", "jobmonitor", "run"], self.folder)
        counts = self.ask("/counts")
        assert text.count(f": complete ({self.size:,} listed") == len(self.boards), text[-2_000:]
        assert (counts[answered], counts["alerts"]) == (len(self.boards), alerts), counts
        return cost

    @contextmanager
    def watching(self, *words):
        log = self.folder / "watch.log"
        command = [sys.executable, "-m", "jobmonitor", *(words or ["watch"])]
        with (
            log.open("wb") as output,
            subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output) as process,
        ):
            try:
                yield Watching(process, log)
            finally:
                process.terminate()

    def watch(self, rounds, answered):
        """The mean cost of a round of `watch`, after one round to start up."""
        boards = len(self.boards)
        with self.watching() as watch:
            watch.wait_for(boards)
            self.ask("/counts")
            before, cpu, began = watch.runs(), watch.cpu(), time.perf_counter()
            watch.wait_for(before + rounds * boards)
            made = (watch.runs() - before) / boards
            cost = Cost(
                (watch.cpu() - cpu) / made, (time.perf_counter() - began) / made, watch.megabytes()
            )
        counts = self.ask("/counts")
        assert counts[answered] == counts["boards"] + counts["not_modified"] > 0, counts
        return cost

    def next_round(self):
        self.replace_a_posting()
        return self.jobmonitor(alerts=len(self.boards))

    def steady(self, rounds):
        """The first run's cost, and the median of rounds that each replace a posting a board."""
        return self.jobmonitor(alerts=0), median([self.next_round() for _ in range(rounds)])


@contextmanager
def world(boards=200, size=100, options=(), interval="10s"):
    command = [sys.executable, HERE / "boards_server.py", *options]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE) as server,
        tempfile.TemporaryDirectory() as folder,
    ):
        try:
            yield World(json.loads(server.stdout.readline()), folder, boards, size, interval)
        finally:
            server.kill()


def verdict(what, value, most):
    print(f"{what:<58}{value:7.2f}   at most {most:<5g} {'met' if value <= most else 'MISSED'}")
