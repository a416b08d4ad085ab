"""Walks of boards that have two routes to their list, or serve only so many rows of it."""

from jobmonitor.spiders import End, Reason, Unreadable, Walk, is_not_there


def is_not_offered(error: Unreadable) -> bool:
    """Whether to try another route. A site that has moved, or that refuses us, has none."""
    return is_not_there(error) and error.code not in ("redirected", "access_refused")


def first_offered(walk: Walk, otherwise: Walk) -> Walk:
    try:
        return (yield from walk)
    except Unreadable as error:
        if not is_not_offered(error):
            raise
        return (yield from otherwise)


def up_to(cap: int, walk: Walk) -> Walk:
    """`walk`, ended before it asks past row `cap`, where a board may pass for an empty one."""
    fetch, rows = next(walk), 0
    while rows < cap:
        page = yield fetch
        rows += len(page.rows)
        try:
            fetch = walk.send(page)
        except StopIteration as stop:
            ending: End | Reason | None = stop.value
            return ending
    return Reason("capped", f"it stops at {cap:,}")
