"""Write jobmonitor/extract/data/date_words.json from Unicode's CLDR, as Babel ships it.

Run it from the repository's root, and raise `extract.VERSION` if the file changes.
"""

import json
from pathlib import Path

from babel import Locale

from jobmonitor.core.words import fold
from jobmonitor.extract.dates import tokens

TARGET = Path("jobmonitor/extract/data/date_words.json")
# Where two languages give one word different meanings, the earlier wins.
LANGUAGES = """
    en en_GB de de_AT fr fr_CA es es_MX pt pt_PT nl it pl cs sk ru uk bg sv da nb fi hu ro tr el
    ca sl sr sr_Latn hr lt lv et id ms vi he ar ja zh zh_Hant ko
"""
UNITS = ("second", "minute", "hour", "day", "week", "month", "year")
SHORTENED = ("en", "de", "fr", "es", "pt", "nl", "it")  # Boards cut these names anywhere.


def month_names(locales: list[Locale]) -> dict[str, int]:
    months: dict[str, int] = {}
    for width in ("wide", "abbreviated"):
        for locale in locales:
            for context in ("format", "stand-alone"):
                for number, name in locale.months[context][width].items():
                    word = fold(name).rstrip(".")
                    if word.isalpha() and len(word) >= 3:
                        months.setdefault(word, number)
    for language in SHORTENED:
        for number, name in Locale(language).months["format"]["wide"].items():
            months.setdefault(fold(name)[:3], number)
            months.setdefault(fold(name)[:4], number)
    del months["jui"]  # June or July.
    return months | {"mrz": 3}


def phrases_for_ago(locales: list[Locale]) -> dict[str, str]:
    phrases = {"# hrs ago": "hour", "# mins ago": "minute", "# m ago": "minute"}
    for locale in locales:
        fields = locale._data["date_fields"]  # Babel has no public way to list these patterns.
        for unit in UNITS:
            for width in ("", "-short", "-narrow"):
                for pattern in fields.get(unit + width, {}).get("past", {}).values():
                    words = ["#" if word == "0" else word for word in tokens(pattern)]
                    # "-3 d" would be left as "# d", which need not be in the past.
                    if "#" in words and not pattern.startswith(("-", "−", "–")):
                        phrases.setdefault(" ".join(words), unit)
    return phrases


def main() -> None:
    locales = [Locale.parse(name) for name in LANGUAGES.split()]
    data = {
        "credit": "From the Unicode CLDR, © Unicode, Inc., under the Unicode License v3.",
        "months": month_names(locales),
        "ago": phrases_for_ago(locales),
    }
    text = json.dumps(data, ensure_ascii=False, indent=0, sort_keys=True)
    TARGET.write_text(f"{text}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
