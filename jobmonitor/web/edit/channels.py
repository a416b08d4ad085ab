"""`/channels`: where alerts go."""

from collections.abc import Mapping, Sequence

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from jobmonitor.core.errors import UserError
from jobmonitor.services import channels as work
from jobmonitor.services.config_forms import FormEdit, free_name, version_of
from jobmonitor.services.workspace import unknown_name
from jobmonitor.web import arguments
from jobmonitor.web.edit import fields
from jobmonitor.web.edit.fields import Problem
from jobmonitor.web.edit.presets import FOR_TYPE, LABELS, PRESETS, form_for, keys_in, with_new_login
from jobmonitor.web.site import site
from jobmonitor.web.writing import done, only_once, only_when_editing, writes

routes = Blueprint("channels", __name__)


@routes.get("/channels")
def channels() -> str:
    only_when_editing()
    tables = site().config.written.get("channels", {})
    forms = {name: form_for(table) for name, table in tables.items()}
    return render_template("channels.html", channels=forms, presets=PRESETS, setup=_setup())


@routes.get("/channels/new")
def new() -> str:
    only_when_editing()
    kind = arguments.choice("kind", PRESETS) or "mail"
    form = form_for({"host": PRESETS[kind].host, "security": PRESETS[kind].security})
    return _page(form | {"name": free_name(kind, site().config.channels)}, kind, None)


@routes.get("/channels/edit")
def edit() -> str:
    only_when_editing()
    name, known = arguments.required("name"), site().config.channels
    if (table := fields.written("channels", name)) is None:
        raise unknown_name("channel", name, known)
    form, kind = form_for(table), FOR_TYPE[known[name].type]
    return _page(form | {"name": name}, kind, version_of(keys_in(form, kind)))


@writes(routes, "/channels/save")
@only_once
def save() -> ResponseReturnValue:
    form, version = request.form, fields.sent_version()
    name = form.get("name", "") if version else form.get("name", "").strip()
    if (kind := form.get("kind", "")) not in PRESETS:
        abort(400, f"`kind` must be one of {', '.join(PRESETS)}.")
    test_first = "untested" not in form
    try:
        keys = keys_in(form, kind)
        if version and (table := fields.written("channels", name)):
            if kind != FOR_TYPE[site().config.channels[name].type]:
                raise UserError("A channel keeps its kind. Add another channel instead.")
            keys = with_new_login(keys, table)
        edit = FormEdit(keys, version, lambda entry: keys_in(form_for(entry), kind))
        work.save_channel(site().workspace, name, edit, test_first=test_first)
    except UserError as error:
        problems = fields.problems_in(error, f"channels.{name}", LABELS)
        return _page(form, kind, fields.version_after(error), problems), 400
    tested = " A test message is on its way." if test_first else ""
    return done(f'Saved "{name}".{tested}', url_for("channels.channels", setup=_setup()))


@writes(routes, "/channels/test")
@only_once
def test() -> Response:
    name, back = request.form.get("name", ""), url_for("channels.channels")
    if problem := work.try_channel(site().workspace, name):
        return done(f'The test message to "{name}" did not go: {problem}', back, "bad")
    return done(f'Sent a test message to "{name}".', back)


@writes(routes, "/channels/remove")
def remove() -> Response:
    name = request.form.get("name", "")
    work.remove_channel(site().workspace, name)
    return done(f'Removed "{name}".', url_for("channels.channels"))


def _setup() -> int | None:
    return 1 if "setup" in request.args else None


def _page(
    form: Mapping[str, str], kind: str, version: str | None, problems: Sequence[Problem] = ()
) -> str:
    return render_template(
        "channel.html",
        form={name: value for name, value in form.items() if not name.startswith("secret")},
        kind=kind,
        preset=PRESETS[kind],
        version=version,
        problems=problems,
        labels=LABELS,
        setup=_setup(),
    )
