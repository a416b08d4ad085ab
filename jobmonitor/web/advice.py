"""Advice for a dashboard that has buttons, where the same message in a terminal names a command."""

import re

_COMMAND = r"`jobmonitor {}\b[^`]*`"
_IN_OTHER_WORDS = [
    (re.compile(pattern), words)
    for pattern, words in {
        rf"run {_COMMAND.format('accept')}(?: on (?:it|the source))?": "press Accept on its page",
        rf"Run {_COMMAND.format('repair')}(?: on (?:it|the source))?": "Press Repair on its page",
        rf"run {_COMMAND.format('repair')}(?: on (?:it|the source))?": "press Repair on its page",
        r"`jobmonitor repair [^`]*`": "Repair, on its page,",
        r"(?:Check|Set) the source's `(?:item|next)`\.": "Press Repair on its page.",
        r"(if it has moved(?: or changed)?), update the source": r"\1, press Repair on its page",
        r"If it has moved, update the source": "If it has moved, press Repair on its page",
        r"Check the address; the company may have moved it\.": (
            "The company may have moved it: press Repair on its page."
        ),
        rf"(?:Resume it with )?{_COMMAND.format('resume')}": "Resume is on its page",
        rf"run {_COMMAND.format('outbox drop')}": "press Drop beside its alerts",
        r"`jobmonitor add` it as a new source": "add it as a new board, under Sources",
        r"run `jobmonitor add` with this link": "paste this link under Sources, Add companies",
        r"copy its link from `jobmonitor jobs`": "copy its link from the board",
        r"Add one under \[channels\]": "Add one under Outbox, Where alerts go",
        r"with `jobmonitor add URL`": "under Sources, Add companies",
        rf"Run {_COMMAND.format('run')}": "Press Run now on its page",
        r"See `jobmonitor outbox`": "See the Outbox",
        r"`jobmonitor status` lists them": "They are listed under Sources",
        r", (?:or SOURCE:ID )?as `jobmonitor jobs[^`]*` (?:has them|shows it, or SOURCE:ID)": "",
        rf"Run {_COMMAND.format('check')} on the source, and mend its selectors if it has any": (
            "Press Repair on its page"
        ),
    }.items()
]


def with_buttons(message: str) -> str:
    for pattern, words in _IN_OTHER_WORDS:
        message = pattern.sub(words, message)
    return message
