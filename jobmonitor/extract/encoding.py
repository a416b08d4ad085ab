"""Which characters a response's bytes stand for."""

import codecs
import re

_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CHARSET = re.compile(r"""charset\s*=\s*["']?\s*([\w.:-]{1,40})""", re.IGNORECASE)
_DECLARATION = re.compile(
    rb"""<!--.*?(?:-->|\Z)
    | <(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*+=\s*+["']?\s*+([\w.:-]{1,40})""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_DECLARATION_BYTES = 8_192

# Python also has codecs that are no character set (punycode, unicode_escape, zlib).
_CHARACTER_SETS = ("utf-8", "utf-16", "utf-32", "iso", "cp", "koi8", "mac-", "euc", "gb", "big5")
# Pages that name the first are written in the second, as browsers assume.
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "gb2312": "gb18030",
    "gbk": "gb18030",
}
_LABELS = {"windows-31j": "cp932", "x-sjis": "cp932", "windows-874": "cp874"}


def decode(body: bytes, content_type: str | None) -> str:
    """By BOM, header or declaration; failing those, UTF-8 if it is valid, else Windows-1252."""
    codec = _bom_codec(body) or _header_codec(content_type) or _declared_codec(body)
    if codec in (None, "utf-8"):
        text = _utf8_or_windows(body, declared=codec is not None)
    else:
        text = body.decode(str(codec), "replace")
    return text.replace("\0", "")


def _utf8_or_windows(body: bytes, *, declared: bool) -> str:
    try:
        return body.decode()
    except UnicodeDecodeError:
        # Servers claim UTF-8 by default: believe them only if some of it really is.
        if declared and not body.decode(errors="ignore").isascii():
            return body.decode(errors="replace")
        return body.decode("cp1252", "replace")


def _bom_codec(body: bytes) -> str | None:
    return next((codec for bom, codec in _BOMS if body.startswith(bom)), None)


def _header_codec(content_type: str | None) -> str | None:
    match = _CHARSET.search(content_type or "")
    return _codec(match[1]) if match else None


def _declared_codec(body: bytes) -> str | None:
    for label in _DECLARATION.findall(body[:_DECLARATION_BYTES]):
        if label and (codec := _codec(label.decode())):
            # A declaration that could be read as ASCII is not in a wide encoding.
            return "utf-8" if codec.startswith("utf") else codec
    return None


def _codec(label: str) -> str | None:
    try:
        name = codecs.lookup(_LABELS.get(label.lower(), label)).name
    except LookupError:
        return None
    name = _SUPERSETS.get(name, name)
    return name if name.startswith(_CHARACTER_SETS) else None
