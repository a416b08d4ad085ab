"""A posting read from a page that has no markup: its heading and its main text."""

import html
import re
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement

from jobmonitor.core.postings.content import Job
from jobmonitor.extract.elements import is_hidden, lineage, markup_of, text_of
from jobmonitor.extract.text import clean, html_to_text

_SITE_NAME = re.compile(r" [|–—·•»-] ")
FLAG = "unmarked"
"""Set in the `extra` of a posting that was read so."""

_TROUBLE = re.compile(
    r"not (?:be )?found"
    r"|\b40[34]\b|\b50[0-4]\b|(?:back|coming) soon|right back|(?:under|for) maintenance"
    r"|^maintenance\W*$|unavailable|went wrong|\boops|server error|access denied|just a moment"
    r"|nicht gefunden|introuvable|no encontrada|niet gevonden|non trovata|^error\W*$",
    re.IGNORECASE,
)
_NO_TITLE = re.compile(
    r"^(?:(?:all|our|open|current) )?(?:careers?|jobs?|job details?|positions|openings|vacancies"
    r"|karriere|stellenangebote|carrières|empleo|vacatures|home|about(?: us)?|error|loading|search"
    r"|log ?in|sign ?in)(?: (?:at|bei|chez|bij) .*)?\W*$"
    rf"|^work(?:ing)? (?:at|with|for) |{_TROUBLE.pattern}",
    re.IGNORECASE,
)
_APPLY = re.compile(
    r"\b(?:apply|bewerb\w+|postule[rz]|candida\w+|solicit\w+|sollicit\w+|ansök\w*|aplikuj)\b", re.I
)
_SECTIONS = re.compile(
    r"\b(?:responsibilities|requirements|qualifications|about the (?:role|job|position)"
    r"|what you['’]ll do|job description|(?:full|part)[- ]time|aufgaben|anforderungen|vollzeit"
    r"|missions|profil recherché|requisit[oi]s?|funciones|functie-?eisen"
    r"|kvalifikationer|wymagania)\b",
    re.IGNORECASE,
)
_LONGEST_TITLE = 200


def unmarked_job(page: HtmlElement, url: str) -> Job | None:
    """None where nothing on the page can be a job's title."""
    shown = [each for each in page.iter("h1", "h2") if not any(map(is_hidden, lineage(each)))]
    headings = {text: each for each in reversed(shown) if (text := text_of(each))}
    title = _title(page, dict(reversed(headings.items())), url)
    if title is None:
        return None
    main = page.xpath("(//main | //*[@role='main'])[1]")
    return Job(
        title=title, description=_text(main[0]) if main else _text_round(headings.get(title))
    )


def beside_row(page: HtmlElement, url: str, row: Job) -> Job | None:
    """What a page adds to its row in the list. None if it shows nothing of any job."""
    if not row.title:
        found = unmarked_job(page, url)
        return found and replace(found, extra={FLAG: True})
    if row.description:
        return Job(extra={FLAG: True})
    title = row.title.casefold()
    headings = page.iter("h1", "h2", "h3")
    heading = next((each for each in headings if title in (text_of(each) or "").casefold()), None)
    main, body = page.xpath("(//main | //*[@role='main'])[1]"), page.xpath("//body")
    text = (main and _text(main[0])) or _text_round(heading) or (body and _text(body[0])) or None
    found = Job(description=text, extra={FLAG: True})
    names_it = title in (clean(page.text_content()) or "").casefold()
    is_long = len(text or "") > 2 * _LONGEST_TITLE
    return found if text and (names_it or is_long or reads_like_a_posting(found)) else None


def is_error_page(page: HtmlElement, title: str | None) -> bool:
    """`title` is the job's, which may well hold such a word as "404"."""
    headings = [text_of(each) or "" for each in page.xpath("//head/title | //h1")]
    parts = (part for text in headings for part in _SITE_NAME.split(text.replace(title or "", "")))
    return any(map(_TROUBLE.search, parts))


def _title(page: HtmlElement, headings: dict[str, HtmlElement], url: str) -> str | None:
    """The first heading may be the site's own, so the page's title and its link have their say."""
    stated = page.xpath("//meta[@property='og:title']/@content | //head/title/text()")
    page_titles = [text for each in stated if (text := clean(each))]
    site = " ".join(page.xpath("//meta[@property='og:site_name']/@content")).casefold()

    def usable(texts: Iterable[str]) -> list[str]:
        return [text for text in texts if _can_be_title(text) and text.casefold() != site]

    parts = usable(_SITE_NAME.split(text)[0] for text in page_titles)
    agreed = usable(text for text in headings if any(text in title for title in page_titles))
    first_level = [text for text, element in headings.items() if element.tag == "h1"]
    if first_level and not usable(first_level) and not agreed:
        return next((text for text in parts if _is_in_link(text, url)), None)
    choices = (
        [text for text in agreed if any(title.startswith(text) for title in page_titles)],
        [text for text in (*usable(first_level), *parts) if _is_in_link(text, url)],
        # A page's title alone may be the whole site's, as on the shell that a script fills.
        [text for text in parts if page.xpath("//body//*[normalize-space(text()) = $t]", t=text)],
        sorted(agreed, key=len, reverse=True),
        usable(first_level),
    )
    return next((found[0] for found in choices if found), None)


def reads_like_a_posting(job: Job) -> bool:
    text = job.description or ""
    sections = {name.lower() for name in _SECTIONS.findall(text)}
    return len(sections) + bool(_APPLY.search(text)) >= 2


def _can_be_title(text: str) -> bool:
    return len(text) <= _LONGEST_TITLE and not _NO_TITLE.search(text)


def _is_in_link(title: str, url: str) -> bool:
    path = set(re.findall(r"[^\W_]+", unquote(urlsplit(url).path).lower()))
    words = re.findall(r"[^\W_]+", title.lower())
    return 2 * sum(word in path for word in words) >= len(words) > 0


def _text_round(heading: HtmlElement | None) -> str | None:
    """The text of the nearest element round the heading that holds more than a line or two."""
    text = None
    for element in heading.iterancestors() if heading is not None else ():
        text = _text(element)
        if element.tag == "body" or len(text or "") > 2 * _LONGEST_TITLE:
            break
    return text


def _text(element: HtmlElement) -> str | None:
    furniture = ("nav", "header", "footer", "aside", "h1")
    parts = [
        markup_of(child) + html.escape(child.tail or "")
        for child in element.iterchildren("*")
        if child.tag not in (*furniture, "script", "style") and not is_hidden(child)
    ]
    return html_to_text(f"<div>{html.escape(element.text or '')}{''.join(parts)}</div>")
