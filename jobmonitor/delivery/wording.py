"""Alerts in words, the same for every channel that people read. All of it is plain text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from jobmonitor.core.alerts.glance import glance
from jobmonitor.core.alerts.messages import OutboxAlert
from jobmonitor.core.completeness.reasons import repair_command
from jobmonitor.core.display import counted, listed, one_line
from jobmonitor.core.identity.entries import positions_of_copies, shared_title
from jobmonitor.core.money import format_salary
from jobmonitor.core.postings.content import FIELD_WORDS, Content, comparable
from jobmonitor.core.postings.held_back import HeldBack
from jobmonitor.core.urls import is_web_url

MOST_PASSAGES = 3

_FIELDS = {
    "title": "Title",
    "name": "Name",
    "company": "Company",
    "locations": "Place",
    "department": "Department",
    "employment_type": "Type",
    "workplace": "Workplace",
    "salary": "Pay",
}
_TAGS = {
    "added": "New",
    "restored": "Reopened",
    "modified": "Changed",
    "deleted": "Closed",
    "source_broken": "Broken",
    "source_recovered": "Recovered",
    "channel_broken": "Broken",
    "channel_recovered": "Recovered",
    "market_broken": "Broken",
    "market_recovered": "Recovered",
    "monitor_offline": "Offline",
    "came_into_view": "In view",
}
_MAY_DIFFER = ("title", "place", "level", "pay", "sponsorship")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n+")


class Edit(NamedTuple):
    what: str
    before: str
    after: str


class Copy(NamedTuple):
    """One of an entry's postings. Its label says what sets it apart from the others."""

    label: str
    url: str | None


class Notice(NamedTuple):
    """An alert, or those for the copies of one job, in the words that a message shows."""

    tag: str
    title: str
    group: str = ""  # Its company.
    url: str | None = None
    place: str = ""
    level: str = ""
    pay: str = ""
    sponsorship: str = ""
    notes: Sequence[str] = ()
    edits: Sequence[Edit] = ()
    copies: Sequence[Copy] = ()

    @property
    def terms(self) -> str:
        return _joined(self.level, self.pay, self.sponsorship)

    @property
    def shows_tag(self) -> bool:
        return bool(self.group) and self.tag not in ("New", "Open")


def notices_for(alerts: Sequence[OutboxAlert]) -> list[Notice]:
    """Alerts that say the same of several copies of one job make one notice."""
    if "health" in alerts[0].payload:
        return [_health_notice(alert) for alert in alerts]
    notices = [_posting_notice(alert) for alert in alerts]
    same_news = defaultdict(list)
    for entry, copies in enumerate(positions_of_copies([a.payload["posting"] for a in alerts])):
        for at in copies:
            same_news[entry, notices[at].tag, tuple(notices[at].edits)].append(notices[at])
    return [_as_one(members) for members in same_news.values()]


def footer(alerts: Sequence[OutboxAlert]) -> str:
    """A digest's last line, if anything was held back since the one before it."""
    count = sum(alert.payload.get("held_back", 0) for alert in alerts)
    if not count:
        return ""
    what = f"{counted(count, 'new posting')} {'was' if count == 1 else 'were'}"
    return f"{what} held back. To see why, run: jobmonitor jobs --held-back"


def _health_notice(alert: OutboxAlert) -> Notice:
    if alert.kind == HeldBack.CAME_INTO_VIEW:
        return _view_notice(alert, alert.payload["health"])
    describe = _source_health if alert.source else _channel_health
    if alert.kind == "monitor_offline":
        describe = _outage
    elif "part" in alert.payload["health"]:
        describe = _market_health
    title, *notes = (line(text, 600) for text in describe(alert, alert.payload["health"]))
    return Notice(_TAGS[alert.kind], title, notes=notes)


def _view_notice(alert: OutboxAlert, health: dict[str, Any]) -> Notice:
    matching, named = health["matching"], health["postings"]
    title = f"{counted(health['count'], 'posting')} came into view at {alert.source}"
    notes = [
        "The source was edited or changed its language, so they may have been open before.",
        f"{matching:,} of them {'matches' if matching == 1 else 'match'} your rules.",
        f"To list them, run: jobmonitor jobs --held-back --source {alert.source}",
    ]
    copies = [
        Copy(line(_joined(each["title"], *(each["locations"] or ())[:1]), 200), _link(each["url"]))
        for each in named
    ]
    return Notice(_TAGS[alert.kind], line(title, 600), notes=notes, copies=copies)


def _link(url: str | None) -> str | None:
    return line(url, len(url)).replace(" ", "%20") if url and is_web_url(url) else None


def _posting_notice(alert: OutboxAlert) -> Notice:
    posting, before = alert.payload["posting"], alert.payload.get("before")
    repost, seen = posting.get("repost"), glance(posting)
    notes = [f"Repost: first seen on {repost['first_seen'][:10]}"] if repost else []
    if (posting.get("facts") or {}).get("talent_pool"):
        notes.append("A talent pool, not a vacancy.")
    if posting.get("deadline"):
        notes.append(f"Apply by {posting['deadline']}.")
    if mark := posting.get("mark"):
        is_inherited = repost and alert.kind == "added"
        notes.append(f"You marked {'the earlier posting' if is_inherited else 'it'} {mark}.")
    if unread := [FIELD_WORDS[name] for name in alert.payload.get("unread", ())]:
        notes.append(f"Its {' and '.join(unread)} could not be read, so it may not be a match.")
    if places := alert.payload.get("still_open"):
        notes.append(line(f"The job is still open in {listed(places, 5)}.", 400))
    return Notice(
        tag=_tag(alert),
        title=line(posting["title"] or posting["id"], 300),
        group=line(posting.get("company") or alert.source, 100),
        url=_link(posting.get("url")),
        place=line(seen.place, 400),
        level=seen.level,
        pay=line(seen.pay or _price(posting), 120),
        sponsorship=seen.sponsorship,
        notes=notes,
        edits=list(_edits(before, posting)) if before else [],
    )


def _tag(alert: OutboxAlert) -> str:
    if alert.payload.get("asked_for"):
        return "Open"
    return "Now matches" if alert.opening and alert.kind == "modified" else _TAGS[alert.kind]


def _as_one(members: Sequence[Notice]) -> Notice:
    """What the copies share is said once, and the rest beside each one's link."""
    if len(members) == 1:
        return members[0]
    if len({member.place for member in members}) > 1:
        title = shared_title([member.title for member in members])
        members = [member._replace(title=title or member.title) for member in members]
    differing = [name for name in _MAY_DIFFER if len({getattr(m, name) for m in members}) > 1]
    differing = differing or ["place"]
    copies = (
        Copy(_joined(*(getattr(m, name) for name in differing)) or m.title, m.url) for m in members
    )
    blanks: dict[str, Any] = {name: "" for name in differing if name != "title"}
    notes = dict.fromkeys(note for member in members for note in member.notes)
    return members[0]._replace(**blanks, notes=list(notes), copies=list(dict.fromkeys(copies)))


def by_group(notices: Sequence[Notice]) -> dict[str, list[Notice]]:
    groups: dict[str, list[Notice]] = {}
    for notice in sorted(notices, key=lambda notice: notice.group.casefold()):
        groups.setdefault(notice.group, []).append(notice)
    return groups


def subject(alerts: Sequence[OutboxAlert], notices: Sequence[Notice]) -> str:
    if "health" in alerts[0].payload:
        return notices[0].title if len(notices) == 1 else _health_subject(alerts)
    companies = [name for name, _ in Counter(notice.group for notice in notices).most_common()]
    where = " and ".join(companies)
    if len(companies) > 2:
        where = f"{companies[0]} and {len(companies) - 1} other companies"
    if alerts[0].digest_at is not None:
        return f"Daily digest: {tally(notices)} at {where}"
    if len(notices) == 1:
        return f"{notices[0].tag}: {line(notices[0].title, 120)} at {where}"
    return f"{tally(notices)} at {where}"


def heading(alerts: Sequence[OutboxAlert], notices: Sequence[Notice]) -> str:
    """Unlike the subject, it holds no text from a board."""
    if "health" in alerts[0].payload:
        return _health_subject(alerts)
    return f"{'Daily digest: ' if alerts[0].digest_at is not None else ''}{tally(notices)}"


def tally(notices: Sequence[Notice]) -> str:
    """`3 new postings`, or `3 new and 1 closed posting`."""
    counts = Counter(notice.tag.replace("Now matches", "New").lower() for notice in notices)
    *first, last = [f"{number} {tag}" for tag, number in counts.most_common()]
    kinds = f"{', '.join(first)} and {last}" if first else last
    return f"{kinds} posting{'s' if counts.most_common()[-1][1] > 1 else ''}"


def text_lines(notice: Notice, *, with_group: bool = True) -> list[str]:
    """A notice without its links and copies."""
    lines = [f"{notice.tag}: {notice.title}" if notice.shows_tag else notice.title]
    lines.append(_joined(notice.group if with_group else "", notice.place, notice.terms))
    lines += notice.notes
    lines += [f"{e.what}: {e.before or '(none)'} → {e.after or '(none)'}" for e in notice.edits]
    return list(filter(None, lines))


def line(value: object, most: int) -> str:
    """One line of at `most` characters, with nothing in it that steers a header or a terminal."""
    text = " ".join(one_line(str(value or "")).split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _price(content: Content) -> str | None:
    price = content.get("price_minor")
    amounts = {"min_minor": price, "max_minor": price, "currency": content.get("currency")}
    return format_salary(amounts)


def _edits(before: Content, after: Content) -> Iterator[Edit]:
    was, now = comparable(before), comparable(after)
    for key, label in _FIELDS.items():
        if was.get(key) != now.get(key) and not (key == "title" and "name" in now):
            old, new = _shown(key, was), _shown(key, now)
            if old == new and key == "salary":
                old, new = was[key].get("text", ""), now[key].get("text", "")
            yield Edit(label, *_around_difference(old, new))
    if _price(before) != _price(after):
        yield Edit("Price", _price(before) or "", _price(after) or "")
    if was.get("description") != now.get("description"):
        yield from _passages(before.get("description") or "", after.get("description") or "")


def _shown(key: str, content: Content) -> str:
    value = content.get(key)
    if key == "salary":
        return format_salary(value) or ""
    return "; ".join(value) if isinstance(value, list) else str(value or "")


def _passages(before: str, after: str) -> Iterator[Edit]:
    old, new = (
        [" ".join(part.split()) for part in _SENTENCE_END.split(text) if part.strip()]
        for text in (before, after)
    )
    changed = [op for op in SequenceMatcher(None, old, new).get_opcodes() if op[0] != "equal"]
    for _, old_from, old_to, new_from, new_to in changed[:MOST_PASSAGES]:
        texts = " ".join(old[old_from:old_to]), " ".join(new[new_from:new_to])
        yield Edit("Description", *_around_difference(*texts))
    if len(changed) > MOST_PASSAGES:
        yield Edit("Description", "…", f"and {len(changed) - MOST_PASSAGES} more edits")


def _around_difference(old: str, new: str, most: int = 200) -> tuple[str, str]:
    """Both texts, cut so that the first place where they differ is still in view."""
    pairs = enumerate(zip(old, new, strict=False))
    same = next((at for at, (a, b) in pairs if a != b), min(len(old), len(new)))
    if same > most // 2 and max(len(old), len(new)) > most:
        old, new = (f"…{text[same - most // 4 :]}" for text in (old, new))
    return line(old, most), line(new, most)


def _source_health(alert: OutboxAlert, health: dict[str, Any]) -> Iterator[str]:
    if alert.kind == "source_recovered":
        yield f"Source {alert.source} works again"
        yield f"It had been broken since {_when(health['since'])}."
        return
    codes = [reason["code"] for reason in health["reasons"]]
    state = "empty" if "board_emptied" in codes else "broken"
    yield f"Source {alert.source} is {'still ' if health['reminder'] else ''}{state}"
    if health.get("new_board"):
        yield health["new_board"]
    yield from (reason["message"] for reason in health["reasons"] if reason["code"] != "window")
    yield f"Last complete look: {_when(health['last_complete'])}."
    if command := repair_command(alert.source or "", codes):
        yield f"If the board was redesigned or has moved, run: {command}"
    yield f"For the evidence, run: jobmonitor runs --source {alert.source}"


def _channel_health(alert: OutboxAlert, health: dict[str, Any]) -> Iterator[str]:
    if alert.kind == "channel_recovered":
        yield f"Channel {health['channel']} works again"
        yield f"It had been failing since {_when(health['since'])}."
        return
    yield f"Channel {health['channel']} keeps failing"
    yield f"Since {_when(health['since'])}: {health['error']}."
    yield "Its alerts are kept. To see them, run: jobmonitor outbox"


def _market_health(alert: OutboxAlert, health: dict[str, Any]) -> Iterator[str]:
    if alert.kind == "market_recovered":
        yield f"The market's {health['part']} works again"
        return
    yield f"The market's {health['part']} fails"
    yield f"{health['error'].removesuffix('.')}."
    yield "It is tried again by itself, and nothing is closed meanwhile."
    yield "To check, run: jobmonitor market status"


def _outage(alert: OutboxAlert, health: dict[str, Any]) -> Iterator[str]:
    yield "jobmonitor has been offline"
    if health["hosts"] > 1:
        yield (
            f"From {_when(health['since'])}, none of {health['hosts']} hosts answered, "
            "so the fault seems to be with this machine's network."
        )
    else:
        yield (
            f"From {_when(health['since'])}, the one host that was tried could not be reached. "
            "If this machine's network was fine, that host is down or gone."
        )
    yield from (reason["message"] for reason in health["reasons"])
    yield "It catches up by itself when the network is back. To check, run: jobmonitor status"


def _health_subject(alerts: Sequence[OutboxAlert]) -> str:
    distinct = dict.fromkeys(
        (a.kind, a.source or a.payload["health"].get("channel")) for a in alerts
    )
    parts = []
    for kind, number in Counter(kind for kind, _ in distinct).items():
        noun, state = ("source", "changed") if kind == HeldBack.CAME_INTO_VIEW else kind.split("_")
        parts.append(f"{number} {noun}{'s' if number > 1 else ''} {state}")
    return ", ".join(parts)


def _when(moment: str | None) -> str:
    return f"{moment[:16].replace('T', ' ')} UTC" if moment else "never"
