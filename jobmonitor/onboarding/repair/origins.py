"""A source with an `origin` sends its requests there, and so does the search for its repair."""

from typing import Any

from jobmonitor.crawling.peeking import Peek
from jobmonitor.onboarding.addresses import is_local
from jobmonitor.onboarding.findings import Asking, Question, Table
from jobmonitor.spiders import Fetch


def sent_to(origin: str | None, steps: Asking[None]) -> Asking[None]:
    answer: Any = None
    try:
        while True:
            question = steps.send(answer)
            answer = yield _redirected(origin, question) if origin else question
    except StopIteration:
        return


def on_origin(origin: str | None, table: Table) -> Table:
    """A vendor's board is left to `Discovery`, which has an origin of its own."""
    is_elsewhere = origin and "url" in table and not is_local(table["url"])
    return table | {"origin": origin} if is_elsewhere else table


def _redirected(origin: str, question: Question) -> Question:
    if isinstance(question, str):
        question = Peek(Fetch(question))
    if isinstance(question, Peek):
        keys = on_origin(origin, {**question.keys, "url": question.fetch.url})
        return Peek(question.fetch, keys, question.traffic)
    return on_origin(origin, question) if isinstance(question, dict) else question
