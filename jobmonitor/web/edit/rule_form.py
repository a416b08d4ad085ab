"""A rule's keys as the fields of a form, and back."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from werkzeug.datastructures import MultiDict

from jobmonitor.config.conditions import KEYS, Conditions, takes_many
from jobmonitor.config.values import as_list
from jobmonitor.core.alerts.rules import UNSTATED
from jobmonitor.facts import EMPLOYMENTS, LEVELS
from jobmonitor.facts.gazetteer.atlas import area_with_key
from jobmonitor.facts.places import find_areas
from jobmonitor.matching.findings import REQUIRABLE
from jobmonitor.services.queries import REMOTE, STATED
from jobmonitor.web.edit.fields import whole_number
from jobmonitor.web.terms import join_terms, split_terms

Form = MultiDict[str, str]

LABELS = {
    "role": "Roles",
    "not_role": "But not these roles",
    "title": "Or titles with",
    "not_title": "But not titles with",
    "location": "Places",
    "remote_from": "Or remote, from",
    "level": "Level",
    "min_salary": "Least pay",
    "search": "Search words",
    "all_title": "The title has all of",
    "near": "Or near",
    "not_location": "Not in",
    "workplace": "Way of working",
    "not_level": "Not these levels",
    "employment": "Employment",
    "max_years": "Most years of experience asked",
    "sponsorship": "Visa sponsorship",
    "convert_pay": "Pay in other currencies",
    "company": "Companies",
    "not_company": "Not these companies",
    "department": "Departments",
    "not_department": "Not these departments",
    "description": "The text has any of",
    "not_description": "The text has none of",
    "max_age": "Posted within",
    "require": "Drop postings that do not state",
    "sources": "Only these boards",
    "tags": "Only boards tagged",
    "on": "Tell me when a job",
    "channels": "Send to",
    "digest": "Once a day, at",
}
CHOICES = {
    "level": (*LEVELS, UNSTATED),
    "not_level": (*LEVELS, UNSTATED),
    "workplace": ("remote", "hybrid", "onsite"),
    "employment": tuple(EMPLOYMENTS),
    "require": tuple(REQUIRABLE),
}
OCCASIONS = {"added": "Opens", "restored": "Reopens", "modified": "Is edited", "deleted": "Closes"}

_USUAL_OCCASIONS = ["added", "restored"]
_TICKED = (*CHOICES, "on", "channels")
_ALL_KEYS = (*KEYS, "on", "channels", "digest")


def form_for(table: Mapping[str, Any]) -> Form:
    form = Form({"on": _USUAL_OCCASIONS})
    for key in _ALL_KEYS:
        if (value := table.get(key)) is None:
            continue
        if key in _TICKED or key == "sponsorship":
            form.setlist(key, as_list(_usual_spelling(key, value)))
        elif key == "convert_pay":
            form[key] = "false" if _usual_spelling(key, value) is False else ""
        elif key in KEYS and takes_many(key):
            form[key] = join_terms(as_list(value), key)
        elif isinstance(value, dict):
            period = f"/{value['period']}" if "period" in value else ""
            form[key] = f"{value.get('amount')} {value.get('currency')}{period}"
        else:
            form[key] = str(value)
    return form


def keys_in(form: Form) -> dict[str, Any]:
    """Every key of a rule that the form has a field for; None where it is empty."""
    keys: dict[str, Any] = {}
    for key in _ALL_KEYS:
        text = form.get(key, "").strip()
        if key in _TICKED:
            keys[key] = form.getlist(key) or None
        elif key in KEYS and takes_many(key):
            keys[key] = split_terms(text, key) or None
        elif key == "max_years":
            keys[key] = whole_number(text)
        elif key == "convert_pay":
            keys[key] = False if text == "false" else None
        else:
            keys[key] = text or None
    keys["on"] = None if keys["on"] == _USUAL_OCCASIONS else keys["on"] or []
    return keys


def with_remedy(form: Form, written: str) -> Form:
    """The form after a near miss's button, whose value is `ACTION KEY TERM`."""
    action, key, term = [*written.split(" ", 2), "", ""][:3]
    if key not in KEYS:
        return form
    terms = as_list(keys_in(form)[key] or []) if takes_many(key) else []
    others = [each for each in terms if each != term]
    values = {"add": [*others, term], "remove": others, "set": term}
    changed = Form(form)
    changed.setlist(key, form_for({key: values.get(action) or None}).getlist(key))
    return changed


def _usual_spelling(key: str, value: Any) -> Any:
    """The config takes "Full-time" for `full_time`, but a tick box knows one spelling."""
    if key in KEYS:
        with suppress(ValidationError):
            return getattr(Conditions.model_validate({key: value}), key)
    return value


def from_facets(search: Mapping[str, Any]) -> dict[str, Any]:
    """A search's rule keys, with the keys that stand for its `place` and `pay`."""
    table = {key: value for key, value in search.items() if key in KEYS}
    required, places = list(table.get("require", ())), search.get("place", ())
    # A city's key sorts before its country's.
    if area := next(filter(None, map(area_with_key, sorted(places))), None):
        spellings = (area.name, area.label, area.country or "")
        name = next((each for each in spellings if find_areas(each) == (area,)), area.label)
        table["location"] = [f"Remote, {name}" if REMOTE in places else name]
        required.append("location")
    elif REMOTE in places:
        table["workplace"] = ["remote"]
        required.append("workplace")
    if "pay" in search:
        table |= {} if search["pay"] == STATED else {"min_salary": search["pay"]}
        required.append("salary")
    return table | ({"require": required} if required else {})
