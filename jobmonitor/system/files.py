"""Reading a user's text file, however their editor saved it."""

import codecs
import math
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from jobmonitor.core.errors import UserError

_BOM = "\ufeff"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# UTF-16 with no BOM, by which of the first character's two bytes is zero.
_UNMARKED_UTF16 = {0: ["utf_16_be"], 1: ["utf_16_le"]}
_BYTE_ORDERS = {codecs.BOM_UTF16_BE: "utf_16_be", codecs.BOM_UTF16_LE: "utf_16_le"}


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
    # A sample of one byte turns off guessing by language, which takes a UTF-8 "€" for "â‚¬".
    match = from_bytes(
        data,
        cp_isolation=_UNMARKED_UTF16.get(data.find(0, 0, 2), _ENCODINGS),
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise UserError(f"{name} is not text in an encoding we know. Save it as UTF-8.")
    raw = str(match)
    newline = "\r\n" if "\r\n" in raw else "\r" if "\r" in raw else "\n"
    text = raw.replace("\r\n", "\n").replace("\r", "\n")
    return TextFile(text, _BYTE_ORDERS.get(data[:2], match.encoding), match.bom, newline)
