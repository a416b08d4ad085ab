"""Text for a spreadsheet's cell."""

import re

_LONGEST = 32_000  # Excel holds 32,767 UTF-16 units, and spills the rest into new rows.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FORMULA = re.compile(r"\t|[\s\ufeff\u200b]*[=+\-@＝＋－＠]")


def inert(text: str) -> str:
    """`text` as a spreadsheet will show it, and not run it."""
    text = _CONTROL.sub("", text)
    if 2 * len(text) > _LONGEST and len(units := text.encode("utf-16-le")) > 2 * _LONGEST:
        text = units[: 2 * _LONGEST].decode("utf-16-le", "ignore") + "…"
    return f"'{text}" if _FORMULA.match(text) else text
