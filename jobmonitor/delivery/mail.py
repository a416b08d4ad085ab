"""SMTP. One connection serves a whole pass."""

import base64
import re
import smtplib
import socket
from contextlib import suppress

from jobmonitor.config.channels import SmtpChannel, mailbox
from jobmonitor.core.messages import Message
from jobmonitor.core.times import Clock
from jobmonitor.delivery import mail_replies
from jobmonitor.delivery.letters import compose
from jobmonitor.delivery.transport import Fault, SendError, Transport, network_trouble, tls_context

ATTEMPTS_FOR_EVERY_RECIPIENT = 6  # About a quarter of an hour: enough for greylisting.

_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_FULL_NAME = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)+", re.IGNORECASE | re.ASCII)


class Mail(Transport):
    def __init__(self, channel: SmtpChannel, clock: Clock) -> None:
        self._channel = channel
        self._clock = clock
        self._port = channel.port or _PORTS[channel.security]
        self._server = f"{channel.host}:{self._port}"
        self._smtp: smtplib.SMTP | None = None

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
                fault = mail_replies.fault(code, _text(reply))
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
            _log_in(smtp, channel.username, channel.password.get_secret_value())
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
        self, what: str, code: int, reply: bytes | str, fault: Fault = Fault.CHANNEL
    ) -> SendError:
        # Our advice comes before the reply, which may be long enough to be cut.
        advice = mail_replies.advice(_text(reply))
        what += f" ({advice})" if advice else ""
        return SendError(f"{self._server} refused {what}: {code} {_text(reply)}", fault)

    def _trouble(self, error: OSError) -> str:
        if isinstance(error, smtplib.SMTPAuthenticationError):
            # The reply's text is left out: a server may echo what it was given.
            advice = mail_replies.login_advice(error.smtp_code, _text(error.smtp_error))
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
