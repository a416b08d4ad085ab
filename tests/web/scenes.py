"""Histories for the dashboard to show."""

from collections import Counter

from jobmonitor.core.postings.content import Salary
from jobmonitor.store.postings.marks import set_mark
from tests.kit.project import HOOK, job

HOSTILE = '<script>document.title="ran"</script><img src=/leak>"\'&amp; ]]> {{7*7}}\x1b[31m\u202e'
SHOWN = '<script>document.title="ran"</script><img src=/leak>"\'&amp; ]]> {{7*7}}[31m'
LISTS = ["/why", "/", "/jobs", "/marks", "/trends", "/rules", "/sources", "/outbox", "/feed"]
LISTS += ["/market", "/hiring"]


def evidence(text="Back soon"):
    page = {"url": f"https://jobs.example/?{text}", "status": 503, "rows": 0, "body_hash": "9f2c"}
    return {"pages": [page], "end": None, "excerpt": text, "failed_details": {text: text}}


def board(name, **keys):
    return {"spider": "greenhouse", "board": name, **keys}


def ordinary(project):
    """`acme` opens, edits and closes a posting each; `globex` breaks."""
    project.configure(sources={"acme": board("acme"), "globex": board("globex")})
    project.configure(channels={"hook": HOOK})
    pay = Salary(9_000_000, None, "EUR", "year")
    kept = job("kept", title="Junior Baker", description="Bake bread at dawn.")
    project.observe("acme", {"kept": kept, "gone": job("gone")}, run_id="first")
    project.observe("globex", {"other": job("other")})
    edited = job("kept", title="Senior Baker", description="Bake bread at dawn.", salary=pay)
    for turn in range(3):
        project.clock.advance("30m")
        postings = {"kept": edited, "new": job("new", title="C++ Developer")}
        project.observe("acme", postings, run_id=f"good{turn}")
        project.observe("globex", {}, ["http_error"], f"bad{turn}", evidence())


def hostile(project):
    """Every text that a board or a snapshot can choose is markup, or never ends."""
    project.configure(channels={"hook": HOOK})
    source, key, endless = f"../{SHOWN}", f"https://x//../{SHOWN}#?&id=", "W" * 400
    names = ("title", "company", "department", "employment_type", "description", "posted_at")
    bad = job("1", **dict.fromkeys(names, HOSTILE), locations=(HOSTILE, endless))
    bad |= {"url": "javascript:alert(1)", "salary": {"text": HOSTILE}}
    project.observe(source, {key: job("1")})
    project.clock.advance("30m")
    postings = {
        key: bad,
        "2": bad,
        "3": job("3", title=endless, url=f"https://x.example/{HOSTILE}"),
    }
    project.observe(source, postings, run_id=SHOWN, evidence=evidence(HOSTILE + endless))
    set_mark(project.store, source, "2", "applied", HOSTILE + endless)
    project.observe(source, {}, ["challenge"], evidence=evidence(HOSTILE))


def crawl(reader):
    """The pages that links lead to from `/`, by address. Only the first few of each kind."""
    pages, waiting, kinds = {}, ["/"], Counter()
    while waiting:
        url = waiting.pop(0).partition("#")[0]
        kind = url.partition("?")[0]
        if url.startswith("/") and url not in pages and kinds[kind] < 6:
            kinds[kind] += 1
            response = reader.get(url)
            if response.mimetype == "text/html":
                pages[url] = reader.page(url)
                waiting += pages[url].css("a::attr(href)").getall()
    return pages
