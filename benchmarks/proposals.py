"""How well `add` reads real careers pages.

    python benchmarks/proposals.py FOLDER [--example] [--part tuning|held-out] [--verbose]

FOLDER has saved pages, gzipped or not, and an `expected.tsv` with these columns: file, address,
kind (`html`, `json`, `none` or `vendor:NAME`), count, first_title, last_title, first_place and
more_pages (`yes` or `no`). Every third page, in the order of its name's hash, is held out.

Each page is served alone on loopback, with the links to its own site pointed there. Every other
address is answered here as not found, so no further page and no vendor's board can be read.
"""

import argparse
import csv
import gzip
import hashlib
import time
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

from jobmonitor.config.validation import build_config
from jobmonitor.core import titles
from jobmonitor.core.errors import Unreadable
from jobmonitor.discovery.findings import NothingFound
from jobmonitor.discovery.search import PageSearch
from jobmonitor.discovery.searches import Discovery
from jobmonitor.proposals.known import Example
from jobmonitor.testing.server import Answer, Server

NO_SUCH_PAGE = {
    "outcome": "degraded",
    "reasons": [{"code": "not_found", "message": ""}],
    "postings": [],
    "listed": 0,
}
TYPES = {".json": "application/json", ".xml": "application/xml"}
PAGING = {"next", "page_param", "offset_param"}


def on_loopback(steps, origin, tried, ends):
    answer = None
    try:
        while True:
            question = steps.send(answer)
            if isinstance(question, dict):
                tried.append(question)
                is_here = question.get("url", "").startswith(origin)
                answer = (yield question) if is_here else NO_SUCH_PAGE
            elif isinstance(question, list):
                answer = [NO_SUCH_PAGE] * len(question)
            elif isinstance(question, str) and question.startswith(origin):
                answer = yield question
            else:
                answer = Unreadable("not_found")
    except StopIteration as end:
        ends.append(end.value)
    except NothingFound:
        pass


def search(folder, page, with_example):
    """What `add` finds, and the sources that it tried on the way."""
    body = (folder / page["file"]).read_bytes()
    body = gzip.decompress(body) if page["file"].endswith(".gz") else body
    kind = next((TYPES[end] for end in TYPES if end in page["file"]), "text/html; charset=utf-8")
    address = urlsplit(page["address"])
    example = Example(page["first_title"]) if with_example and page["first_title"] else None
    tried, ends = [], []
    with Server() as server:
        for start in ("https://", "http://"):
            body = body.replace(f"{start}{address.netloc}".encode(), server.origin.encode())
        server.routes[address.path or "/"] = Answer(body, headers={"Content-Type": kind})
        url = server.origin + address._replace(scheme="", netloc="").geturl()
        config = build_config({"defaults": {"delay": "0s", "retries": 0}}, None, {})
        steps = on_loopback(PageSearch(url, known=example).steps(), server.origin, tried, ends)
        Discovery(config, None).carry_out(steps)
    return next(iter(ends), None), tried


def has_the_place(posting, place):
    """One may be fuller than the other. Where none is shown, only the title may supply one."""
    read, shown = set(titles.words(" ".join(posting["locations"]))), set(titles.words(place))
    if not shown:
        return read <= set(titles.words(posting["title"]))
    return bool(read) and (read <= shown or (shown <= read and len(read) <= len(shown) + 6))


def faults_in(found, tried, page):
    """How a source differs from the page's list."""
    read = [titles.words(title) for title in found.titles]
    first, last = titles.words(page["first_title"]), titles.words(page["last_title"])
    posting = found.postings[read.index(first) if first in read else 0] if read else None
    # Only the first page is here, so JSON's paging, which needs a trial, cannot pass it.
    tables = tried if found.table["spider"] == "json" else [found.table]
    pages_on = any(PAGING & table.keys() for table in tables)
    checks = {
        "count": found.run["listed"] == int(page["count"]),
        "titles": first in read and last in read,
        "place": posting and has_the_place(posting, page["first_place"]),
        "pager": pages_on if page["more_pages"] == "yes" else "next" not in found.table,
    }
    return [name for name, holds in checks.items() if not holds]


def grade(found, tried, page):
    """`right`, `unsure`, `missed` or `WRONG`, and what was amiss. WRONG was added unasked."""
    is_unsure = bool(found and found.doubt)
    if page["kind"].startswith("vendor:") and (not found or is_unsure):
        asked = any(f"vendor:{table['spider']}" == page["kind"] for table in tried)
        return ("right" if asked else "missed"), []
    if page["count"] == "0":
        return ("WRONG" if found and not is_unsure else "right"), []
    if not found:
        return "missed", []
    faults = faults_in(found, tried, page)
    return ("unsure" if is_unsure else "WRONG" if faults else "right"), faults


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--example", action="store_true", help="Give each page's first title.")
    parser.add_argument("--part", choices=("tuning", "held-out"))
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    with (options.folder / "expected.tsv").open(encoding="utf-8") as file:
        pages = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    pages.sort(key=lambda page: hashlib.sha256(page["file"].encode()).hexdigest())
    lists, others, slowest = Counter(), Counter(), 0
    for number, page in enumerate(pages):
        if options.part not in (None, "tuning" if number % 3 else "held-out"):
            continue
        started = time.process_time()
        found, tried = search(options.folder, page, options.example)
        slowest = max(slowest, time.process_time() - started)
        result, faults = grade(found, tried, page)
        (others if page["count"] == "0" else lists)[result] += 1
        if options.verbose:
            print(result, page["file"], *faults)
            if found:
                print("   ", {key: found.table[key] for key in found.table.keys() - {"url"}})
                print("   ", found.run["listed"], found.titles[:3], found.doubt or "")
                print("   ", [each["locations"] for each in found.postings[:3]])
    print(f"{lists.total()} pages with a list: {dict(lists)}")
    print(f"{others.total()} pages without: {dict(others)}")
    print(f"The slowest search took {slowest:.1f} s of CPU, with its trial runs")


if __name__ == "__main__":
    main()
