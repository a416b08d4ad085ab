"""Try vendors' spiders on the real boards that they declare. `.github/workflows/boards.yml` does.

python scripts/public_boards.py                 # the spiders that have one, as JSON
python scripts/public_boards.py lever FOLDER    # check that board, and record it in FOLDER
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from jobmonitor.config.editing import as_toml
from jobmonitor.config.vendors import BUILT_IN

# Three pages show that paging works, and spare a board that has thousands of postings.
LIMITS = {"max_pages": 3, "max_details": 3}


def public_boards() -> dict[str, str]:
    """Less the vendors that may be read only with their consent, which we do not have."""
    return {
        vendor.name: vendor.public_board
        for vendor in BUILT_IN
        if vendor.public_board and not vendor.needs_permission
    }


def problems_of(spider: str, folder: Path, origin: str | None) -> list[str]:
    table = {"spider": spider, "url": public_boards()[spider], **LIMITS}
    with tempfile.TemporaryDirectory() as temporary:
        config = Path(temporary, "jobmonitor.toml")
        text = as_toml(spider, table | ({"origin": origin} if origin else {}))
        config.write_text(text, encoding="utf-8")
        words = ["--config", str(config), "check", spider, "--json", "--record", str(folder)]
        done = subprocess.run([sys.executable, "-m", "jobmonitor", *words], stdout=subprocess.PIPE)
    if not done.stdout:
        return [f"`check` ended with exit code {done.returncode}."]
    (run,) = json.loads(done.stdout)
    print(f"{table['url']}: {run['outcome']}, {run['listed']} listed")
    problems = [reason["message"] for reason in run["reasons"] if reason["code"] != "window"]
    if failed := run["changes"]["fetch_failed"]:
        problems.append(f"{failed} postings could not be read.")
    if not problems and not run["listed"]:
        problems.append("The board is empty, and so shows nothing. Choose another `public_board`.")
    return problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("spider", nargs="?", choices=public_boards())
    parser.add_argument("folder", nargs="?", type=Path, default=Path("recording"))
    parser.add_argument("--origin", help="send the requests to a mock")
    given = parser.parse_args()
    if given.spider is None:
        print(json.dumps(sorted(public_boards())))
    elif problems := problems_of(given.spider, given.folder, given.origin):
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
