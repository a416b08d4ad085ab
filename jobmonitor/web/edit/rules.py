"""`/rules`: the list, the form with its preview, and why a posting is in or out."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from jobmonitor.config.conditions import KEYS, takes_many
from jobmonitor.core.errors import UserError
from jobmonitor.facts.roles.vocabulary import vocabulary
from jobmonitor.services import lookups, rules
from jobmonitor.services.config_forms import FormEdit, free_name, version_of
from jobmonitor.services.queries import Count, JobQuery
from jobmonitor.services.rules import postings_named, verdicts
from jobmonitor.services.why import fates_of
from jobmonitor.services.workspace import unknown_name
from jobmonitor.web import arguments
from jobmonitor.web.edit import fields, rule_form
from jobmonitor.web.edit.fields import Problem
from jobmonitor.web.edit.rule_form import Form, form_for, keys_in
from jobmonitor.web.site import site
from jobmonitor.web.writing import done, only_once, only_when_editing, writes

routes = Blueprint("rules", __name__)

_MOST_COUNTED = 30
_ONLY_FOR_SEARCHES = {
    "state": "state",
    "since": "period",
    "new": "period of opening",
    "closed": "period of closing",
    "as_of": "date",
    "mark": "mark",
}


@routes.get("/rules")
def rule_list() -> str:
    tables = site().config.written.get("alerts", {})
    counts: dict[str, Count] = {}
    for name in list(tables)[:_MOST_COUNTED]:
        with suppress(UserError):  # Its own page says what is wrong with it.
            counts[name] = JobQuery(site().workspace, {"rule": name}).count()
    forms = {name: form_for(table) for name, table in tables.items()}
    return render_template("rules.html", rules=forms, counts=counts, labels=rule_form.LABELS)


@routes.get("/rules/new")
def new() -> ResponseReturnValue:
    """Filled in from a search's parameters, if there are any."""
    only_when_editing()
    if "setup" in request.args and (written := site().config.written.get("alerts")):
        return redirect(url_for("rules.edit", name=list(written)[-1], setup=1))
    search = arguments.job_filters()
    table = rule_form.from_facets(search)
    left_out = [word for key, word in _ONLY_FOR_SEARCHES.items() if key in search]
    if "text" in search:
        table["search"] = search["text"]
    if "source" in search:
        table["sources"] = [search["source"]]
    if "rule" in search:
        base = fields.written("alerts", search["rule"]) or {}
        if replaced := [key for key in table if key in base]:
            left_out.append(f'{", ".join(replaced)} of the rule "{search["rule"]}"')
        table = base | table
    form = form_for(table)
    form["name"] = free_name("mine", site().config.written.get("alerts", {}))
    return _page(form, None, left_out=left_out)


@routes.get("/rules/edit")
def edit() -> str:
    only_when_editing()
    name = arguments.required("name")
    if (table := fields.written("alerts", name)) is None:
        raise unknown_name("rule", name, site().config.written.get("alerts", {}))
    form = form_for(table)
    form["name"] = name
    return _page(form, version_of(_untouched(table)))


@writes(routes, "/rules/preview")
def preview() -> str:
    return _page(_sent_form(), fields.sent_version())


@writes(routes, "/rules/save")
@only_once
def save() -> ResponseReturnValue:
    form, version = _sent_form(), fields.sent_version()
    name = _name(form)
    if (
        "setup" in request.args
        and not version
        and (table := fields.written("alerts", name)) is not None
    ):
        version = version_of(_untouched(table))  # The user came back to this step.
    try:
        edit = FormEdit(keys_in(form), version, _untouched)
        if edit.changes.get("on") == []:
            raise UserError("`on`: tick at least one.")
        if "anyway" not in form and site().config.market and not form.get("digest", "").strip():
            draft = rules.draft_rule(site().workspace, *_changes(form, version))
            if rules.from_market(site().workspace, draft).warning:
                return _page(form, version, is_held=True)
        rules.save_rule(site().workspace, name, edit)
    except UserError as error:
        problems = fields.problems_in(error, f"alerts.{name}", rule_form.LABELS)
        return _page(form, fields.version_after(error), problems), 400
    if "let_in" in form:
        again = url_for("rules.edit", name=name, setup=request.args.get("setup"))
        return done(f'Changed and saved the rule "{name}".', again)
    return done(f'Saved the rule "{name}".', _after_saving())


def _after_saving() -> str:
    if "setup" not in request.args:
        return url_for("rules.rule_list")
    config = site().config
    has_boards = config.sources or config.market or lookups.summaries(site().workspace)
    return url_for("channels.channels" if has_boards else "market.overview", setup=1)


@writes(routes, "/rules/remove")
def remove() -> Response:
    name, config = _name(request.form), site().config
    rules.remove_rule(site().workspace, name)
    said = f'Deleted the rule "{name}".'
    if config.channels and len(config.written.get("alerts", {})) == 1:
        said += " With no rule, every channel hears of every new posting"
        said += " on your own boards." if config.market else "."
    return done(said, url_for("rules.rule_list"))


@routes.get("/rules/why")
def why() -> str:
    workspace, source = site().workspace, arguments.required("source")
    posting = postings_named(workspace, arguments.required("id"), source)[0]
    found = verdicts(
        workspace, site().config.routing.rules, source, posting["id"], workspace.clock()
    )
    return render_template("why.html", posting=posting, verdicts=found, labels=rule_form.LABELS)


def _sent_form() -> Form:
    return rule_form.with_remedy(request.form, request.form.get("let_in", ""))


def _name(form: Form) -> str:
    name = form.get("name", "")
    return name if fields.written("alerts", name) is not None else name.strip()


def _changes(form: Form, version: str | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """The rule as the config has it, and what the form changes in it."""
    table = (fields.written("alerts", _name(form)) if version else None) or {}
    return table, FormEdit(keys_in(form), version, _untouched).changes


def _untouched(table: Mapping[str, Any]) -> dict[str, Any]:
    return keys_in(form_for(table))


def _where_it_is(link: str) -> str | None:
    """For a link that no stored posting has: whether its board is watched at all."""
    with suppress(UserError):
        return str(fates_of(site().workspace, link)[0]["message"])
    return None


def _page(
    form: Form,
    version: str | None,
    problems: Sequence[Problem] = (),
    left_out: Sequence[str] = (),
    *,
    is_held: bool = False,
) -> str:
    """`is_held` says that the rule was not saved, because it would flood."""
    workspace, shown, tried, not_found = site().workspace, None, [], None
    try:
        rule = rules.draft_rule(workspace, *_changes(form, version))
        shown = rules.preview(workspace, rule)
    except UserError as error:
        problems = problems or fields.problems_in(error, "", rule_form.LABELS)
    if shown and (link := form.get("posting", "").strip()):
        try:
            for posting in postings_named(workspace, link, None)[:3]:
                found = verdicts(
                    workspace, [rule], posting["source"], posting["id"], workspace.clock()
                )
                tried.append((posting, found[0]))
        except UserError as error:
            not_found = _where_it_is(link) or str(error)
    channels = dict.fromkeys([*site().config.channels, *form.getlist("channels")])
    return render_template(
        "rule.html",
        form=form,
        version=version,
        problems=problems,
        left_out=left_out,
        is_held=is_held,
        preview=shown,
        tried=tried,
        labels=rule_form.LABELS,
        list_keys=[key for key in KEYS if takes_many(key)],
        not_found=not_found,
        choices=rule_form.CHOICES,
        role_names=vocabulary().suggestions,
        occasions=rule_form.OCCASIONS,
        channels={name: name for name in channels},
        setup=1 if "setup" in request.args else None,
    )
