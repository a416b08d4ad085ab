"""Reading a user's text file, however their editor saved it."""

import codecs
from pathlib import Path
from typing import NamedTuple

from jobmonitor.core.errors import UserError

_BOM = "\ufeff"


class TextFile(NamedTuple):
    """`text` has no BOM and its lines end in `\\n`; the rest says how it was saved."""

    text: str
    encoding: str = "utf-8"
    bom: bool = False
    newline: str = "\n"

    def encode(self) -> bytes:
        raw = _BOM * self.bom + self.text.replace("\n", self.newline)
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
    if data.startswith(codecs.BOM_UTF16_BE) or data[:1] == b"\0":
        encodings = ["utf-16-be"]
    elif data.startswith(codecs.BOM_UTF16_LE) or b"\0" in data[:4]:
        encodings = ["utf-16-le"]
    else:
        encodings = ["utf-8"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            raw = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        text = raw.removeprefix(_BOM).replace("\r\n", "\n").replace("\r", "\n")
        newline = "\r\n" if "\r\n" in raw else "\r" if "\r" in raw else "\n"
        return TextFile(text, encoding, raw.startswith(_BOM), newline)
    raise UserError(f"{name} is not text in an encoding we know. Save it as UTF-8.")
