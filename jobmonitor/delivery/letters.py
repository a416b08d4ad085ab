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
from jobmonitor.delivery.wording import Notice

_SEVEN_BIT = policy.SMTP.clone(cte_type="7bit")


def compose(channel: SmtpChannel, message: Message, now: float) -> EmailMessage:
    notices = wording.notices_for(message.alerts)
    subject = wording.subject(message.alerts, notices)
    sender = mailbox(channel.sender)
    mail = EmailMessage(_SEVEN_BIT)
    # A mail library decodes `=?...?=`, and a title could hide a line break in it.
    mail["Subject"] = subject.replace("=?", "= ?")
    mail["From"] = sender
    mail["To"] = [mailbox(address) for address in channel.to]
    mail["Date"] = datetime.fromtimestamp(now, UTC)
    mail["Message-ID"] = f"<{message.id}@jobmonitor.invalid>"
    mail["Auto-Submitted"] = "auto-generated"
    mail.set_content(_text(notices))
    heading = wording.heading(message.alerts, notices)
    mail.add_alternative(_html(subject, heading, notices), subtype="html")
    return mail


def _text(notices: Sequence[Notice]) -> str:
    blocks = []
    for company, members in wording.by_group(notices).items():
        if company:
            blocks.append(f"{company}\n{'=' * min(len(company), 60)}")
        for notice in members:
            lines = wording.text_lines(notice, with_group=False)
            lines += [f"{label}: {url}" if url else label for label, url in notice.copies]
            if notice.url and not notice.copies:
                lines.append(notice.url)
            blocks.append("\n  ".join(lines))
    return "\n\n".join(blocks) + "\n"


def _html(subject: str, heading: str, notices: Sequence[Notice]) -> str:
    return _template().render(
        subject=subject,
        heading=heading,
        groups=wording.by_group(notices),
        tagged=any(notice.shows_tag for notice in notices),
    )


@cache
def _template() -> Template:
    # Read as a resource, so that it is found inside a zipped egg too.
    source = (files("jobmonitor.delivery") / "templates" / "mail.html").read_text("utf-8")
    jinja = Environment(autoescape=True, trim_blocks=True, undefined=StrictUndefined)
    return jinja.from_string(source)
