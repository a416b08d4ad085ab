"""Enough of GitHub's runner for the workflow's shell steps, on a local repository."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import yaml

# The `if`s that the workflow has, on each step's outcome and the environment.
CONDITIONS = {
    None: lambda outcomes, _: "failure" not in outcomes.values(),
    "always() && steps.restore.outcome == 'success'": (
        lambda outcomes, _: outcomes.get("restore") == "success"
    ),
    "${{ !cancelled() && (env.CRAWLED == '0' || env.CRAWLED == '4') }}": (
        lambda _, env: env.get("CRAWLED") in ("0", "4")
    ),
}


class Job(NamedTuple):
    failed: list[str]
    log: str
    temp: Path


def git(folder, *words):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@localhost"]
    return subprocess.check_output(["git", "-C", folder, *identity, *words]).decode("latin-1")


def run_job(remote, context):
    """`context` gives the `${{ }}`s. Programs in the `bin` beside `remote` are found first.

    jobmonitor is the one under test, so none is installed.
    """
    temp = Path(tempfile.mkdtemp(dir=remote.parent))
    checkout, added = temp / "checkout", temp / "added"
    git(temp, "clone", "--quiet", "--depth=1", "--no-tags", remote.as_uri(), checkout)
    workflow = yaml.safe_load((checkout / ".github/workflows/jobmonitor.yml").read_bytes())
    added.touch()
    outcomes, log = {}, ""
    with tempfile.TemporaryDirectory() as home:  # Short, for the path of GnuPG's socket.
        env = {"HOME": home, "RUNNER_TEMP": str(temp), "GITHUB_ENV": str(added), **workflow["env"]}
        env["SSL_CERT_FILE"] = os.environ["SSL_CERT_FILE"]
        # By default GnuPG takes most of a second to derive a key, and as long to measure that.
        Path(home, ".gnupg").mkdir(mode=0o700)
        Path(home, ".gnupg", "gpg.conf").write_text("s2k-count 65536\n")
        programs = (remote.parent / "bin", Path(sys.executable).parent, os.environ["PATH"])
        env["PATH"] = os.pathsep.join(map(str, programs))
        for step in workflow["jobs"]["watch"]["steps"]:
            env |= dict(line.split("=", 1) for line in added.read_text().splitlines())
            if "run" not in step or step["name"] == "Install":
                continue
            if not CONDITIONS[step.get("if")](outcomes, env):
                continue
            own = {
                name: re.sub(r"\$\{\{ (\S+) \}\}", lambda found: context.get(found[1], ""), value)
                for name, value in step.get("env", {}).items()
            }
            command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
            done = subprocess.run(
                command, cwd=checkout, env=env | own, capture_output=True, text=True
            )
            log += done.stdout + done.stderr
            outcomes[step.get("id", step["name"])] = "failure" if done.returncode else "success"
        subprocess.run(["gpgconf", "--kill", "gpg-agent"], env=env, check=True)
    return Job([name for name, outcome in outcomes.items() if outcome == "failure"], log, temp)
