import pytest

from jobmonitor.core.times import DAY, from_iso, seconds_to_wait

NOW = from_iso("2026-03-02T09:00:00Z")


@pytest.mark.parametrize(
    ("header", "date", "wait"),
    [
        (" 120 ", None, 120),
        ("1.5", None, 1.5),
        ("9" * 400, None, 7 * DAY),
        ("Mon, 02 Mar 2026 09:02:00 GMT", None, 120),
        ("Mon Mar  2 09:02:00 2026", "yesterday", 120),
        ("Mon, 02 Mar 2026 08:02:00 GMT", "Mon, 02 Mar 2026 08:00:00 GMT", 120),
        ("Mon, 02 Mar 2026 08:02:00 GMT", None, 0),
        *((junk, None, 0) for junk in (None, "", "soon", "-5", "nan", "Mon, 99 Mar 2026 09:00")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_wait_asked_for(header, date, wait):
    assert seconds_to_wait(header, NOW, date) == wait
