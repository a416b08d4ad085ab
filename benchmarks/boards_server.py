"""Greenhouse-shaped boards and a webhook on loopback, cheap enough to stay out of the way.

Board `b<N>x<SIZE>` lists SIZE postings. Each POST to /round replaces one posting on every board.
"""

import argparse
import asyncio
import json
import random
import re
import string
from html import escape

rng = random.Random(8)
WORDS = ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(2, 10))) for _ in range(4_000)]
WEIGHTS = [1 / rank for rank in range(1, len(WORDS) + 1)]  # As words are used in prose.


def description(size):
    """About `size` bytes of HTML, escaped as Greenhouse escapes it."""
    parts = []
    while sum(map(len, parts)) < size - 80:
        tag = "p" if len(parts) % 3 == 0 else "li"
        parts.append(f"<{tag}>{' '.join(rng.choices(WORDS, WEIGHTS, k=22))}.</{tag}>")
    return escape("".join(parts))


def template(number, size):
    posting = {
        "id": "@id",
        "internal_job_id": "@id",
        "title": f"{rng.choice(WORDS).title()} Engineer %(id)d",
        "absolute_url": "https://job-boards.example/%(board)s/jobs/%(id)d",
        "location": {"name": ("Berlin", "Lisbon", "Remote", "Austin, TX")[number % 4]},
        "company_name": "Company %(board)s",
        "first_published": "2026-03-02T09:00:00-05:00",
        "updated_at": "2026-03-04T09:00:00-05:00",
        "metadata": None,
        "departments": [{"id": 1, "name": "Engineering", "parent_id": None, "child_ids": []}],
        "offices": [{"id": 1, "name": "Main", "location": None, "parent_id": None}],
        "content": f"{description(size)}Role %(id)d at %(board)s.",
    }
    return json.dumps(posting).replace('"@id"', "%(id)d")


class Boards:
    def __init__(self, etags, latency, description):
        self.templates = [template(number, description) for number in range(499)]
        self.etags, self.latency = etags, latency
        self.round = 0
        self.counts = {"boards": 0, "not_modified": 0, "alerts": 0, "posts": 0}

    def board(self, name, number, size):
        keys = range(self.round, self.round + size)
        rows = (self.templates[(k + 7 * number) % 499] % {"id": k + 1, "board": name} for k in keys)
        return f'{{"jobs":[{",".join(rows)}],"meta":{{"total":{size}}}}}'.encode()

    def answer(self, path, head, body):
        if found := re.match(r"/v1/boards/(b(\d+)x(\d+))/jobs", path):
            tag = f'"{self.round}"'
            headers = f"ETag: {tag}\r\n" if self.etags else ""
            if self.etags and f"if-none-match: {tag}" in head.lower():
                self.counts["not_modified"] += 1
                return "304 Not Modified", headers, b""
            self.counts["boards"] += 1
            return "200 OK", headers, self.board(found[1], int(found[2]), int(found[3]))
        if path == "/hook":
            self.counts["posts"] += 1
            self.counts["alerts"] += len(json.loads(body).get("alerts", ()))
        elif path == "/round":
            self.round += 1
        elif path == "/counts":
            counts, self.counts = self.counts, dict.fromkeys(self.counts, 0)
            return "200 OK", "", json.dumps(counts).encode()
        else:
            return "404 Not Found", "", b""
        return "200 OK", "", b"{}"

    async def serve(self, reader, writer):
        try:
            while True:
                head = (await reader.readuntil(b"\r\n\r\n")).decode()
                length = re.search(r"(?i)content-length: (\d+)", head)
                sent = await reader.readexactly(int(length[1]) if length else 0)
                status, headers, body = self.answer(head.split()[1], head, sent)
                await asyncio.sleep(self.latency)
                headers += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
                writer.write(f"HTTP/1.1 {status}\r\n{headers}\r\n".encode() + body)
                await writer.drain()
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hosts", type=int, default=1, help="ports to listen on")
    parser.add_argument("--latency", type=float, default=0, help="seconds")
    parser.add_argument("--description", type=int, default=2_000, help="bytes")
    parser.add_argument("--etags", action="store_true")
    options = parser.parse_args()
    boards = Boards(options.etags, options.latency, options.description)
    servers = [
        await asyncio.start_server(boards.serve, "127.0.0.1", 0) for _ in range(options.hosts)
    ]
    print(json.dumps([server.sockets[0].getsockname()[1] for server in servers]), flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
