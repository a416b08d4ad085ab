"""`[channels.*]`. No complaint here quotes a value that may be a secret."""

import base64
import binascii
import re
from typing import TYPE_CHECKING, Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, SecretStr, model_validator

from jobmonitor.config.values import Duration, OneOrMany, Table, Text
from jobmonitor.core.urls import is_loopback, is_web_url

if TYPE_CHECKING:
    from email.headerregistry import Address

_NAMED = re.compile(r'"?([^<>]*?)"?\s*<([^<>]*)>')
_ADDRESS = re.compile(r"([\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*)@([\w.-]+)")
_SECRET_PREFIX = "whsec_"


def mailbox(text: str) -> "Address":
    """`me@example.org` or `Name <me@example.org>`, as a header takes it."""
    from email.headerregistry import Address

    return Address(*_mailbox_parts(text))


def _mailbox_parts(text: str) -> tuple[str, str, str]:
    named = _NAMED.fullmatch(text.strip())
    name, address = named.groups() if named else ("", text.strip())
    found = _ADDRESS.fullmatch(address)
    if not (found and found[1].isascii() and name.isprintable() and _ascii_host(found[2])):
        raise ValueError('write one address, as "me@example.org" or "Name <me@example.org>"')
    return name, found[1], _ascii_host(found[2])


def _ascii_host(host: str) -> str:
    """Empty if it cannot be a host's name."""
    try:
        return host.encode("idna").decode()
    except UnicodeError:
        return ""


def _mailbox(text: str) -> str:
    _mailbox_parts(text)
    return text


def _host(host: str) -> str:
    is_ipv6 = host.count(":") >= 2 and re.fullmatch(r"[0-9a-fA-F:.]+", host)
    if not is_ipv6 and not (re.fullmatch(r"[\w.-]+", host) and _ascii_host(host)):
        raise ValueError('give only a host, such as "smtp.example.org"; the port goes in `port`')
    return host


def _web_url(secret: SecretStr) -> SecretStr:
    url = secret.get_secret_value().strip()
    host = urlsplit(url).hostname or "" if is_web_url(url) else ""
    if not (url.isprintable() and " " not in host and _ascii_host(host)):
        raise ValueError("write a full address that starts with https:// or http://")
    return SecretStr(url)


def _apprise_url(secret: SecretStr) -> SecretStr:
    # Only its shape: asking Apprise means loading every plugin, on every command.
    url = secret.get_secret_value().strip()
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9+.-]*://.*", url):
        raise ValueError('write one Apprise URL, such as "tgram://TOKEN/CHAT" or "ntfy://TOPIC"')
    return SecretStr(url)


def _signing_secret(secret: SecretStr) -> SecretStr:
    text = secret.get_secret_value()
    if not text:
        raise ValueError("it is empty; to send unsigned, leave the key out")
    if text.startswith(_SECRET_PREFIX) and not _decoded(text.removeprefix(_SECRET_PREFIX)):
        raise ValueError(f"what follows {_SECRET_PREFIX} must be base64")
    return secret


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text + "=" * (-len(text) % 4), validate=True)
    except (binascii.Error, ValueError):
        return b""


Mailbox = Annotated[str, AfterValidator(_mailbox)]
SecretUrl = Annotated[SecretStr, AfterValidator(_web_url)]


class Channel(Table):
    type: str
    health: bool = True
    timeout: Annotated[Duration, Field(gt=0, le=3_600)] = 30

    def secret_values(self) -> list[str]:
        return [value.get_secret_value() for _, value in self if isinstance(value, SecretStr)]


class SmtpChannel(Channel):
    host: Annotated[str, AfterValidator(_host)]
    port: Annotated[int, Field(ge=1, le=65_535)] | None = None
    security: Literal["starttls", "tls", "none"] = "starttls"
    username: Text | None = None
    password: SecretStr | None = None
    sender: Mailbox = Field(alias="from")
    to: Annotated[tuple[Mailbox, ...], OneOrMany, Field(min_length=1)]

    @model_validator(mode="after")
    def _login_is_whole_and_private(self) -> Self:
        if self.username and not self.password:
            raise ValueError("`username` needs a `password` that is not empty")
        if self.password and not self.username:
            raise ValueError("`password` needs a `username`")
        if self.username and self.security == "none" and not is_loopback(self.host):
            raise ValueError(
                'security = "none" would send the password in the clear; use "starttls" or "tls"'
            )
        return self


class WebhookChannel(Channel):
    url: SecretUrl
    secret: Annotated[SecretStr, AfterValidator(_signing_secret)] | None = None

    def signing_keys(self) -> list[bytes]:
        """A secret without the prefix may be meant as text or as base64, so both sign."""
        text = self.secret.get_secret_value() if self.secret else ""
        if text.startswith(_SECRET_PREFIX):
            return [_decoded(text.removeprefix(_SECRET_PREFIX))]
        return [key for key in (_decoded(text), text.encode()) if key]


class AppriseChannel(Channel):
    url: Annotated[SecretStr, AfterValidator(_apprise_url)]
    max_length: Annotated[int, Field(ge=100)] | None = None


CHANNELS: dict[str, type[Channel]] = {
    "smtp": SmtpChannel,
    "webhook": WebhookChannel,
    "apprise": AppriseChannel,
}


_DISCORD = re.compile(r"^https://(?:\w+\.)?discord(?:app)?\.com/api/(?:v\d+/)?webhooks/")


def as_apprise_reads_it(url: str) -> str:
    """Apprise knows only Discord's main address, and has its own name for `thread_id`."""
    url = _DISCORD.sub("https://discord.com/api/webhooks/", url)
    is_discord = url.startswith(("https://discord.com/", "discord://"))
    return re.sub(r"(?<=[?&])thread_id=", "thread=", url) if is_discord else url
