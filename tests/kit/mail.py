"""An SMTP server on loopback."""

import asyncio
import email
import email.policy
import threading

from aiosmtpd.smtp import SMTP, AuthResult

from tests.kit.server import Server


def text_of(message, kind="plain"):
    """A mail's plain or html part."""
    return message.get_body((kind,)).get_content()


class MailServer(Server):
    """`messages` has the accepted mails, parsed; `offered` the refused ones too.

    `answer` is the reply to a message, or a function from the parsed mail to one. `refuse` maps
    recipients to replies. `security` other than "none" needs `tls`, a server's SSLContext; `login`
    is a (username, password) to insist on, and `login_refusal` the reply to another. `stop` and
    `start` keep the port.
    """

    def __init__(self, security="none", tls=None, login=None):
        self.answer, self.refuse = "250 OK", {}
        self.messages, self.offered, self.recipients = [], [], []
        self.port, self.connections = 0, 0
        self.login_refusal, self.greeted_as = None, []
        self.security, self.login, self._tls, self._thread = security, login, tls, None

    @property
    def channel(self):
        table = {"type": "smtp", "host": "127.0.0.1", "port": self.port, "security": self.security}
        if self.login:
            table["username"], table["password"] = self.login
        return table | {"from": "jobs@example.org", "to": ["me@example.org"]}

    @property
    def texts(self):
        """The plain part of each accepted mail."""
        return [text_of(message) for message in self.messages]

    def start(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=(self._serve(ready),), daemon=True)
        self._thread.start()
        assert ready.wait(10), "the mail server did not start"

    def stop(self):
        if self._thread:
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()
            self._thread = None

    async def _serve(self, ready):
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        tls = self._tls if self.security == "tls" else None
        server = await self._loop.create_server(self._session, "127.0.0.1", self.port, ssl=tls)
        self.port = server.sockets[0].getsockname()[1]
        ready.set()
        await self._stopping.wait()
        server.close()

    def _session(self):
        self.connections += 1
        starttls = self.security == "starttls"
        return SMTP(
            self,
            hostname="localhost",
            tls_context=self._tls if starttls else None,
            require_starttls=starttls,
            auth_require_tls=starttls,
            authenticator=self._authenticate,
            loop=self._loop,
        )

    def _authenticate(self, server, session, envelope, mechanism, given):
        known = (given.login.decode(), given.password.decode()) == self.login
        return AuthResult(success=known, handled=False, message=self.login_refusal)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.login and not session.authenticated:
            return "530 5.7.0 Authentication required"
        if address not in self.refuse:
            envelope.rcpt_tos.append(address)
        return self.refuse.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.offered.append(message)
        self.greeted_as.append(session.host_name)
        answer = self.answer(message) if callable(self.answer) else self.answer
        if answer.startswith("250"):
            self.messages.append(message)
            self.recipients.append(envelope.rcpt_tos)
        return answer
