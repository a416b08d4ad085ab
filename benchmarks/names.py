"""How often `add` finds a board from a name: `python -m benchmarks.names LIST...`.

Each LIST is a table of companies' names and their boards' URLs. Its Greenhouse, Lever and Ashby
boards are put on loopback mocks, where each states its company's name or introduces it in its
postings. Every name is then looked for. A company that is on another vendor must get no board.
"""

import argparse
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

from jobmonitor.config.editing import ConfigFile
from jobmonitor.config.vendors import BUILT_IN, Board
from jobmonitor.discovery import searches
from jobmonitor.discovery.additions import Addition
from jobmonitor.discovery.lists.rows import CompanyRow, read_list
from jobmonitor.services import adding
from jobmonitor.testing.server import Server
from tests.kit.named_boards import PATHS, Vendors


def boards_by_company(paths: list[Path]) -> dict[str, set[Board]]:
    companies: dict[str, set[Board]] = {}
    for path in paths:
        for entry in read_list(path.read_bytes(), path).entries:
            boards = companies.setdefault(entry.company or entry.url, set())
            if (board := BUILT_IN.board_of(entry.url)) and board.spider in PATHS:
                boards.add(board)
    return companies


def host(spider: str, board: str) -> str:
    """Lever's EU boards have a host of their own."""
    return spider + board.rpartition("/")[0]


def verdict(addition: Addition, own: set[Board]) -> str:
    where = "on the three" if own else "elsewhere"
    if addition.table is None:
        return f"{where}: {'candidates' if addition.candidates else 'nothing'}"
    is_own = Board(addition.table["spider"], addition.table["board"]) in own
    return f"{where}: {'added' if is_own else 'WRONG BOARD'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="+", type=Path)
    parser.add_argument("--delay", default="0s")
    parser.add_argument("--names", type=int, help="look for only so many, evenly spaced")
    options = parser.parse_args()
    companies = boards_by_company(options.lists)
    names = list(companies)
    names = names[:: max(1, len(names) // (options.names or len(names)))][: options.names]

    with ExitStack() as stack:
        # A server for each vendor, since the pace is kept for each host.
        servers: dict[str, Server] = defaultdict(lambda: stack.enter_context(Server()))
        for name, boards in companies.items():
            for spider, board in boards:
                text = f"{name} is a company."
                Vendors(servers[host(spider, board)]).board(spider, board, text, company=name)
        stack.enter_context(
            patch.object(
                searches,
                "with_origin",
                lambda table, _: table | {"origin": servers[host(**table)].origin},
            )
        )
        # A name such as "Credo.ai" is a website too, which must not be asked.
        stack.enter_context(patch("jobmonitor.discovery.searches.web_address", lambda _: None))
        path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "jobmonitor.toml"
        path.write_text(f'[defaults]\ndelay = "{options.delay}"\n', encoding="utf-8")
        began = time.monotonic()
        (additions,) = adding.find(ConfigFile(path), [CompanyRow("", name) for name in names])
        seconds = time.monotonic() - began

    verdicts = {each.entry.label: verdict(each, companies[each.entry.label]) for each in additions}
    for kind, count in sorted(Counter(verdicts.values()).items()):
        examples = [name for name in names if verdicts[name] == kind][:40]
        is_usual = kind in ("on the three: added", "elsewhere: nothing")
        print(f"{count:5}  {kind}  {'' if is_usual else ', '.join(examples)}")
    most = max(len(server.targets) for server in servers.values())
    print(f"{len(names)} names in {seconds:.0f} s, with at most {most} requests to one host")


if __name__ == "__main__":
    main()
