"""What is made from the spiders: vendors.json and the manual's tables. Run it to rewrite them."""

import json
import re
from pathlib import Path

from jobmonitor.config.declarations import TESTED_ON, declared_by
from jobmonitor.config.vendors import Vendor
from jobmonitor.spiders import boards
from jobmonitor.spiders.loader import Loader

PAGE = Path(__file__).parents[2] / "docs/spiders.md"
VENDORS_JSON = Path(__file__).parents[2] / "jobmonitor/config/data/vendors.json"


def all_spiders():
    loader = Loader()
    return [loader.load(name) for name in loader.list()]


def declarations():
    return [declared_by(each) for each in all_spiders() if boards.__name__ in each.__module__]


def vendors_json():
    return json.dumps(declarations(), indent=2) + "\n"


def tables():
    spiders = all_spiders()
    vendors = {each["name"]: Vendor(each) for each in declarations()}
    proofs = {each.name: (f"`{each.name}`", each.proof, each.limits) for each in spiders}
    heading = ("Spider", "Proof", "Limits")
    return {
        "vendors": [heading, *(row for name, row in proofs.items() if name in vendors)],
        "generic": [heading, *(row for name, row in proofs.items() if name not in vendors)],
        "addresses": [
            ("Spider", "`url`", "`board`", "Requests in a run", "Tested on", "Note"),
            *(address_row(vendor) for _, vendor in sorted(vendors.items())),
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
    VENDORS_JSON.write_text(vendors_json(), encoding="utf-8")
    PAGE.write_text(current(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
