"""The API leaves the program that uses it as it was."""

import json
import subprocess
import sys
from pathlib import Path

from tests.kit.board import Board
from tests.kit.project import job

OWN_SPIDER = """
from jobmonitor.spiders.boards import greenhouse

class Own(greenhouse.GreenhouseSpider):
    name = "own"
"""


def test_a_host_program_is_unchanged_after_open_run_and_send(project, server, hook, mail):
    (project.folder / "own_spiders.py").write_text(OWN_SPIDER)
    chat = {"type": "apprise", "url": f"json://127.0.0.1:{hook.port}/chat"}
    project.configure(channels={"hook": hook.channel, "chat": chat, "mail": mail.channel})
    project.observe("other", {"1": job("1")})
    project.observe("other", {"1": job("1"), "2": job("2")})
    board = Board(server)
    project.configure(
        spider_modules=["own_spiders"],
        sources={"ours": board.greenhouse(), "theirs": board.greenhouse(spider="own")},
    )
    program = [sys.executable, Path(__file__).with_name("host_program.py"), project.path]
    done = subprocess.run(program, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    report = json.loads(done.stdout)
    assert (report["outcomes"], report["sent"]) == (["complete", "complete"], 3)
    assert not report["changed"], json.dumps(report["changed"], indent=2)
