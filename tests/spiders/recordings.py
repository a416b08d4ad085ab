"""For tests on real replies. Mark each with `tests.shared.needs_shared`."""

import json

from tests.shared import SHARED

RECORDED = SHARED / "recorded"


def recording(file):
    return (RECORDED / file).read_bytes()


def whole_board(reply, **total):
    """One recorded JSON page of a larger board, with a total that makes it the whole."""
    return json.loads(reply) | total


def assert_reads(posting, fields, words=()):
    """`posting` has these fields, and a description with these words and no markup."""
    assert {name: posting[name] for name in fields} == fields
    text = posting["description"] or ""
    assert [each for each in words if each not in text] == []
    assert [mark for mark in ("<p", "</", "&lt;", "&amp;", "&nbsp;") if mark in text] == []
