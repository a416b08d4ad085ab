"""What must not be in a recording: the user's secrets, and the tokens that a board hands out.

Each gets a stand-in of its own, the same in requests and in replies, so that they still fit.

`check --record`: a real board's replies, written as fixtures of the conformance suite.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote, unquote_plus, urlsplit

import orjson
import tomlkit

from jobmonitor.config import Config, Source
from jobmonitor.config.editing import inline
from jobmonitor.config.sources import Policy
from jobmonitor.core.errors import Unreadable, UserError
from jobmonitor.core.secrets import Secrets
from jobmonitor.core.shapes import Json
from jobmonitor.core.urls import is_web_url, origin_of, parameters
from jobmonitor.extract.decompress import decompress
from jobmonitor.services.probe import Exchange, Probe
from jobmonitor.spiders import BoardSpider, Reply
from jobmonitor.spiders.loader import is_built_in
from jobmonitor.spiders.paging import Lookup
from jobmonitor.testing.conformance import as_expected
from jobmonitor.testing.scaffold import write_all
from jobmonitor.testing.trials import with_word_renamed

_NAME = r"token|secret|passw(?:or)?d|api.?key|access.?key|authori[sz]ation|[cx]srf|session.?id"
_SECRET_NAME = re.compile(rf"{_NAME}|^(?:key|auth|sig|signature)$", re.IGNORECASE)
_VALUE = r"([\w.~+/=%-]{12,})"
_IN_TEXT = (
    re.compile(rf"""(?:{_NAME})\\?["']?\s?[:=]\s?\\?["']{_VALUE}\\?["']""", re.IGNORECASE),
    re.compile(rf"(?:{_NAME})=([\w.~+%-]{{12,}})", re.IGNORECASE),
    re.compile(rf"""(?:{_NAME})["'][^<>]{{0,80}}(?:content|value)=["']{_VALUE}""", re.IGNORECASE),
    re.compile(r"(?<![\w-])(eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+)"),  # A JSON Web Token.
)
_PLAIN_HEADERS = ("Accept", "Accept-Language", "Content-Type", "Origin", "Referer", "User-Agent")
_SHORTEST_IN_A_HEADER = 8


def secrets_of(source: Source, known: Iterable[str], texts: Sequence[str]) -> Secrets:
    """`known` are values that the config or the run holds secret. `texts` are the replies."""
    in_replies = [
        value
        for text in texts
        for pattern in _IN_TEXT
        for value in pattern.findall(text)
        # A board's id is sometimes called a token, and a word with no digit is a name in a script.
        if re.search(r"\d", value) and value not in (source.board or "")
    ]
    stand_ins: dict[str, str] = {}
    for value in [*known, *_in_source(source), *in_replies]:
        stand_in = f"redacted{len(stand_ins) + 1}x"
        if not is_web_url(value):
            for spelling in (value, unquote(value), unquote_plus(value)):  # As a server reads it.
                stand_ins.setdefault(spelling, stand_in)
        elif len(rest := "/".join(value.split("/", 3)[3:])) > 1:  # The address must stay one.
            stand_ins.setdefault(value, f"{origin_of(value)}/{stand_in}")
            stand_ins.setdefault(f"/{rest}", f"/{stand_in}")
    return Secrets(stand_ins)


def _in_source(source: Source) -> Iterator[str]:
    """Secrets that were written into the config as they are."""
    address = urlsplit(source.url or "")
    yield from map(unquote, filter(None, (address.username, address.password)))
    for name, value in getattr(source, "headers", {}).items():
        if name not in _PLAIN_HEADERS:
            parts = [value, *re.split(r"[\s;=]+", value)]
            yield from (part for part in parts if len(part) >= _SHORTEST_IN_A_HEADER)
    sent = [dict(parameters(source.url or "")), getattr(source, "body", None), source.options]
    yield from (value for value in _named_secret(sent) if value not in (source.board or ""))


def _named_secret(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for part in value:
            yield from _named_secret(part)
    elif isinstance(value, dict):
        for name, part in value.items():
            if isinstance(part, str) and _SECRET_NAME.search(name):
                yield part
            yield from _named_secret(part)


# These say nothing of how the board is read, or are nobody else's business.
_LEFT_OUT = {
    *Policy.model_fields,
    *("origin", "headers", "permission", "allowed_hosts", "allow_private"),
    *("tags", "paused", "repaired"),
}
_HEADERS = re.compile(r"content-type|link|x-[\w-]*(?:total|count|page)[\w-]*")
_LIST_KEY = re.compile(rb'"(\w+)"\s*:\s*\[')
_NAMES = re.compile(rb"""\b(?:class|id)=["']?([\w -]+)|<(\w+)|"(\w+)"\s*:""")
_GZIP = b"\x1f\x8b"
_MOST_NAMES = 400
_TEST = """from pathlib import Path

import pytest

from jobmonitor.testing import CASES, conform


# A recording has no empty board.
@pytest.mark.parametrize("case", [case for case in CASES if case != "empty"])
def test_the_recording_conforms(case):
    conform("{spider}", case, Path(__file__).parent, module="{module}")
"""


def refuse_unless_recordable(source: Source, folder: Path) -> None:
    """Call it before the crawl, which would otherwise be in vain."""
    if getattr(source, "browser", False):
        raise UserError(
            f"{source.name} is read in the browser, whose pages cannot be replayed as fixtures. "
            "Run `check` without --record."
        )
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Give --record a folder.")
    for path in (folder / "fixtures" / source.spider, _test_file(source, folder)):
        if path.exists():
            raise UserError(f"{path} is there already. Give --record another folder.")


def write_recording(
    config: Config, source: Source, run: Json, probe: Probe, folder: Path
) -> Path | None:
    """Returns the test that runs the fixtures, or None if the board never answered."""
    exchanges = _replayable(probe.exchanges)
    if not exchanges or probe.spider is None:
        return None
    texts = [each.reply.text for each in exchanges]
    secrets = secrets_of(source, [*config.secrets.placeholders, *probe.tokens], texts)
    fixtures, files, replies = folder / "fixtures" / source.spider, {}, []
    for number, each in enumerate(exchanges, 1):
        reply = _scrubbed(each.reply, secrets)
        name = f"{number:03}-{_kind(each)}.{_extension(reply)}"
        files[fixtures / name] = reply.body
        replies.append(_canned(each, reply, name, secrets))

    table = {k: value for k, value in config.top.sources[source.name].items() if k not in _LEFT_OUT}
    table = secrets.redact_all(table | _without_login(table))
    details = sum(each.is_detail for each in exchanges)
    pages = [each.reply for each in exchanges if _kind(each) == "page"]
    board = {
        "recorded": True,
        "source": inline(table | {"max_details": details}),
        "container": _container(probe.spider(), source, pages),
        "window": any(reason["code"] == "window" for reason in run["reasons"]),
        # The first that fits a request answers it, and `page=1` is a part of `page=10`.
        "normal": _lines(sorted(replies, key=lambda each: -len(each.get("has", "")))),
        "unknown_board": _lines([{"path": replies[0]["path"], "status": 404}]),
    }
    codes = "".join(f", {reason['code']}" for reason in run["reasons"])
    heading = f"# Recorded at {run['started_at']}. The run was {run['outcome']}{codes}.\n\n"
    toml = tomlkit.dumps({key: value for key, value in board.items() if value})
    module = "" if is_built_in(probe.spider) else probe.spider.__module__
    postings = secrets.redact_all([_lasting(each, texts) for each in run["postings"]])
    # Where a posting repeated a secret, it has `${NAME}`. Replayed, it will have the stand-in.
    named = ((value, name) for value, name in config.secrets.placeholders.items() if "${" in name)
    postings = Secrets({name: secrets.redact(value) for value, name in named}).replace_in(postings)
    files[fixtures / "board.toml"] = (heading + toml).encode()
    files[fixtures / "expected.json"] = f"{as_expected(postings)}\n".encode(errors="replace")
    files[_test_file(source, folder)] = _TEST.format(spider=source.spider, module=module).encode()
    return write_all(files)[-1]


def _test_file(source: Source, folder: Path) -> Path:
    return folder / f"test_recorded_{source.spider}.py"


def _replayable(exchanges: Sequence[Exchange]) -> list[Exchange]:
    """Each request once, since a second reading repeats them. A sitemap is unpacked."""
    distinct: dict[object, Exchange] = {}
    for each in exchanges:
        if each.reply.body.startswith(_GZIP):
            with suppress(Unreadable):
                body = decompress(each.reply.body, "gzip")
                each = each._replace(reply=replace(each.reply, body=body))
        distinct.setdefault((each.reply.fetch.url, repr(each.reply.fetch.json)), each)
    return list(distinct.values())


def _kind(exchange: Exchange) -> str:
    if exchange.is_detail:
        return "detail"
    return "lookup" if isinstance(exchange.reply.fetch, Lookup) else "page"


def _extension(reply: Reply) -> str:
    kind = reply.headers.get("content-type", "")
    return next((each for each in ("json", "html", "xml") if each in kind), "txt")


def _scrubbed(reply: Reply, secrets: Secrets) -> Reply:
    """The body keeps its bytes, unless it held a secret."""
    headers = {k: secrets.redact(v) for k, v in reply.headers.items() if _HEADERS.fullmatch(k)}
    text = secrets.redact(reply.text)
    if text == reply.text:
        return replace(reply, headers=headers)
    kind = headers.get("content-type", "text/plain").partition(";")[0]
    headers["content-type"] = f"{kind}; charset=utf-8"
    return replace(reply, body=text.encode(errors="replace"), headers=headers)


def _canned(exchange: Exchange, reply: Reply, file: str, secrets: Secrets) -> Json:
    address = urlsplit(secrets.redact(reply.fetch.url))
    body = "" if reply.fetch.json is None else orjson.dumps(reply.fetch.json).decode()
    canned = {
        "path": address.path or "/",
        "has": unquote(address.query) + secrets.redact(body),
        "file": file,
        "status": reply.status != 200 and reply.status,
        _kind(exchange): _kind(exchange) != "page",
        "headers": reply.headers,
    }
    return {key: value for key, value in canned.items() if value}


def _without_login(table: Mapping[str, Any]) -> Json:
    return {"url": re.sub(r"//[^/]*@", "//", table["url"], count=1)} if "url" in table else {}


def _lines(tables: Sequence[Json]) -> object:
    array = tomlkit.array()
    array.extend(map(inline, tables))
    return array.multiline(True)


def _lasting(posting: Json, texts: Sequence[str]) -> Json:
    """Without a date that may have been read from "3 days ago": it would differ tomorrow."""
    day = (posting["posted_at"] or "")[:10]
    return posting if any(day in text for text in texts) else posting | {"posted_at": None}


def _container(spider: BoardSpider, source: Source, pages: Sequence[Reply]) -> str | None:
    """A word without which the spider finds no list, on any page that has the word."""

    def is_missed(word: str, page: Reply) -> bool:
        renamed = with_word_renamed(page.body, word)
        if renamed == page.body:
            return page is not pages[0]
        try:
            spider.read_page(source, replace(page, body=renamed))
        except Unreadable:
            return True
        except Exception:  # The suite would call that a crash, so another word serves better.
            return False
        return False

    if not pages or pages[0].status != 200 or pages[0].body.lstrip().startswith(b"["):
        return None
    words = islice(dict.fromkeys(_words_in(pages[0].body)), _MOST_NAMES)
    return next((word for word in words if all(is_missed(word, page) for page in pages)), None)


def _words_in(body: bytes) -> Iterator[str]:
    """The keys of lists, then names that speak of jobs, then any other."""
    names = [word for found in _NAMES.findall(body) for word in b" ".join(found).split()]
    names.sort(key=lambda word: not re.search(rb"job|result|list|opening|posit", word, re.I))
    return (word.decode() for word in [*_LIST_KEY.findall(body), *names])
