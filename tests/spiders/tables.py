"""The tables of docs/spiders.md, made from the spiders. Run as a module, it rewrites them."""

import re
from pathlib import Path

from jobmonitor.config.declarations import TESTED_ON
from jobmonitor.config.vendors import VENDORS
from jobmonitor.spiders.loader import Loader

PAGE = Path(__file__).parents[2] / "docs/spiders.md"


def tables():
    loader = Loader()
    spiders = [loader.load(name) for name in loader.list()]
    proofs = {each.name: (f"`{each.name}`", each.proof, each.limits) for each in spiders}
    heading = ("Spider", "Proof", "Limits")
    return {
        "vendors": [heading, *(row for name, row in proofs.items() if name in VENDORS)],
        "generic": [heading, *(row for name, row in proofs.items() if name not in VENDORS)],
        "addresses": [
            ("Spider", "`url`", "`board`", "Requests in a run", "Tested on", "Note"),
            *(address_row(vendor) for _, vendor in sorted(VENDORS.items())),
        ],
    }


def address_row(vendor):
    notes = {"needs `permission`": vendor.needs_permission, "a window": vendor.window}
    return (
        f"`{vendor.name}`",
        f"`{vendor.example}`",
        vendor.board_forms,
        vendor.requests_per_run,
        TESTED_ON[vendor.tested_on],
        ", ".join(note for note, holds in notes.items() if holds),
    )


def current(page):
    """`page`, with the table under each `<!-- generated: NAME -->` as the spiders have it."""
    made = tables()

    def table(found):
        heading, *rows = (f"| {' | '.join(row)} |\n" for row in made.pop(found[2]))
        return "".join([found[1], heading, "|---" * (heading.count("|") - 1), "|\n", *rows])

    page = re.sub(r"(<!-- generated: (\w+) -->\n\n)(?:\|.*\n)*", table, page)
    assert not made, f"{PAGE} has no place for {list(made)}"
    return page


if __name__ == "__main__":
    PAGE.write_text(current(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
