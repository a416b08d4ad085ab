"""The links and buttons of a page that lead to more of its list, and selectors for them."""

import re
from collections.abc import Collection, Iterator
from itertools import islice
from urllib.parse import parse_qsl, urlsplit

from lxml.html import HtmlElement
from parsel import Selector

from jobmonitor.core.urls import canonical, host_of
from jobmonitor.extract.elements import is_hidden, lineage, text_of
from jobmonitor.extract.fields import link
from jobmonitor.extract.queries import matches
from jobmonitor.extract.text import clean

_NEXT_LABEL = re.compile(
    r"[›>→»❯⟩]{1,2}|\W*(?:go to )?(?:page |p[aá]gina )?(?:next|older|more|weiter|nächste|suivante?"
    r"|siguiente|volgende|successiv[ao]|avanti|próxim[ao]|seguinte|nästa|næste|neste|seuraava"
    r"|następn[aey]|další|sonraki|următoare?a?|következő|далее|впер[её]д|следующая|далі|次へ|次のページ|下一[页頁]|다음)"
    r"(?: \w+){0,2}\W*",
    re.IGNORECASE,
)
_NEXT_NAME = re.compile(r"(?<![a-zA-Z])next(?![a-z])|Next(?![a-z])")
_JOBS = (
    r"(?:jobs|positions|openings|roles|vacancies|results|opportunities|listings|stellen\w*"
    r"|ergebnisse|offres|postes|résultats|ofertas|empleos|resultados|vacatures|offerte|risultati"
    r"|annunci|vagas|jobb|ofert)"
)
_LOAD_MORE = re.compile(
    r"\W*(?:load (?:\d+ )?more|mehr laden|weitere laden|charger plus|cargar más|meer laden"
    r"|laad meer|carica (?:altr[oi]|di più)|carregar mais|ladda fler|załaduj więcej"
    r"|(?:\w+ ){0,2}(?:more|mehr|weitere|plus|más|meer|altr[ei]|mais|fler|flere|więcej)"
    rf" (?:de |d['’]|open |job )?{_JOBS}(?: \w+)?)[\W\d]*",
    re.IGNORECASE,
)
_PAGER = re.compile(r"pagina|pager|paging|page-?(?:numbers|nav|links)", re.IGNORECASE)
_TURNS_A_PAGE = re.compile(r"pag(?:e|in)\w{0,20}\(|PostBack\(|\(['\"]?[2-9]\b", re.IGNORECASE)
_OTHER_LIST = re.compile(
    r"carousel|slick|swiper|slider|splide|gallery|testimonial|calendar|datepicker|blog|\bnews\b",
    re.IGNORECASE,
)
_OFF = re.compile(r"(?<![:\w])(?:disabled|inactive)(?![:\w])|^(?:is-)?hidden$|^d-none$")
_CURRENT = re.compile(r"(?<![a-z])(?:active|current|selected)", re.IGNORECASE)
_PAGE_PARAMETER = re.compile(
    r"p|pg|pr|pagen_\d|seite|pagina|sayfa|strona|sida|side|limitstart|(?:b_)?start(?:row|index|:int)?|from|skip|.*offset"
    r"|(?!.*per).*page(?:d|[-_]?(?:num\w*|no|nr|index)|\])?",
    re.IGNORECASE,
)
_PAGE_IN_PATH = re.compile(r"[/_-](?:page|p|seite|pagina)[/_-]?(\d{1,9})(?:\.html?)?/?$", re.I)
_NEXT_ADDRESS = ("data-next-page", "data-next-url", "data-next", "hx-get")
_CONTROLS = (
    "//a | //button | //link[@rel] | //*[@role='button'] | //input[@type='submit']"
    " | //*[contains(@class, 'pagina') or contains(@class, 'pager')]/*[not(*)]"
)
_LONGEST_LABEL = 50
_MOST_TRIED = 6
_NUMBERS = "the page has a pager with later pages"
_QUOTABLE = re.compile(r"[^\d'\\$]*[^\d'\\$\s]")
_AFTER_THE_CURRENT = [
    f"{pager}{current} + {then}"
    for pager in ("[class*=pagina] ", "[class*=pager] ", "[class*=paging] ", "")
    for current in (".active", ".current", "[aria-current]", "[class*=current]", "[class*=active]")
    for then in ("a", "li > a")
] + [
    "//li[*[@aria-current or contains(@class, 'current')]]/following-sibling::li[1]/a",
    # The current page's number is the one that is no link, or the one that has a class.
    "//*[number() > 0][not(descendant-or-self::a)]/following-sibling::*[1]/descendant-or-self::a"
    "[number() > 1]",
    "//li[number() > 0][normalize-space(@class)]/following-sibling::li[1][not(@class)]/a",
]

Links = Collection[str | None]
"""Those of the list's rows."""

Pagers = dict[HtmlElement, bool | None]
"""For each element round a number: whether it offers a later page, or None if it is no pager."""


def controls(
    page: HtmlElement, base: str, url: str, known: Collection[object] = (), rows: Links = ()
) -> list[str]:
    """What leads on from the page at `url`. Elements in `known` have been tried already."""
    found = {
        sign
        for element, sign in _leading_on(page, base, url, rows)
        if not any(each in known for each in lineage(element))
    }
    for name in _NEXT_ADDRESS:
        targets = (link(str(value), base) for value in page.xpath(f"//@{name}"))
        if any(target and _page_of(target) > max(_page_of(url), 1) for target in targets):
            found.add("the page loads more as it is scrolled")
    return sorted(found)


def next_selector(
    page: Selector, base: str, url: str, rows: Links = (), *, buttons: bool = False
) -> str | None:
    """A selector for the control that leads to the next page. Only a browser presses `buttons`."""
    found = sorted(_leading_on(page.root, base, url, rows), key=lambda each: each[1] == _NUMBERS)
    for element, sign in found[:_MOST_TRIED]:
        target = link(element.get("href"), base)
        is_link = target and not element.get("href", "").startswith("#")
        if not (is_link or buttons):
            if query := _address_on_button(element, base, url):
                return query
            continue
        for query in _AFTER_THE_CURRENT if sign == _NUMBERS else _selectors_for(element):
            others = matches(page.root, query)
            if element in others and {link(each.get("href"), base) for each in others} == {target}:
                return query
    return None


def _address_on_button(button: HtmlElement, base: str, url: str) -> str | None:
    """A script may load the list's own next page, from an address that its button holds."""
    for name in (*_NEXT_ADDRESS, "data-href", "data-url"):
        if (target := link(button.get(name), base)) and _is_the_next_page(target, url):
            query = f"//{button.tag}[not(@disabled)]/@{name}"
            if len(set(button.xpath(query))) == 1:
                return query
    return None


def _leading_on(
    page: HtmlElement, base: str, url: str, rows: Links
) -> Iterator[tuple[HtmlElement, str]]:
    pagers: Pagers = {}
    for element in page.xpath(_CONTROLS):
        label = text_of(element) or element.get("value", "")
        target = link(element.get("href"), base)
        if len(label) > _LONGEST_LABEL:
            continue
        if _LOAD_MORE.fullmatch(label) and (not target or _is_same_list(target, url)):
            sign = 'the page offers to "load more"'
        elif _is_next(element, label) and _leads_on(element, target, url):
            sign = "the page leads to a next one"
        elif _is_later_number(element, label, target, url, pagers):
            sign = _NUMBERS
        elif target and not label.isdigit() and _is_the_next_page(target, url):
            sign = "the page leads to a next one"
        else:
            continue
        if is_usable(element) and not _pages_another_list(element, base, rows):
            yield element, sign


def _selectors_for(control: HtmlElement) -> Iterator[str]:
    """Those that will find it on later pages too, so none holds a page's number."""
    tag = control.tag
    if "next" in control.get("rel", "").split():
        yield f"{tag}[rel~=next]"
    for each, end in ((control, ""), (control.getparent(), f" > {tag}")):
        for name in each.get("class", "").split():
            if re.fullmatch(r"[A-Za-z_-]*(?:next|more)[A-Za-z_-]*", name, re.IGNORECASE):
                yield f"{each.tag}.{name}{end}"
    for name in ("aria-label", "title"):
        if words := _QUOTABLE.match(control.get(name, "")):
            yield f"{tag}[{name}^='{words[0]}']"
    if words := _QUOTABLE.match(control.xpath("normalize-space()")):
        yield f"//{tag}[normalize-space() = '{words[0]}']"
        yield f"//{tag}[starts-with(normalize-space(), '{words[0]}')]"
    for name in (name for icon in control[:1] for name in icon.get("class", "").split()):
        if re.fullmatch(r"[A-Za-z-]*(?:next|right|forward)[A-Za-z-]*", name):
            yield f"{tag}[href*='=']:has(.{name}), {tag}[href*='/page/']:has(.{name})"
    yield from _AFTER_THE_CURRENT


def other_links(page: HtmlElement, base: str, own: Collection[str | None]) -> dict[str, set[str]]:
    """The links that the page shows beside its rows' `own`, each with its words in lower case."""
    found: dict[str, set[str]] = {}
    for anchor in page.iter("a"):
        target = link(anchor.get("href"), base)
        if not target or target in own or any(map(is_hidden, lineage(anchor))):
            continue
        labels = found.setdefault(target, set())
        if next(anchor.iterancestors("nav", "header", "footer"), None) is None:
            parts = (anchor, *islice(anchor.iter("h2", "h3", "h4"), 1))
            labels.update(text.casefold() for part in parts if (text := text_of(part)))
    return found


def _is_next(element: HtmlElement, label: str) -> bool:
    spoken = clean(element.get("aria-label") or element.get("title")) or ""
    if _NEXT_LABEL.fullmatch(label) or _NEXT_LABEL.fullmatch(spoken[:_LONGEST_LABEL]):
        return True
    return bool(_NEXT_NAME.search(f"{element.get('rel', '')} {_names(element, 2)}"))


def _leads_on(element: HtmlElement, target: str | None, url: str) -> bool:
    if target is None or "#" in element.get("href", "")[:1]:  # A script does the work.
        spoken = f"{element.get('aria-label', '')} {text_of(element)}".lower()
        is_control = element.tag != "a" or any(map(element.get, ("href", "onclick", "role")))
        script = " ".join(element.get(name, "") for name in ("href", "onclick"))
        is_for_pages = _PAGER.search(_names(element, 4)) or _TURNS_A_PAGE.search(script)
        return is_control and bool("next page" in spoken or is_for_pages)
    if canonical(target) == canonical(url):
        return False
    if not _is_same_list(target, url):
        # A list may go on under another path, at a position that its query gives.
        has_position = host_of(target) == host_of(url) and re.search(r"\?.*=\d", target)
        return bool(has_position) and "next" in element.get("rel", "").split()
    if _page_of(target) or _page_of(url):
        return _page_of(target) > _page_of(url)
    # With no page number, it must say "next" in so many words: "More" may lead to one posting.
    names = f"{element.get('rel', '')} {_names(element, 2)} {text_of(element)}"
    return _stem(target) == _stem(url) or bool(_NEXT_NAME.search(names))


def _is_the_next_page(target: str, url: str) -> bool:
    """Whatever its link says. `?p=2` is as often a post's id as a page's number."""
    is_second = _page_of(target) == max(_page_of(url), 1) + 1 and not re.search(r"[?&]p=", target)
    return is_second and host_of(target) == host_of(url) and _stem(target) == _stem(url)


def _is_later_number(
    element: HtmlElement, label: str, target: str | None, url: str, pagers: Pagers
) -> bool:
    if not re.fullmatch(r"[2-9]|[1-9][0-9]{1,3}", label):
        return False
    if target and not _is_same_list(target, url):
        return False
    if target and _page_of(target) and _page_of(url):
        return _page_of(target) > _page_of(url)
    for box in islice(element.iterancestors(), 3):
        if box not in pagers:
            is_pager = len(box) > 1 and (_PAGER.search(_names(box, 3)) or _counts_pages(box))
            pagers[box] = _has_later_number(box) if is_pager else None
        if pagers[box] is not None:
            return bool(pagers[box])
    return bool(target and _page_of(target))


def _counts_pages(box: HtmlElement) -> bool:
    """Whether it shows 1, 2 and so on, and nothing else but arrows."""
    texts = [text for each in islice(box.itertext(), 60) if (text := each.strip(" \n\t\r|.…"))]
    numbers = [text for text in texts if text.isdigit()]
    return numbers[:2] == ["1", "2"] and len(texts) - len(numbers) <= 4 and len("".join(texts)) < 60


def _has_later_number(pager: HtmlElement) -> bool:
    """The current page is the one that is marked, or else the first."""
    numbers, current = [], 1
    for element in pager.iterdescendants("*"):
        if len(element) < 3 and re.fullmatch(r"[0-9]{1,4}", label := text_of(element) or ""):
            numbers.append(int(label))
            is_plain = element.getparent() is pager and not element.xpath(
                "(.|*)[self::a or self::button]"
            )
            is_marked = element.get("aria-current", "false") != "false"
            if is_plain or is_marked or _CURRENT.search(element.get("class", "")):
                current = int(label)
    return current + 1 in numbers


def is_usable(element: HtmlElement) -> bool:
    """Whether a control is on show, and not disabled."""
    for each in islice(lineage(element), 2):
        if each.get("disabled") is not None or each.get("aria-disabled") == "true":
            return False
        if any(map(_OFF.search, each.get("class", "").split())):
            return False
    return not any(map(is_hidden, lineage(element)))


def _pages_another_list(control: HtmlElement, base: str, rows: Links) -> bool:
    """A carousel's or a blog's. But a site may list its jobs with the module that is for news."""
    for box in islice(lineage(control), 4):
        if name := _OTHER_LIST.search(_names(box, 1)):
            holds_the_rows = any(link(each.get("href"), base) in rows for each in box.iter("a"))
            if not (holds_the_rows and name[0].lower() in ("blog", "news")):
                return True
    return False


def _is_same_list(target: str, url: str) -> bool:
    if host_of(target) != host_of(url):
        return False
    stem, here = _stem(target), _stem(url)
    if stem != here and _OTHER_LIST.search(stem.removeprefix(here)):
        return False
    return stem.startswith(here) or bool(_page_of(target))


def _stem(url: str) -> str:
    """The path, less a page's number."""
    path = _PAGE_IN_PATH.sub("", urlsplit(url).path)
    return re.sub(r"(?:/index)?(?:[/_-]\d{1,3})?(?:\.html?|\.php)?/?$", "", path)


def _page_of(url: str) -> int:
    """The page's number or offset in the address, or 0."""
    parts = urlsplit(url)
    for name, value in parse_qsl(parts.query):
        if re.fullmatch(r"[0-9]{1,9}", value) and _PAGE_PARAMETER.fullmatch(name[-40:]):
            return int(value)
    found = _PAGE_IN_PATH.search(parts.path)
    return int(found[1]) if found else 0


def _names(element: HtmlElement, levels: int) -> str:
    """What the element and those around it are called. The body's classes describe the site."""
    around = (each for each in islice(lineage(element), levels) if each.tag not in ("body", "html"))
    return " ".join(each.get(name, "") for each in around for name in ("class", "id", "aria-label"))
