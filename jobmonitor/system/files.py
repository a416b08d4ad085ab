"""Reading a user's text file, however their editor saved it, and our own data files."""

import codecs
import json
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from bs4 import UnicodeDammit

from jobmonitor.core.errors import UserError

_BOM = "\ufeff"
_EMPTY = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class TextFile(NamedTuple):
    """`text` has no BOM and its lines end in `\\n`; the rest says how it was saved."""

    text: str
    encoding: str = "utf-8"
    bom: bool = False
    newline: str = "\n"

    def encode(self) -> bytes:
        raw = (_BOM if self.bom else "") + self.text.replace("\n", self.newline)
        try:
            return raw.encode(self.encoding)
        except UnicodeEncodeError:
            return raw.encode()


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def read_text(path: Path) -> str:
    return decode_file(read_bytes(path), path).text


def decode_file(data: bytes, name: object) -> TextFile:
    """UTF-8 or UTF-16, with or without a BOM, else Windows-1252."""
    if data in _EMPTY:  # The library would warn that it could not decode it.
        return TextFile("")
    encodings = [json.detect_encoding(data), "cp1252"]
    decoded = UnicodeDammit(data, user_encodings=encodings)
    raw, encoding = decoded.unicode_markup, decoded.original_encoding or "utf-8"
    bom_encoding = decoded.detector.sniffed_encoding
    # Past these the library guesses, and a wrong guess would garble names without a word.
    if raw is None or encoding not in (*encodings, bom_encoding):
        raise UserError(f"{name} is not text in an encoding we know. Save it as UTF-8.")
    newline = "\r\n" if "\r\n" in raw else "\r" if "\r" in raw else "\n"
    text = raw.replace("\r\n", "\n").replace("\r", "\n")
    return TextFile(text, encoding, bool(bom_encoding), newline)


def read_table(package: str, name: str) -> dict[str, Any]:
    """A TOML file in one of our packages' `data` folder. Works from a zipped egg too."""
    return tomllib.loads((files(package) / "data" / f"{name}.toml").read_text(encoding="utf-8"))
