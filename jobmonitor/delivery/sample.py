"""A made-up alert, sent past the outbox to show that a channel works."""

from contextlib import closing

from jobmonitor.config import Config
from jobmonitor.core.content import Job, Salary
from jobmonitor.core.messages import Alert, Message, new_message_id
from jobmonitor.core.posting import Posting, State
from jobmonitor.core.times import Clock
from jobmonitor.delivery.attempts import TIMEOUTS_PER_ATTEMPT, Attempt, shown
from jobmonitor.delivery.transport import SendError, transport_for
from jobmonitor.store.shapes import posting_json

SOURCE = "jobmonitor-sample"

_JOB = Job(
    title="Sample posting (this is a test)",
    url="https://example.org/jobs/sample",
    company="Example Company",
    locations=("Berlin",),
    workplace="hybrid",
    salary=Salary(7_000_000, 9_000_000, "EUR", "year"),
    description="Sent by `jobmonitor channels test`.",
)


def send_sample(config: Config, name: str, clock: Clock) -> str | None:
    """Returns what went wrong."""
    channel, now = config.channels[name], clock()
    row = Posting("sample", now, state=State.ACTIVE)._asdict()
    payload = {"posting": posting_json(SOURCE, row, _JOB.as_content(), now)}
    message = Message(new_message_id(), [Alert(0, "added", SOURCE, payload, opening=True)])
    try:
        transport = transport_for(channel, clock)
    except SendError as error:
        return shown(error, config.secrets)
    with closing(transport):
        limit = TIMEOUTS_PER_ATTEMPT * channel.timeout
        result = Attempt(lambda: transport.send(message), limit).result()
    problem = result.error or result.caveat
    return shown(problem, config.secrets) if problem else None
