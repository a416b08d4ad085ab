"""The limits on how many sources run at once."""

import asyncio

import pytest

from jobmonitor.runtime import limiter


def admitted(hosts, *, has_queue=False):
    """The hosts whose runs get a place, when no run ever ends."""

    async def scene():
        places, inside = limiter.SourceLimiter(lambda _: has_queue), []

        async def run(host):
            async with places.slot(host):
                inside.append(host)
                await asyncio.Event().wait()

        runs = [asyncio.ensure_future(run(host)) for host in hosts]
        for _ in range(50):
            await asyncio.sleep(0)
        for each in runs:
            each.cancel()
        await asyncio.gather(*runs, return_exceptions=True)
        return inside

    loop = asyncio.SelectorEventLoop()
    try:
        return loop.run_until_complete(scene())
    finally:
        loop.close()


@pytest.fixture
def all_slow(monkeypatch):
    monkeypatch.setattr(limiter, "SLOW_AFTER", 0)


def test_runs_are_limited_in_all_and_on_a_host():
    assert len(admitted(map(str, range(100)))) == 64
    assert len(admitted(["one"] * 100)) == 8


def test_slow_hosts_that_fill_the_room_let_a_quick_one_in(all_slow):
    assert "quick" in admitted([*list("abcdefgh") * 50, "quick"])


def test_slow_runs_are_limited_too(all_slow):
    assert len(admitted(map(str, range(1_000)))) == 192
    assert len(admitted(["one"] * 100)) == 16


def test_runs_that_wait_for_their_hosts_delay_let_no_more_of_its_own_in(all_slow):
    assert admitted([*["one"] * 100, "other"], has_queue=True) == [*["one"] * 8, "other"]
