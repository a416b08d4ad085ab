"""`/jobs` and a posting's page."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from jobmonitor.core.errors import UserError
from jobmonitor.core.identity.entries import entries
from jobmonitor.core.postings.posting import STATES
from jobmonitor.services import history, inbox, marking, texts
from jobmonitor.services.queries import Count, JobQuery
from jobmonitor.services.status import status_of
from jobmonitor.web import arguments, facets
from jobmonitor.web.formats import here, word
from jobmonitor.web.history import events_of
from jobmonitor.web.site import site

routes = Blueprint("jobs", __name__)

_PER_PAGE = 50
_GROUPED = 200  # Copies are joined among so many results at a time.
_MOST_COUNTED = 20_000
_FIELDS = ("q", "location", "min_salary", "new", "source", "state", "order")


@routes.get("/jobs")
def search() -> ResponseReturnValue:
    form = _search_form()
    try:
        filters = arguments.job_filters()
        query = JobQuery(site().workspace, filters)
    except UserError as error:  # The form stays, with what was typed.
        problem, status = arguments.refusal_in_form(error)
        return render_template("jobs.html", problem=problem, **form), status
    page, skip = (
        query.page(arguments.cursor(), _GROUPED),
        arguments.number("skip", 0, _GROUPED) or 0,
    )
    found, following = entries(page.items), None
    if len(found) > skip + _PER_PAGE:
        following = here(cursor=arguments.cursor(), skip=skip + _PER_PAGE)
    elif page.more:
        following = here(cursor=page.cursor)
    is_whole = arguments.cursor() is None and not page.more
    if is_whole:
        # The fewer the matches, the longer a search takes, so it is not made twice.
        counted = query.facets(facets.MOST_COUNTED, page.items)
    else:
        counted = query.facets(facets.MOST_COUNTED)
    count = Count(counted.postings, counted.more)
    if counted.more and query.is_quick_to_count:
        count = query.count(_MOST_COUNTED)
    return render_template(
        "jobs.html",
        problem=None,
        entries=found[skip : skip + _PER_PAGE],
        following=following,
        count=count,
        jobs=len(found) if is_whole else None,
        counted=counted,
        unjudged=query.unjudged(fetch=site().editable and _is_being_read()),
        groups=facets.groups(filters, counted),
        **form,
    )


def _search_form() -> dict[str, Any]:
    names = sorted(site().workspace.source_names(), key=str.casefold)
    return {
        "chips": facets.chips(),
        "names": {"": "Any"} | {name: name for name in names},
        "states": {"": "Not closed"} | {state: word(state) for state in STATES},
        "carried": arguments.carried(_FIELDS),
    }


@routes.get("/posting")
def posting() -> str:
    source, key = arguments.required("source"), arguments.required("id")
    page = posting_page(source, key)
    if site().editable and _is_being_read():
        inbox.note_opened(site().workspace, source, key)
        texts.ask(site().workspace, [(source, key)])
    return page


def _is_being_read() -> bool:
    """Whether a person opened this page, and not a browser that looks ahead or another site."""
    is_page = request.headers.get("Sec-Fetch-Dest", "document") == "document"
    return request.method == "GET" and is_page and "Sec-Purpose" not in request.headers


def posting_page(
    source: str, key: str, problem: str | None = None, typed: str | None = None
) -> str:
    """`problem` is why a mark was refused, and `typed` the note that came with it."""
    config, past = site().config, history.of_posting(site().workspace, source, key)
    return render_template(
        "posting.html",
        posting=past.posting,
        job=marking.job_with(site().workspace, source, key),
        own_url=url_for("jobs.posting", source=source, id=key),
        status=status_of(site().workspace, source),
        missing=past.missing,
        policy=config.sources.get(source, config.defaults),
        history=events_of(past.posting, past.changes),
        cut=past.is_cut,
        problem=problem,
        typed=typed,
    )
