"""Jobs read from JSON by a user's JMESPath expressions."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions
from jmespath.parser import ParsedResult
from lxml import etree

from jobmonitor.core.postings.content import Job
from jobmonitor.extract.fields import first_text, job_from
from jobmonitor.extract.salary import salary_from

_PAY = ("salary_min", "salary_max", "salary_currency", "salary_period")


def check_path(path: str) -> None:
    """Raise ValueError, saying what is wrong, unless `path` can be run."""
    try:
        pending: list[Any] = [_compiled(path).parsed]
    except (JMESPathError, RecursionError) as error:
        why = str(error).partition("\n")[0].removesuffix(", for expression:").rstrip(":")
        raise ValueError(f"{path!r} is not valid JMESPath: {why}") from None
    while pending:  # A wrong call would otherwise fail only once a reply reached it.
        if isinstance(node := pending.pop(), dict):
            pending += node["children"]
            if node["type"] == "function_expression":
                _check_call(node["value"], len(node["children"]))


def find(value: Any, path: str) -> Any:
    """None where a function met the wrong kind of value, as `join` does on a missing one."""
    try:
        return _compiled(path).search(value)
    except (ValueError, TypeError, ArithmeticError):
        return None


def read_job(
    row: Any, fields: Mapping[str, str], base: str, now: float | None = None
) -> tuple[Job, str | None]:
    """The job in a row, and its id."""
    values = {name: find(row, path) for name, path in fields.items()}
    if any(name in values for name in _PAY):
        low, high, currency, period = map(values.get, _PAY)
        values["salary"] = salary_from(
            low, high, currency, period, first_text(values.get("salary"))
        )
    return job_from(values, base, now), first_text(values.get("id"))


def xml_as_data(element: etree._Element) -> dict[str, Any]:
    """An XML element as JMESPath can read it, by local names.

    An element that holds only text is that text, and its attributes stand beside it as `NAME@KEY`.
    Any other is an object in a list, even if it is alone, so that one job is still a list.
    """
    data: dict[str, Any] = {etree.QName(key).localname: value for key, value in element.items()}
    children: dict[str, list[Any]] = defaultdict(list)
    for child in element.iterchildren("*"):
        name, text = etree.QName(child).localname, (child.text or "").strip()
        if text or not (len(child) or child.attrib):
            children[name].append("".join(map(str, child.itertext())).strip())
            data |= {f"{name}@{etree.QName(key).localname}": value for key, value in child.items()}
        else:
            children[name].append(xml_as_data(child))
    for name, values in children.items():
        data[name] = values[0] if len(values) == 1 and isinstance(values[0], str) else values
    return data


def _check_call(name: str, given: int) -> None:
    table: Mapping[str, Any] = Functions.FUNCTION_TABLE
    if name not in table:
        raise ValueError(f"JMESPath has no function {name}()")
    wanted = table[name]["signature"]
    if given < len(wanted) or (given > len(wanted) and not wanted[-1].get("variadic")):
        raise ValueError(f"the number of arguments of {name}() is {len(wanted)}, not {given}")


@lru_cache(maxsize=1024)
def _compiled(path: str) -> ParsedResult:
    return jmespath.compile(path)
