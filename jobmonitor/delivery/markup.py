"""A notice in a chat service's format, such that what a board wrote stays text."""

import html
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import quote

from jobmonitor.delivery.wording import Copy, Notice, line, text_lines

# An unseen space after each of these disarms a mention, a tag or a disguised link.
_LIVE = re.compile(r"@(?=[\w*&])|<(?=[!@#:]|\w+:)|\](?=\()")
_MARKDOWN = re.compile(r"[\\`*_~|\[\]<>]|^[#+-]|&(?=#?\w+;)")
_LIVE_IN_LINK = re.compile(r"""[<>"|`*\\()]|@(?=everyone|here|channel|all|room)""")


class Markup(NamedTuple):
    escape: Callable[[str], str]
    linked: str  # The first line of a notice that has a link.
    bare: str
    link_line: bool = False  # The link has a line of its own.
    newline: str = "\n"

    def render(self, notice: Notice) -> str:
        title, *rest = map(self._as_text, text_lines(notice))
        if notice.copies:
            return self.newline.join(
                [self.bare.format(title), *rest, *map(self._copy, notice.copies)]
            )
        if not notice.url:
            return self.newline.join([self.bare.format(title), *rest])
        lines = [self._link(title, notice.url), *rest]
        if self.link_line:
            lines.append(_inert_link(notice.url))
        return self.newline.join(lines)

    def _copy(self, copy: Copy) -> str:
        label = self._as_text(copy.label)
        if not copy.url:
            return label
        return (
            f"{label}: {_inert_link(copy.url)}" if self.link_line else self._link(label, copy.url)
        )

    def _link(self, text: str, url: str) -> str:
        url = _inert_link(url)
        return self.linked.format(text, url=url, html_url=html.escape(url))

    def _as_text(self, text: str) -> str:
        return self.escape(_LIVE.sub("\\g<0>\u200b", text))


def _inert_link(url: str) -> str:
    return _LIVE_IN_LINK.sub(lambda found: quote(found[0], safe=""), url)


def _markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)


TEXT = Markup(str, "{}", "{}", link_line=True)
# For services that are sent plain text and show it as Markdown.
LIGHT_MARKDOWN = Markup(_markdown, "**{}**", "**{}**", link_line=True)
MARKDOWN = Markup(_markdown, "[{}]({url})", "**{}**", newline="  \n")
HTML = Markup(html.escape, '<a href="{html_url}">{}</a>', "<b>{}</b>", newline="<br>")


def ever_shorter(notice: Notice) -> Iterator[Notice]:
    """The notice, then less and less of it, for when it is too long alone. Its link stays whole."""
    yield notice
    while notice.edits:
        yield (notice := notice._replace(edits=notice.edits[:-1]))
    while len(notice.copies) > 1:
        yield (notice := notice._replace(copies=notice.copies[:-1]))
    while len(notice.notes) > 1:
        yield (notice := notice._replace(notes=notice.notes[:-1]))
    yield (notice := notice._replace(place=line(notice.place, 40)))
    notice = notice._replace(place="", level="", pay="", sponsorship="")
    yield (notice := notice._replace(notes=[line(note, 80) for note in notice.notes]))
    notice = notice._replace(group=line(notice.group, 30), notes=())
    for most in range(len(notice.title), 9, -5):
        yield notice._replace(title=line(notice.title, most))
