"""Accuracy and speed of the facts: `make bench-facts LABELS=FOLDER`.

FOLDER holds any of places.tsv (text, countries, regions, remote), levels.tsv (text, level),
sponsorship.tsv (text, sponsorship), roles.tsv (title, role) and text.tsv (sentence, workplace,
pay), each with a header line. A role may be `a|b` for either, and pay is `yes` if it is stated.
With titles.tsv.gz (title) or postings.jsonl.gz (title, place, description), real ones are timed.

With seekers.json beside postings.jsonl.gz, each seeker's rule is tried on those postings. The file
is a list of objects with `name`, `role` (the rule's terms), `wanted` (line numbers in
postings.jsonl.gz, from 0) and `either` (those that count neither way).

Every figure for a .tsv file is also given for two halves, so that one can be kept unseen: the odd
and the even rows, or for roles.tsv and text.tsv those whose text's SHA-256 has an odd or an even
first byte.
"""

import argparse
import csv
import gzip
import hashlib
import json
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jobmonitor.core.alerts.rules import Rule
from jobmonitor.facts import derive
from jobmonitor.facts.roles.vocabulary import vocabulary
from jobmonitor.matching.findings import matches
from jobmonitor.matching.reading import read

# For each file, the posting that a row's text makes, and the columns that are facts.
FILES: dict[str, tuple[Callable[[str], dict[str, Any]], tuple[str, ...]]] = {
    "places.tsv": (lambda text: {"locations": [text]}, ("countries", "regions", "remote")),
    "levels.tsv": (lambda text: {"title": text}, ("level",)),
    "sponsorship.tsv": (lambda text: {"description": text}, ("sponsorship",)),
    "roles.tsv": (lambda text: {"title": text}, ("role",)),
    "text.tsv": (lambda text: {"description": text}, ("workplace", "pay")),
}
SPLIT_BY_HASH = ("roles.tsv", "text.tsv")
# Occupations that belong to no family. The right label for one of them is the empty one.
NO_FAMILY = {
    *("security-guard", "police-officer", "firefighter", "health-and-safety"),
    *("librarian", "translator", "journalist", "technical-writer"),
}

FILLER = (
    "You will design, build and run the services behind our scheduling product, and work with "
    "support and design to find out what our customers need next. We ship in small steps, review "
    "each other’s changes, and write down what we learn so that 40 colleagues can use it.\n\n"
)
DEMANDS = (
    "Requirements\n\n- 5+ years of experience with distributed systems\n"
    "- 2+ years with PostgreSQL\n- You like to work with people\n\n"
    "The base salary range for this role is $140,000 - $170,000 per year, plus equity.\n\n"
    "We are unable to sponsor visas for this role. We hire without regard to race or citizenship."
)
CITIES = ("Toronto, ON", "Berlin, Germany", "Remote - US", "São Paulo", "London; Dublin", "東京")
HOSTILE = {
    "visas": "we do not sponsor visa support if not ",
    "years": "5 years or 3 years ",
    "money": "salary $1,000 - ",
    "offices": "work 2 days in the remote office or hybrid ",
    "digits": "1",
    "lines": "- visa sponsorship\n",
    "accents": "year visa e" + "\u0301" * 500,
}


def as_label(value: object) -> str:
    if isinstance(value, bool):
        return str(int(value))
    return "|".join(value) if isinstance(value, list) else str(value or "")


def families_in(facts: dict[str, Any]) -> list[str]:
    return sorted({vocabulary().family_of[role] for role in facts["roles"]} - NO_FAMILY)


def compared(fact: str, label: str, facts: dict[str, Any]) -> tuple[str, str]:
    """What was wanted and what was read, the same if the reading is right."""
    if fact == "pay":
        return as_label(label == "yes"), as_label(bool(facts["pay"]))
    if fact != "role":
        return label, as_label(facts[fact])
    families = families_in(facts)
    is_right = not set(label.split("|")).isdisjoint(families or [""])
    return label, label if is_right else as_label(families)


def score(path: Path, *, show_misses: bool) -> None:
    posting_of, facts = FILES[path.name]
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))
    texts = [row.get("text") or row.get("title") or row["sentence"] for row in rows]
    derived = [derive(posting_of(text)) for text in texts]
    is_even = [at % 2 == 1 for at in range(len(rows))]
    if path.name in SPLIT_BY_HASH:
        is_even = [hashlib.sha256(text.encode()).digest()[0] % 2 == 0 for text in texts]
    for fact in facts:
        pairs = [compared(fact, row[fact], got) for row, got in zip(rows, derived, strict=True)]
        odd, even = (
            [p for p, e in zip(pairs, is_even, strict=True) if e is half] for half in (False, True)
        )
        print(f"{fact:12} {share(pairs)}; odd rows {share(odd)}, even rows {share(even)}")
        if fact == "role":
            clear = [pair for pair in pairs if pair[0] and "|" not in pair[0]]
            print(f"{'':12} a clear title {share(clear)}; any title {share(pairs)}")
            # One right family is enough, so giving many would flatter the figure.
            several = sum(len({*families_in(got)} - {"software"}) > 1 for got in derived)
            print(f"{'':12} {several} read as several families, `software` aside")
        if fact == "sponsorship":
            swapped = sum(set(pair) == {"yes", "no"} for pair in pairs)
            print(f"{'':12} {swapped} with a refusal and an offer swapped")
        for text, (wanted, got) in zip(texts, pairs, strict=True):
            if show_misses and wanted != got:
                print(f"    wanted {wanted!r}, got {got!r}: {text}")


def share(pairs: list[tuple[str, str]]) -> str:
    return fraction(sum(wanted == got for wanted, got in pairs), len(pairs))


def fraction(part: int, whole: int) -> str:
    return f"{part / max(whole, 1):.1%} ({part}/{whole})"


def real_postings(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [row | {"locations": [row["place"]]} for row in map(json.loads, file)]


def score_seekers(path: Path, *, show_misses: bool) -> None:
    readings = [read(posting) for posting in real_postings(path.with_name("postings.jsonl.gz"))]

    def report(name: str, found: int, wanted: int, matched: int) -> None:
        shares = f"{fraction(found, wanted):18} matches wanted {fraction(found, matched)}"
        print(f"{name:24} wanted jobs found {shares}")

    counts = []
    for seeker in json.loads(path.read_text(encoding="utf-8")):
        rule = Rule(name="seeker", channels=(), terms={"role": tuple(seeker["role"])})
        either = set(seeker.get("either", ()))
        wanted = set(seeker["wanted"]) - either
        matched = {at for at, each in enumerate(readings) if matches(rule, "board", each, 0)}
        matched -= either
        counts.append((len(wanted & matched), len(wanted), len(matched)))
        report(seeker["name"], *counts[-1])
        for at in sorted(wanted ^ matched) if show_misses else ():
            title, roles = readings[at].content["title"], as_label(readings[at].facts["roles"])
            print(
                f"    {'missed' if at in wanted else 'unwanted'} {at}, read as {roles!r}: {title}"
            )
    report("all seekers", *(sum(each[column] for each in counts) for column in range(3)))


def cpu_ms(postings: list[dict[str, Any]]) -> float:
    started = time.process_time()
    for posting in postings:
        derive(posting)
    return (time.process_time() - started) * 1000 / len(postings)


def invented(number: int) -> dict[str, Any]:
    """A posting that states every fact. Each differs, so that no cache flatters the figure."""
    return {
        "title": f"Senior Backend Engineer, Team {number}",
        "locations": [CITIES[number % len(CITIES)]],
        "employment_type": "Full-time",
        "description": FILLER * 17 + DEMANDS.replace("140", str(100 + number % 60)),
    }


def measure_speed() -> None:
    print(f"first posting, with loading: {cpu_ms([invented(0)]):.0f} ms of CPU")
    batches = [[invented(batch * 100 + each) for each in range(100)] for batch in range(7)]
    size = len(invented(0)["description"])
    print(f"a posting of {size:,} characters: {statistics.median(map(cpu_ms, batches)):.2f} ms")
    for name, piece in HOSTILE.items():
        small, large = (
            cpu_ms([{"title": "x", "description": piece * (length // len(piece))}])
            for length in (20_000, 200_000)
        )
        print(f"hostile {name:8} 20,000 characters: {small:4.0f} ms; 200,000: {large:4.0f} ms")


def time_real_ones(folder: Path) -> None:
    if (path := folder / "titles.tsv.gz").is_file():
        with gzip.open(path, "rt", encoding="utf-8") as file:
            titles = [line.partition("\t")[0] for line in file][1:]
        bare = [
            {"title": title, "locations": [CITIES[at % len(CITIES)]]}
            for at, title in enumerate(titles)
        ]
        print(f"a title and a place, mean of {len(bare):,}: {cpu_ms(bare):.3f} ms")
    if (path := folder / "postings.jsonl.gz").is_file():
        postings = real_postings(path)
        median = statistics.median(cpu_ms([posting]) for posting in postings)
        print(f"a real posting, median of {len(postings):,}: {median:.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", nargs="?", type=Path, metavar="FOLDER")
    parser.add_argument("--misses", action="store_true", help="print the rows that were misread")
    arguments = parser.parse_args()
    folder = arguments.labels
    names = [*FILES, "seekers.json"]
    paths = [folder / name for name in names if (folder / name).is_file()] if folder else []
    if folder and not paths:
        parser.error(f"{folder} has none of {', '.join(names)}")
    measure_speed()
    if folder:
        time_real_ones(folder)
    for path in paths:
        scorer = score if path.name in FILES else score_seekers
        scorer(path, show_misses=arguments.misses)
    if not folder:
        print("For accuracy, name a folder of labelled files: make bench-facts LABELS=FOLDER")


if __name__ == "__main__":
    main()
