"""A real Scrapyd on loopback, in an environment that has our dependencies but not jobmonitor."""

import os
import signal
import subprocess
import sysconfig
import venv
from contextlib import suppress
from pathlib import Path

from jobmonitor.fleet.nodes import Node, NodeError
from tests.kit.postgres import free_port
from tests.kit.waiting import until


class BarePython:
    """An installed jobmonitor would shadow the egg."""

    def __init__(self, folder):
        venv.create(folder, symlinks=True)
        self.program = folder / "bin" / "python"
        (self.packages,) = folder.glob("lib/*/site-packages")
        for entry in Path(sysconfig.get_path("purelib")).iterdir():
            if "jobmonitor" not in entry.name:
                (self.packages / entry.name).symlink_to(entry)
        # A node starts many processes. Each starts sooner if it seldom collects garbage.
        (self.packages / "gc.pth").write_text("import gc; gc.set_threshold(300_000, 10, 10)")


def bare_environment(**more):
    ours = ("PYTHONPATH", "SCRAPY", "JOBMONITOR")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | more


class Scrapyd:
    def __init__(self, folder, env, login=None, max_proc=4, stand_ins=None):
        self.folder, self._env = folder, bare_environment(**env)
        self._env.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each job might compile Scrapy again.
        self.python = BarePython(folder / "venv")
        runner = "scrapyd.runner"
        if stand_ins:
            stand_ins.write(self.python.packages / "forked_runner.py", runner)
            runner = "forked_runner"
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.api = Node(self.url, login)
        username, password = login or ("", "")
        (folder / "scrapyd.conf").write_text(
            f"[scrapyd]\nhttp_port = {port}\npoll_interval = 0.05\nmax_proc = {max_proc}\n"
            f"username = {username}\npassword = {password}\njobs_to_keep = 100\n"
            f"runner = {runner}\n"
        )

    def __enter__(self):
        with (self.folder / "scrapyd.log").open("a") as log:
            self.process = subprocess.Popen(
                [self.python.program, "-m", "scrapyd", "--pidfile="],
                cwd=self.folder,
                env=self._env,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        """The daemon and its jobs, as a power cut would."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def await_up(self):
        def answers():
            assert self.process.poll() is None, self.logs()
            with suppress(NodeError):
                return self.api.call("daemonstatus")

        until(answers, self.logs, pause=0.1)

    def await_idle(self):
        def is_idle():
            jobs = self.api.survey()
            return not (jobs.pending or jobs.running)

        until(is_idle, self.logs, pause=0.1)

    def logs(self):
        files = [self.folder / "scrapyd.log", *self.folder.glob("logs/*/*/*.log")]
        lines = [line for file in files for line in file.read_text().splitlines()]
        return "\n".join(line for line in lines if "/listjobs.json" not in line)
