"""Target for the data in a page: JobPosting as JSON-LD or microdata, and literals in scripts."""

import html
import json
from contextlib import suppress
from typing import Any

from parsel import Selector

from benchmarks.fuzz.choices import Choices, stretched
from jobmonitor.core.errors import Unreadable
from jobmonitor.core.postings.content import problem_with
from jobmonitor.core.urls import is_web_url
from jobmonitor.extract import jobposting, scripts
from jobmonitor.extract.documents import parse_html
from jobmonitor.extract.jsonld import read_blocks

URL = "https://acme.example/careers"
# The keys that mean something in an object, by the key that the object stands under.
KEYS = {
    "posting": """
        title name url @id identifier description datePosted validThrough employmentType jobLocation
        jobLocationType applicantLocationRequirements hiringOrganization baseSalary salaryCurrency
        employmentUnit department inLanguage
    """,
    "baseSalary": "value price currency priceCurrency unitText minValue maxValue @id",
    "value": "value minValue maxValue unitText currency",
    "jobLocation": "address name @id addressLocality",
    "address": "addressLocality addressRegion addressCountry streetAddress name",
}
OTHER_KEYS = "name @id @value value url sameAs alternateName address @type"
WORDS = [
    *("Welder", "Leeds", "Remote", "TELECOMMUTE", "FULL_TIME", "USD", "KWD", "YEAR", "de", "#a"),
    *("2026-03-01", "T24:00:00", "+99:00", "9999-12-31", "0001-01-01", "50000", "1.5", "9" * 30),
    *("$", "k", " - ", ", ", "/jobs/1", "https://", "acme.example", "?utm_a=1", "JobPosting"),
    *("<p>", "<li>", "&lt;b&gt;", "&amp;", "&#0;", "&#xd800;", "&#", "\ud83d", "<![CDATA[", "]]>"),
]
SCALARS = [None, True, False, 0, -1, 50_000, 0.5, 1e308, 10**400, float("inf"), float("nan"), ""]
SYNTAX = [
    *"{}[],:;\"'`\\\n",
    *(
        "/*",
        "*/",
        "//",
        "<!--",
        "-->",
        "<![CDATA[",
        "&quot;",
        "\\u",
        "\\ud800",
        "\\x",
        "\\u{1F600}",
    ),
    *("a=", "a.b", '["c"]', "JSON.parse(", "decodeURIComponent(", ")", "%ff", "void 0", "!0", ".5"),
    *("1e999", "-", "٣", "${", "</script>", "<script>"),
]
BLOCK = '<script type="application/ld+json">{}</script>'
SCRIPTS = [
    "<script>window.data = {};</script>",
    '<script id="data" type="application/json">{}</script>',
    "<script>let data = [];\nself['data']={}</script>",
]


def jsonld(data: bytes) -> None:
    choose = Choices(data)
    if choose.one_in(3):
        check_script(choose, data)
        return
    nodes = [posting(choose) for _ in range(1 + choose.below(3))]
    text = json.dumps(wrapped(nodes, choose))
    written = stretched(choose.damaged(text, SYNTAX), data)
    markup = BLOCK.format(written)
    if choose.one_in(4):
        markup += f'<div itemscope itemtype="https://schema.org/JobPosting">{microdata(nodes[0])}'
    page = page_of(markup)
    found = jobposting.postings(page, URL)
    for each in found:
        check_posting(each)
    jobposting.declared_total(page)
    if written == text and "<!--" not in text:
        assert found, text
        assert json.dumps(read_blocks(page)) == f"[[{text}], 0]", text
    identifiers = [each.identifier for each in found if each.identifier]
    assert len(set(identifiers)) == len(identifiers), text


def check_posting(found: jobposting.Found) -> None:
    content = found.job.as_content()
    json.dumps([content, found.identifier], ensure_ascii=False, allow_nan=False).encode()
    assert is_web_url(content["url"]), content
    problem = problem_with(found.job, needs_title=False)
    assert problem is None or "over the limit" in problem, (problem, content)
    if pay := found.job.salary:
        assert 0 <= (pay.min_minor or 0) <= (pay.max_minor or 2**62) < 2**63, pay


def check_script(choose: Choices, data: bytes) -> None:
    value = [value_of("posting", choose, 0)]
    text = json.dumps(value)
    literal = choose.pick([text, f"JSON.parse({json.dumps(text)})", text.replace('"', "'")])
    written = stretched(choose.damaged(literal, SYNTAX), data)
    page = page_of(choose.pick(SCRIPTS).format(written))
    values = scripts.script_values(page)
    with suppress(Unreadable):
        scripts.script_value(page, "data")
    with suppress(Unreadable):
        scripts.value_after(f"new Board({written})", "new Board(")
    is_plain = not any(odd in text for odd in ("\\ud", "NaN", "Infinity", "<!--"))
    if written == text and is_plain:
        assert values["data"] == value, text


def page_of(markup: str) -> Selector:
    return parse_html(f"<html><body>{markup}".encode(errors="ignore"), "text/html", URL)


def posting(choose: Choices) -> dict[str, Any]:
    return {"@type": "JobPosting", "title": "Welder"} | object_of("posting", choose, 0)


def object_of(under: str, choose: Choices, depth: int) -> dict[str, Any]:
    keys = KEYS.get(under, OTHER_KEYS).split()
    chosen = (choose.pick(keys) for _ in range(choose.below(6)))
    return {key: value_of(key, choose, depth + 1) for key in chosen}


def value_of(under: str, choose: Choices, depth: int) -> object:
    kind = choose.below(8 if depth < 5 else 4)
    if kind < 3:
        return choose.text(WORDS)
    if kind == 3:
        return choose.pick(SCALARS)
    if kind == 4:
        return [value_of(under, choose, depth + 1) for _ in range(choose.below(4))]
    return object_of(under, choose, depth)


def wrapped(nodes: list[dict[str, Any]], choose: Choices) -> object:
    kind = choose.below(3)
    if kind == 0:
        return nodes
    if kind == 1:
        return {"@graph": [*nodes, {"@id": "#a"} | object_of("jobLocation", choose, 1)]}
    items = [{"url": value_of("url", choose, 3), "item": node} for node in nodes]
    return {"numberOfItems": choose.pick(SCALARS), "itemListElement": items}


def microdata(value: object) -> str:
    if not isinstance(value, dict):
        return html.escape(str(value))
    return "".join(
        f'<div itemprop="{key}"{" itemscope" * isinstance(inner, dict)}>{microdata(inner)}</div>'
        for key, inner in value.items()
    )
