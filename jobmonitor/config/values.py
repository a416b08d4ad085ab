"""The kinds of value that several config tables share."""

import difflib
import re
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from jobmonitor.core.urls import is_web_url

_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3_600, "d": 86_400, "w": 604_800}
_DURATION = re.compile(r"(\d{1,7}(?:\.\d+)?) ?(ms|[smhdw])")


class Table(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, hide_input_in_errors=True
    )


def seconds(value: object) -> float:
    found = _DURATION.fullmatch(value.strip()) if isinstance(value, str) else None
    if not found:
        raise ValueError('write a duration with its unit, such as "0.5s", "10m", "24h" or "30d"')
    return float(found[1]) * _UNITS[found[2]]


def nearest(name: str, known: Iterable[str]) -> str:
    """A hint to put after a complaint about `name`."""
    names = sorted(known)
    if close := difflib.get_close_matches(name, names, n=1, cutoff=0.5):
        return f'did you mean "{close[0]}"?'
    if not names:
        return "there are none yet"
    return "choose from " + ", ".join(names[:25]) + (", ..." if len(names) > 25 else "")


def _web_url(value: str) -> str:
    if not is_web_url(value.strip()) or re.search(r"[\x00-\x1f]", value.strip()):
        raise ValueError("write a full address that starts with https:// or http://")
    return value.strip()


def as_list(value: Any) -> list[Any]:
    """A key that takes several values may be written as one."""
    if value is None:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]


def _one_as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


OneOrMany = BeforeValidator(_one_as_list)
Duration = Annotated[float, BeforeValidator(seconds)]
Text = Annotated[str, Field(pattern=r"\S")]
Texts = Annotated[tuple[Text, ...], OneOrMany]
WebUrl = Annotated[str, AfterValidator(_web_url)]
