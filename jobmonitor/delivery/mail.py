"""E-mail: composing a message, sending it by SMTP, and explaining a server's refusal.

One connection serves a whole pass.
"""

import base64
import re
import smtplib
import socket
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from email import policy
from email.message import EmailMessage
from functools import cache
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, Template

from jobmonitor.config.channels import SmtpChannel, mailbox
from jobmonitor.core.alerts.messages import Message, OutboxAlert
from jobmonitor.core.times import Clock
from jobmonitor.delivery import wording
from jobmonitor.delivery.transport import (
    FailureKind,
    SendError,
    Transport,
    network_trouble,
    tls_context,
)
from jobmonitor.delivery.wording import Notice

_APP_PASSWORD = (
    "Gmail needs an app password as `password`: turn on 2-Step Verification, then make one at "
    "https://myaccount.google.com/apppasswords"
)
_NO_PASSWORDS = (
    "Microsoft is ending password logins for mail. An administrator may still allow both SMTP AUTH "
    "and basic authentication; otherwise, as with Outlook.com, send through another provider"
)
_NO_ADMINISTRATOR = (
    "Microsoft is ending password logins for Outlook.com; send through another provider, and keep "
    "your Outlook address as `to`"
)
_CHECK_LOGIN = "check `username` and `password`, which at many providers must be an app password"
_SENDER = "set `from` to an address that this account may send as, or verify it with the provider"

_OUTLOOK_COM = re.compile(r"smtp-mail\.outlook\.com|@(outlook|hotmail|live|msn)\.", re.IGNORECASE)
_GMAIL = re.compile(r"\b5\.7\.(9|14)\b|gsmtp|support\.google\.com")
_MICROSOFT = re.compile(r"\b5\.7\.(139|30)\b")
_OF_THE_SENDER = re.compile(
    r"\b5\.(1\.[78]|2\.252|7\.(2[3567]|60|509|515))\b|not verified|unverified|verified sender"
    r"|sender (identity|signature|address)|from.? (address|header)|send ?as|not allowed to relay"
    r"|relaying (denied|disallowed)",
    re.IGNORECASE,
)
# No login, a sending quota, a blocked account.
_OF_THE_ACCOUNT = re.compile(
    r"\b5\.(1\.90|2\.2|4\.5|7\.(8|30|57|50[123]|70[58]|750))\b|quota|(rate|sending) limit"
    r"|credits exceeded|account (is |has been )?(suspended|disabled|blocked)",
    re.IGNORECASE,
)


def login_advice(code: int, reply: str, channel: SmtpChannel) -> str:
    if code < 500:
        return "try later"
    is_microsofts = _MICROSOFT.search(reply) or re.search(
        r"(outlook|office365)\.com$", channel.host
    )
    if is_microsofts:
        is_personal = _OUTLOOK_COM.search(f"{channel.host} {channel.username}")
        return _NO_ADMINISTRATOR if is_personal else _NO_PASSWORDS
    if _GMAIL.search(reply) or channel.host == "smtp.gmail.com":
        return _APP_PASSWORD
    return _CHECK_LOGIN


def refusal_advice(reply: str) -> str | None:
    """For a refusal of the sender or the message."""
    if _MICROSOFT.search(reply):
        return _NO_PASSWORDS
    return _SENDER if _OF_THE_SENDER.search(reply) else None


def failure_kind(code: int, reply: str) -> FailureKind:
    """For the reply to a whole message. Some servers judge the sender only then."""
    if code in (421, 530, 535) or _OF_THE_SENDER.search(reply) or _OF_THE_ACCOUNT.search(reply):
        return FailureKind.CHANNEL
    return FailureKind.MESSAGE if code >= 500 else FailureKind.UNCLEAR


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
    footer = wording.footer(message.alerts)
    mail.set_content(_plain_text(notices, footer))
    mail.add_alternative(_html(message.alerts, notices), subtype="html")
    return mail


def _plain_text(notices: Sequence[Notice], footer: str) -> str:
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
    return "\n\n".join(filter(None, [*blocks, footer])) + "\n"


def _html(alerts: Sequence[OutboxAlert], notices: Sequence[Notice]) -> str:
    return _template().render(
        subject=wording.subject(alerts, notices),
        heading=wording.heading(alerts, notices),
        footer=wording.footer(alerts),
        groups=wording.by_group(notices),
        tagged=any(notice.shows_tag for notice in notices),
    )


@cache
def _template() -> Template:
    # Read as a resource, so that it is found inside a zipped egg too.
    source = (files("jobmonitor.delivery") / "templates" / "mail.html").read_text("utf-8")
    jinja = Environment(autoescape=True, trim_blocks=True, undefined=StrictUndefined)
    return jinja.from_string(source)


ATTEMPTS_FOR_EVERY_RECIPIENT = 6  # About a quarter of an hour: enough for greylisting.
MOST_HTML_BYTES = 90_000  # Gmail folds away what is past about 102 KB.

_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_FULL_NAME = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)+", re.IGNORECASE | re.ASCII)


class _HungUpAtLogin(OSError):
    """Some servers refuse so. smtplib tries its next mechanism, and reports only the lost line."""


class Mail(Transport):
    def __init__(self, channel: SmtpChannel, clock: Clock) -> None:
        self._channel = channel
        self._clock = clock
        self._port = channel.port or _PORTS[channel.security]
        self._server = f"{channel.host}:{self._port}"
        self._smtp: smtplib.SMTP | None = None

    def fits(self, alerts: Sequence[OutboxAlert]) -> bool:
        return len(_html(alerts, wording.notices_for(alerts)).encode()) <= MOST_HTML_BYTES

    def send(self, message: Message) -> str | None:
        data = compose(self._channel, message, self._clock()).as_bytes()
        try:
            smtp = self._connection()
            caveat = self._envelope(smtp, message)
            try:
                code, reply = smtp.data(data)
            except smtplib.SMTPDataError as error:  # It had seen nothing of the message yet.
                raise self._refusal("to take mail", error.smtp_code, error.smtp_error) from None
            if code != 250:
                fault = failure_kind(code, _text(reply))
                raise self._refusal("the message", code, reply, fault)
        except OSError as error:  # smtplib's errors are among these.
            self.close()
            raise SendError(self._trouble(error)) from None
        return caveat

    def close(self) -> None:
        smtp, self._smtp = self._smtp, None
        if smtp and (connection := smtp.sock):
            with suppress(OSError, ValueError):
                connection.settimeout(0.2)
                connection.sendall(b"QUIT\r\n")
            with suppress(OSError):  # Wakes an attempt that was given up, so it sends no more.
                connection.shutdown(socket.SHUT_RDWR)
            smtp.close()

    def _connection(self) -> smtplib.SMTP:
        if self._smtp:
            with suppress(OSError):
                if self._smtp.rset()[0] == 250:
                    return self._smtp
            self.close()
        channel = self._channel
        # Given no name for us, smtplib looks one up in the DNS, which can take seconds.
        where = (channel.host, self._port, "localhost")
        if channel.security == "tls":
            self._smtp = smtplib.SMTP_SSL(*where, timeout=channel.timeout, context=tls_context())
        else:
            self._smtp = smtplib.SMTP(*where, timeout=channel.timeout)
        smtp = self._smtp
        assert smtp.sock
        smtp.local_hostname = _our_name(smtp.sock)
        if channel.security == "starttls":
            smtp.starttls(context=tls_context())
        smtp.ehlo_or_helo_if_needed()
        if channel.username and channel.password:
            try:
                _log_in(smtp, channel.username, channel.password.get_secret_value())
            except smtplib.SMTPServerDisconnected as error:
                if isinstance(error.__context__, TimeoutError):
                    raise
                raise _HungUpAtLogin from None
        return smtp

    def _envelope(self, smtp: smtplib.SMTP, message: Message) -> str | None:
        """A bad address is the channel's fault: every message would meet it."""
        sender = mailbox(self._channel.sender).addr_spec
        code, reply = smtp.mail(sender)
        if code != 250:
            raise self._refusal(f"the sender {sender}", code, reply)
        addresses = [mailbox(address).addr_spec for address in self._channel.to]
        replies = {address: smtp.rcpt(address) for address in addresses}
        refused = {to: answer for to, answer in replies.items() if answer[0] not in (250, 251)}
        if not refused:
            return None
        error = self._refusal(", ".join(refused), *next(iter(refused.values())))
        passing = any(code < 500 for code, _ in refused.values())
        patient = passing and message.attempts < ATTEMPTS_FOR_EVERY_RECIPIENT
        if patient or len(refused) == len(replies):
            raise error
        return f"sent to the other recipients, but {error}"

    def _refusal(
        self, what: str, code: int, reply: bytes | str, fault: FailureKind = FailureKind.CHANNEL
    ) -> SendError:
        # Our advice comes before the reply, which may be long enough to be cut.
        advice = refusal_advice(_text(reply))
        what += f" ({advice})" if advice else ""
        return SendError(f"{self._server} refused {what}: {code} {_text(reply)}", fault)

    def _trouble(self, error: OSError) -> str:
        if isinstance(error, _HungUpAtLogin):
            advice = login_advice(535, "", self._channel)
            return f"{self._server} hung up at the login, and so has probably refused it; {advice}"
        if isinstance(error, smtplib.SMTPAuthenticationError):
            # The reply's text is left out: a server may echo what it was given.
            advice = login_advice(error.smtp_code, _text(error.smtp_error), self._channel)
            return f"{self._server} refused the login ({error.smtp_code}); {advice}"
        if isinstance(error, smtplib.SMTPResponseException):
            return f"{self._server} answered {error.smtp_code} {_text(error.smtp_error)}"
        if isinstance(error, smtplib.SMTPServerDisconnected):
            cause = network_trouble(error.__context__ or ConnectionError())
            hint = '; port 465 needs security = "tls"' if self._port == 465 else ""
            return f"lost {self._server}: {cause}{hint if self._channel.security != 'tls' else ''}"
        if isinstance(error, smtplib.SMTPException):
            return f"{self._server}: {str(error).rstrip('.')}; check `port` and `security`"
        return f"cannot reach {self._server}: {network_trouble(error)}"


def _log_in(smtp: smtplib.SMTP, username: str, password: str) -> None:
    if (username + password).isascii():
        smtp.login(username, password)
        return
    # smtplib encodes a login as ASCII, though AUTH PLAIN takes UTF-8.
    secret = base64.b64encode(f"\0{username}\0{password}".encode()).decode()
    code, reply = smtp.docmd("AUTH", f"PLAIN {secret}")
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, reply)


def _our_name(connection: socket.socket) -> str:
    """For EHLO, which takes a full host name or else an address in brackets."""
    if _FULL_NAME.fullmatch(name := socket.gethostname()):
        return name
    address = connection.getsockname()[0].partition("%")[0]
    return f"[IPv6:{address}]" if ":" in address else f"[{address}]"


def _text(reply: bytes | str) -> str:
    return reply.decode(errors="replace") if isinstance(reply, bytes) else reply


TRANSPORT = Mail
