"""`/terms`: how each term in a list box is understood. The script asks while the user types."""

from collections.abc import Iterator

from flask import Blueprint, get_template_attribute

from jobmonitor.config.conditions import KEYS, takes_many
from jobmonitor.core.errors import UserError
from jobmonitor.matching.terms import Understood, understand
from jobmonitor.services.rules import rule_from, sources_called
from jobmonitor.web import arguments
from jobmonitor.web.site import site
from jobmonitor.web.terms import split_terms

routes = Blueprint("understood", __name__)

_MOST_SHOWN = 30


@routes.get("/terms")
def terms() -> str:
    found = meanings(arguments.required("key"), arguments.text("text") or "")
    return str(get_template_attribute("parts.html", "meanings")(found))


def meanings(key: str, text: str) -> list[Understood]:
    """`key` is a rule's. Under any other, the terms are only told apart."""
    try:
        found = split_terms(text, key)[:_MOST_SHOWN]
    except UserError:  # Sending the form says why.
        return []
    return [each for term in found for each in _meanings_of(key, term)]


def _meanings_of(key: str, term: str) -> Iterator[Understood]:
    workspace = site().workspace
    if key not in KEYS or not takes_many(key) or "${" in term:
        yield Understood(key, term, "")
        return
    try:
        values = sources_called(workspace, term) if key == "sources" else [term]
        found = list(understand(rule_from(workspace, {key: values}), workspace.clock()))
    except UserError as error:
        problem = workspace.redact(str(error)).removeprefix(f"`{key}`: ")
        yield Understood(key, term, problem.removeprefix(f'"{term}" is '), known=False)
        return
    if key == "sources":
        found = [Understood(key, term, f"the board {', '.join(values)}")]
    for each in found or [Understood(key, term, "")]:
        yield each._replace(meaning=workspace.redact(each.meaning))
