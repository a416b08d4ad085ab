"""Sets a clone up in .venv, on any system, and then runs a task.

python tasks.py start            Watches your boards, and opens the dashboard.
python tasks.py demo             A bundled board's openings, outages and closings.
python tasks.py test [ARGUMENTS] The tests. Arguments go to pytest.
python tasks.py test --quick     Without the slow tests, such as those of PostgreSQL and Chromium.
python tasks.py test --all       With the repeats on a second database, browser or input.
python tasks.py install          Only the set-up, with the extras and the tools.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / os.environ.get("VENV", ".venv")
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def run(*command):
    with subprocess.Popen([str(word) for word in command], cwd=ROOT) as process:
        try:
            process.wait()
        except KeyboardInterrupt:  # It got the Ctrl-C too, and is given the time to stop.
            process.wait()
    if process.returncode:
        sys.exit(process.returncode)


def set_up(requirements, stamp, *pip_options):
    """`stamp` is a file in the environment, whose time says when this was last done."""
    stamp = VENV / stamp
    changed = max((ROOT / name).stat().st_mtime for name in ("pyproject.toml", requirements))
    if PYTHON.exists() and stamp.exists() and stamp.stat().st_mtime >= changed:
        return
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"jobmonitor needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    print(f"Installing into {VENV}. The first time takes a minute or two.", flush=True)
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        run(sys.executable, "-m", "venv", VENV)
    options = ("-q", "--disable-pip-version-check", *pip_options)
    run(PYTHON, "-m", "pip", "install", *options, "-r", requirements, "-e", ".")
    # pip never compiles an editable package.
    run(PYTHON, "-m", "compileall", "-q", "-j0", "jobmonitor")
    stamp.touch()


def main(task=None, *arguments):
    if task in ("start", "demo"):
        set_up("requirements.txt", ".ready-for-demo")
        run(PYTHON, "-m", "jobmonitor", task, *arguments)
    elif task == "test":
        # The tests import a small part of what is installed, and that is compiled as they go.
        set_up("requirements-dev.txt", ".ready", "--no-compile")
        # Many tests start a process, and each would compile everything anew.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        # Slow tests spend a part of their time waiting for a browser or a process.
        spare_workers = 0 if "--quick" in arguments else 1
        workers = min((os.cpu_count() or 1) + spare_workers, 6)
        in_parallel = (f"--numprocesses={workers}", "--dist=loadfile", "--no-loadscope-reorder")
        run(PYTHON, "-m", "pytest", "-q", *in_parallel, *arguments)
    elif task == "install":
        set_up("requirements-dev.txt", ".ready")
    else:
        print(__doc__)
        sys.exit(0 if task in ("-h", "--help") else 2)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
