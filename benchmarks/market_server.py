"""A market on loopback: a directory, and boards shaped as Greenhouse's, Lever's and Ashby's.

Titles and places come from `days.tsv.gz` (columns `board`, `title`, `place`) in a folder that is
named, and are invented otherwise. Its boards are used again until there are enough postings.
Each POST to /round replaces one posting on every tenth board.
"""

import argparse
import asyncio
import csv
import gzip
import json
import random
import re
import uuid
from collections import defaultdict
from html import unescape
from itertools import cycle
from pathlib import Path

from boards_server import WORDS, Boards, description

ADDRESSES = {
    "greenhouse": "https://job-boards.greenhouse.io",
    "lever": "https://jobs.lever.co",
    "ashby": "https://jobs.ashbyhq.com",
}
VENDORS = ("greenhouse", "lever", "greenhouse", "ashby")
LEVELS = ("", "", "Senior ", "Junior ", "Staff ", "Lead ")
JOBS = (
    *("Software Engineer", "Backend Engineer", "Data Analyst", "Account Executive", "Nurse"),
    *("Product Manager", "Recruiter", "Accountant", "Designer", "Technician", "Store Manager"),
)
PLACES = (
    *("Berlin", "London", "New York, NY", "San Francisco, CA", "Austin, TX", "Remote", "Paris"),
    *("Remote - US", "Toronto, Canada", "Bengaluru, India", "Singapore", "Chicago, IL"),
)


def real_boards(folder):
    boards = defaultdict(list)
    with gzip.open(folder / "days.tsv.gz", "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            boards[row["board"]].append((row["title"], row["place"]))
    found = list(boards.values())
    random.Random(1).shuffle(found)
    return found


def invented_boards():
    chance = random.Random(1)

    def posting():
        title = f"{chance.choice(LEVELS)}{chance.choice(JOBS)}, {chance.choice(WORDS).title()}"
        return title, chance.choice(PLACES)

    sizes = (1 + int(chance.lognormvariate(2.5, 1.3)) for _ in range(1_400))
    return [[posting() for _ in range(size)] for size in sizes]


class Market(Boards):
    def __init__(self, postings, folder):
        super().__init__(etags=True, latency=0, description=0)
        self.texts = [description(4_000) for _ in range(97)]
        self.markup = [unescape(text) for text in self.texts]
        self.boards, left = [], postings
        for board in cycle(real_boards(folder) if folder else invented_boards()):
            if left <= 0:
                break
            self.boards.append(board[:left])
            left -= len(board)
        self.counts["full_lists"] = 0

    def directory(self):
        lines = ["ats,name,slug,url"]
        for number in range(len(self.boards)):
            vendor = VENDORS[number % len(VENDORS)]
            name = f"{WORDS[number % len(WORDS)].title()} {number}"
            lines.append(f"{vendor},{name},co{number},{ADDRESSES[vendor]}/co{number}")
        return "\n".join(lines).encode()

    def rows(self, number, rounds, vendor, has_texts):
        board = self.boards[number]
        for at in range(rounds, rounds + len(board)):
            key, (title, place) = 4_000_000_000 + 10_000 * number + at, board[at % len(board)]
            posted = f"2026-{1 + key % 9:02}-{1 + key % 28:02}T09:00:00-05:00"
            if vendor == "greenhouse":
                yield {
                    "id": key,
                    "internal_job_id": key + 1,
                    "title": title,
                    "absolute_url": f"{ADDRESSES[vendor]}/co{number}/jobs/{key}",
                    "location": {"name": place},
                    "first_published": posted,
                    "updated_at": posted,
                    "language": "en",
                    "metadata": None,
                    **({"content": self.texts[key % 97]} if has_texts else {}),
                }
                continue
            name = str(uuid.uuid5(uuid.NAMESPACE_URL, str(key)))
            link, text = f"{ADDRESSES[vendor]}/co{number}/{name}", self.markup[key % 97]
            if vendor == "lever":
                kinds = {"location": place, "commitment": "Full-time", "team": "Operations"}
                row = {"text": title, "hostedUrl": link, "categories": kinds, "description": text}
                yield row | {"id": name, "createdAt": 1_770_000_000_000 + key % 10**9}
            else:
                row = {"title": title, "jobUrl": link, "location": place, "descriptionHtml": text}
                yield row | {"id": name, "publishedAt": posted, "employmentType": "FullTime"}

    def answer(self, path, head, body):
        if path == "/directory.csv":
            return "200 OK", "", self.directory()
        if not (found := re.search(r"/co(\d+)", path)):
            return super().answer(path, head, body)
        number = int(found[1])
        rounds, vendor = self.round * (number % 10 == 0), VENDORS[number % len(VENDORS)]
        headers, is_full = f'ETag: "{rounds}"\r\n', "content=true" in path
        if f'if-none-match: "{rounds}"' in head.lower():
            self.counts["not_modified"] += 1
            return "304 Not Modified", headers, b""
        self.counts["full_lists" if is_full else "boards"] += 1
        rows = list(self.rows(number, rounds, vendor, is_full))
        listing = rows if vendor == "lever" else {"jobs": rows, "meta": {"total": len(rows)}}
        return "200 OK", headers, json.dumps(listing).encode()


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("postings", type=int)
    parser.add_argument("--titles", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    market = Market(options.postings, options.titles)
    server = await asyncio.start_server(market.serve, "127.0.0.1", 0)
    print(json.dumps([server.sockets[0].getsockname()[1], len(market.boards)]), flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
