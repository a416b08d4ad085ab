"""A message as an e-mail, with a plain-text part and an HTML part."""

from collections.abc import Sequence
from datetime import UTC, datetime
from email import policy
from email.message import EmailMessage
from functools import cache
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, Template

from jobmonitor.config.channels import SmtpChannel, mailbox
from jobmonitor.core.messages import Message
from jobmonitor.delivery import wording
from jobmonitor.delivery.wording import Entry

_SEVEN_BIT = policy.SMTP.clone(cte_type="7bit")


def compose(channel: SmtpChannel, message: Message, now: float) -> EmailMessage:
    entries = [wording.entry_for(alert) for alert in message.alerts]
    subject = wording.subject(message.alerts, entries)
    sender = mailbox(channel.sender)
    mail = EmailMessage(_SEVEN_BIT)
    # A mail library decodes `=?...?=`, and a title could hide a line break in it.
    mail["Subject"] = subject.replace("=?", "= ?")
    mail["From"] = sender
    mail["To"] = [mailbox(address) for address in channel.to]
    mail["Date"] = datetime.fromtimestamp(now, UTC)
    mail["Message-ID"] = f"<{message.id}@jobmonitor.invalid>"
    mail["Auto-Submitted"] = "auto-generated"
    mail.set_content(_text(entries))
    heading = wording.heading(message.alerts, entries)
    mail.add_alternative(_html(subject, heading, entries), subtype="html")
    return mail


def _text(entries: Sequence[Entry]) -> str:
    blocks = []
    for company, members in wording.by_group(entries).items():
        if company:
            blocks.append(f"{company}\n{'=' * min(len(company), 60)}")
        for entry in members:
            lines = wording.text_lines(entry, with_group=False)
            blocks.append("\n  ".join([*lines, entry.url] if entry.url else lines))
    return "\n\n".join(blocks) + "\n"


def _html(subject: str, heading: str, entries: Sequence[Entry]) -> str:
    return _template().render(
        subject=subject,
        heading=heading,
        groups=wording.by_group(entries),
        tagged=any(entry.tag != "New" for entry in entries),
    )


@cache
def _template() -> Template:
    # Read as a resource, so that it is found inside a zipped egg too.
    source = (files("jobmonitor.delivery") / "templates" / "mail.html").read_text("utf-8")
    jinja = Environment(autoescape=True, trim_blocks=True, undefined=StrictUndefined)
    return jinja.from_string(source)
