"""What a mail server's refusal means: whose fault it is, and what the user can do."""

import re

from jobmonitor.delivery.transport import Fault

_APP_PASSWORD = (
    "Gmail needs an app password as `password`: turn on 2-Step Verification, then make one at "
    "https://myaccount.google.com/apppasswords"
)
_NO_PASSWORDS = (
    "Microsoft is ending password logins for mail, and has refused this one. An administrator may "
    "still be able to turn on SMTP AUTH for the mailbox; otherwise send through another provider"
)
_SENDER = "set `from` to an address that this account may send as, or verify it with the provider"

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


def login_advice(code: int, reply: str) -> str:
    if code < 500:
        return "try later"
    if _MICROSOFT.search(reply):
        return _NO_PASSWORDS
    if _GMAIL.search(reply):
        return _APP_PASSWORD
    return "check `username` and `password`"


def advice(reply: str) -> str | None:
    """For a refusal of the sender or the message."""
    if _MICROSOFT.search(reply):
        return _NO_PASSWORDS
    return _SENDER if _OF_THE_SENDER.search(reply) else None


def fault(code: int, reply: str) -> Fault:
    """For the reply to a whole message. Some servers judge the sender only then."""
    if code in (421, 530, 535) or _OF_THE_SENDER.search(reply) or _OF_THE_ACCOUNT.search(reply):
        return Fault.CHANNEL
    return Fault.MESSAGE if code >= 500 else Fault.UNCLEAR
