"""`[channels.*]`."""

from typing import Annotated, Literal

from pydantic import Field, SecretStr

from jobmonitor.config.values import Duration, Table, Text, Texts


class Channel(Table):
    type: str
    health: bool = True
    timeout: Annotated[Duration, Field(gt=0)] = 30

    def secret_values(self) -> list[str]:
        return [value.get_secret_value() for _, value in self if isinstance(value, SecretStr)]


class SmtpChannel(Channel):
    host: Text
    port: Annotated[int, Field(ge=1, le=65_535)] | None = None
    security: Literal["starttls", "tls", "none"] = "starttls"
    username: Text | None = None
    password: SecretStr | None = None
    sender: Text = Field(alias="from")
    to: Annotated[Texts, Field(min_length=1)]


class WebhookChannel(Channel):
    url: SecretStr
    secret: SecretStr | None = None


class AppriseChannel(Channel):
    url: SecretStr


CHANNELS: dict[str, type[Channel]] = {
    "smtp": SmtpChannel,
    "webhook": WebhookChannel,
    "apprise": AppriseChannel,
}
