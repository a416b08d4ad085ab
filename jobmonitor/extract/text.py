"""Plain text from whatever a board sends."""

import html
import math
import re
import unicodedata

# Controls, surrogates, direction overrides and invisible spacing. Joiners stay: scripts need them.
_UNWANTED = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]+"
)
_FEW_WORDS = re.compile(r".{1,200}\S{0,200}")
_LONG_REFERENCE = re.compile(r"&#\d{20,};?")

# Descriptions are split at their tags, since lxml's parser takes twice as long and drops text such
# as <jobs@example.org>. A construct left open runs to the end, so the time is linear.
_MARKUP = re.compile(
    r"""<(?:
        (?i:script(?=[\s>]).*?(?:</script\s*+>|\Z) | style(?=[\s>]).*?(?:</style\s*+>|\Z)
            | template(?=[\s>]).*?(?:</template\s*+>|\Z) | title\s*+>[^<]*+</title\s*+>)
        | (/?[a-zA-Z][\w:-]*+)
          (?:>|\Z|(?=[\s/])(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?+)*+(?:>|\Z))
        | !--.*?(?:-->|\Z) | [!?][^>]*+(?:>|\Z)
    )""",
    re.VERBOSE | re.DOTALL,
)

_SPACE, _LINE, _PARAGRAPH = " ", "\n", "\n\n"
_PARAGRAPH_TAGS = """
    address article aside blockquote details div dl fieldset figure footer form h1 h2 h3 h4 h5 h6
    header hr main nav ol p pre section table ul
"""
_LINE_TAGS = "br caption dd dt figcaption legend li option summary tr"
GAPS = (
    dict.fromkeys(_PARAGRAPH_TAGS.split(), _PARAGRAPH)
    | dict.fromkeys(_LINE_TAGS.split(), _LINE)
    | dict.fromkeys(("td", "th"), _SPACE)
)
"""What each tag puts between the words on either side of it. Other tags put nothing."""
_TAG_GAPS = GAPS | {f"/{name}": gap for name, gap in GAPS.items()}


def clean(value: object) -> str | None:
    """One line of plain text. Markup is not stripped: it is just more text."""
    if isinstance(value, str):
        return _line(value) or None
    if isinstance(value, float) and math.isfinite(value):
        return repr(value).removesuffix(".0")
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    return None


def html_to_text(markup: object) -> str | None:
    """The text of an HTML fragment, with its paragraphs and `- ` list items."""
    if not isinstance(markup, str):
        return clean(markup)
    if "<![CDATA[" in markup:
        markup = markup.replace("<![CDATA[", "").replace("]]>", "")
    pieces = _MARKUP.split(markup) if ">" in markup else [markup]
    if len(pieces) == 1:
        return _plain_paragraphs(markup) or None
    return _paragraphs(pieces) or None


def join_html(*parts: object) -> str | None:
    """The text of several fragments, each read alone so that one's open tag spoils no other."""
    return _PARAGRAPH.join(filter(None, map(html_to_text, parts))) or None


def _paragraphs(pieces: list[str]) -> str:
    """Lay out `[text, tag, text, ...]`, where a comment or a script is the tag None."""
    out: list[str] = []
    words, gap, bullet, in_item = pieces[0], "", "", False
    pieces += ("p", "")
    for tag, following in zip(pieces[1::2], pieces[2::2], strict=True):
        tag = tag and tag.lower()
        wanted = _TAG_GAPS.get(tag, "")
        if "\n" not in wanted:
            words += wanted + following
            continue
        if words and (line := _line(_unescape(words) if "&" in words else words)):
            out += (gap, bullet, line)
            gap = bullet = ""
        words = following
        if tag == "li":
            bullet, in_item = "- ", True
        elif tag in ("/li", "/ul", "/ol"):
            bullet, in_item = "", False
        if in_item:
            gap = gap or _LINE
        elif gap != _PARAGRAPH:
            gap = _PARAGRAPH if gap and tag == "br" else wanted
    return "".join(out[1:])


def _plain_paragraphs(text: str) -> str:
    """With no tags to go by, the text's own line breaks are its layout."""
    lines = _LINE.join(map(_line, _unescape(text).splitlines()))
    return re.sub(r"\n\n\n+", _PARAGRAPH, lines).strip()


def _unescape(text: str) -> str:
    try:
        return html.unescape(text)
    except ValueError:  # A character number too long for `int`.
        return html.unescape(_LONG_REFERENCE.sub("", text))


def _line(text: str) -> str:
    text = text.replace("\xa0", " ").strip()
    if "  " in text or not text.isprintable():
        text = " ".join(text.split())
        if not text.isprintable():
            text = " ".join(_UNWANTED.sub("", text).split())
    if text.isascii() or unicodedata.is_normalized("NFC", text):
        return text
    # In pieces, since normalising takes quadratic time on a long run of accents.
    return "".join(unicodedata.normalize("NFC", piece) for piece in _FEW_WORDS.findall(text))
