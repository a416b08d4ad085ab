"""A user's file, however it was saved, and edits to it while a command runs."""

import os

import pytest

from jobmonitor.config.loading import Reloader
from jobmonitor.core.errors import UserError
from jobmonitor.discovery.lists.grids import read_grids
from jobmonitor.system.files import decode_file


@pytest.mark.parametrize(
    ("encoding", "bom"),
    [
        ("cp1252", ""),
        *((name, bom) for name in ("utf-8", "utf-16-le", "utf-16-be") for bom in ("", "\ufeff")),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text",
    [
        "£,acme.com\n",
        "ÄÖÜ,acme.com\n",
        '[[alerts]]\ntitle=["€60.000","c++","*.*"]\n#' + "-=" * 25 + "\n",
        "# coding: cp1252\n" + "Acme,acme.com\n" * 500 + "L’Oréal,loreal.example\n",
    ],
    ids=len,
)
def test_a_file_is_read_right_and_written_back_as_it_was(text, newline, encoding, bom):
    data = (bom + text.replace("\n", newline)).encode(encoding)
    file = decode_file(data, "list.csv")
    assert (file.text, file.encode()) == (text, data)


def test_an_ascii_file_becomes_utf8_when_an_edit_needs_it():
    assert decode_file(b"a = 1\n", "x")._replace(text="é").encode() == "é".encode()


def test_accents_typed_as_two_characters_are_joined_in_a_list():
    data = "Cafe\u0301,https://cafe.example/\n".encode()
    assert read_grids(data, "list.csv")[0][0] == ["Café", "https://cafe.example/"]


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_is_read_without_a_warning(data, caplog):
    assert (decode_file(data, ".gitignore").text, caplog.text) == ("", "")


def test_what_is_no_text_is_refused():
    with pytest.raises(UserError, match="Save it as UTF-8"):
        decode_file(b"\x81\x8d\x90", "list.csv")


def test_an_edit_of_the_same_size_and_time_is_noticed(tmp_path):
    path = tmp_path / "jobmonitor.toml"
    path.write_text('contact = "a@example.org"')
    reloader, before = Reloader(path), path.stat()
    assert (reloader.is_steady(), reloader.refresh()) == (True, False)
    path.write_text('contact = "b@example.org"')
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (reloader.is_steady(), reloader.is_steady(), reloader.refresh()) == (False, True, True)
    path.unlink()
    with pytest.raises(UserError, match="Cannot read"):
        reloader.refresh()
    assert (reloader.refresh(), reloader.good[0].top.contact) == (False, "b@example.org")
