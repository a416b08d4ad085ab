"""What keeps a user's program running: systemd, launchd or Task Scheduler."""

import getpass
import os
import plistlib
import shutil
import subprocess
import sys
import sysconfig
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import psutil

import jobmonitor
from jobmonitor.core.errors import UserError

# Seconds.
RESTART_AFTER = 30
_LONGEST_CALL = 60
_LONGEST_STOP = 25


class Manager(ABC):
    name: str
    file: Path  # The service's definition.
    errors: Path | None = None  # Has what it prints before it can open its log.
    advice = ""  # What to know after installing.
    encoding = "utf-8"

    @abstractmethod
    def definition(self, command: Sequence[str]) -> str: ...

    @abstractmethod
    def start(self) -> None:
        """Take up the file, in place of any earlier one."""

    @abstractmethod
    def remove(self) -> None:
        """Stop the service, and delete the file."""

    @abstractmethod
    def is_running(self) -> bool: ...

    def program(self) -> list[str]:
        """The command that runs jobmonitor. With -P, the working folder is not imported from."""
        return [sys.executable, "-P", "-m", "jobmonitor"]

    def out_of_reach(self, paths: Iterable[Path]) -> Path | None:
        """The first of `paths` that the system would keep the service from."""
        return None


def manager_of(platform: str, folder: Path) -> Manager:
    """`folder` is the service's own."""
    if platform == "win32":
        return TaskScheduler(folder)
    return Launchd(folder) if platform == "darwin" else Systemd()


class Systemd(Manager):
    name = "systemd"
    advice = "It stops when you log out, unless you run `loginctl enable-linger` once."
    _UNIT = "jobmonitor.service"

    def __init__(self) -> None:
        settings = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
        self.file = Path(settings, "systemd", "user", self._UNIT)

    def definition(self, command: Sequence[str]) -> str:
        if set(command[0]) & set("\"'\\$"):  # systemd allows these only in arguments.
            command = ["/bin/sh", "-c", 'exec "$0" "$@"', *command]
        return (
            "# Written by `jobmonitor service install`.\n"
            "[Unit]\n"
            "Description=jobmonitor\n\n"
            "[Service]\n"
            f"ExecStart={' '.join(map(self._quoted, command))}\n"
            "KillMode=mixed\n"
            "Restart=always\n"
            f"RestartSec={RESTART_AFTER}\n\n"
            "[Install]\n"
            "WantedBy=default.target\n"
        )

    @staticmethod
    def _quoted(word: str) -> str:
        escapes = {"\\": "\\\\", '"': '\\"', "%": "%%", "$": "$$"}
        return f'"{word.translate(str.maketrans(escapes))}"'

    def start(self) -> None:
        _call("systemctl", "--user", "daemon-reload")
        _call("systemctl", "--user", "enable", self._UNIT)
        _call("systemctl", "--user", "restart", self._UNIT)

    def remove(self) -> None:
        _call("systemctl", "--user", "disable", "--now", self._UNIT)
        self.file.unlink()
        _call("systemctl", "--user", "daemon-reload")

    def is_running(self) -> bool:
        return _ask("systemctl", "--user", "is-active", self._UNIT).returncode == 0


class Launchd(Manager):
    name = "launchd"
    _LABEL = "local.jobmonitor"
    # An agent does not inherit Terminal's access to these. The last two hold iCloud Drive and
    # other clouds' files.
    _PROTECTED = (
        *("Desktop", "Documents", "Downloads"),
        *("Library/Mobile Documents", "Library/CloudStorage"),
    )

    def __init__(self, folder: Path) -> None:
        self.file = Path.home() / "Library" / "LaunchAgents" / f"{self._LABEL}.plist"
        self.errors = folder / "errors.log"

    def out_of_reach(self, paths: Iterable[Path]) -> Path | None:
        """A link must be followed from where it lies, so both its ends count."""
        folders = {one for name in self._PROTECTED for one in _spellings(Path.home() / name)}
        for path in paths:
            if any(folders.intersection(each.parents) for each in _spellings(path)):
                return path
        return None

    @property
    def _domain(self) -> str:
        return f"gui/{psutil.Process().uids().real}"

    @property
    def _target(self) -> str:
        return f"{self._domain}/{self._LABEL}"

    def definition(self, command: Sequence[str]) -> str:
        agent = {
            "Label": self._LABEL,
            "ProgramArguments": list(command),
            "RunAtLoad": True,
            "KeepAlive": True,
            "ThrottleInterval": RESTART_AFTER,
            "StandardErrorPath": str(self.errors),
        }
        return plistlib.dumps(agent).decode()

    def start(self) -> None:
        self._unload()
        _call("launchctl", "enable", self._target)
        _call("launchctl", "bootstrap", self._domain, str(self.file))

    def remove(self) -> None:
        self._unload()
        self.file.unlink()

    def is_running(self) -> bool:
        return "state = running" in _ask("launchctl", "print", self._target).stdout

    def _unload(self) -> None:
        """`bootout` returns before the agent is gone, and until then it cannot be loaded again."""
        _ask("launchctl", "bootout", self._target)
        deadline = time.monotonic() + _LONGEST_STOP
        while _ask("launchctl", "print", self._target).returncode == 0:
            if time.monotonic() > deadline:
                raise UserError(f"It did not stop. Try `launchctl bootout {self._target}`.")
            time.sleep(0.2)


def _spellings(path: Path) -> set[Path]:
    """As written and with its links followed, in lower case, since macOS ignores case."""
    return {Path(str(each).lower()) for each in (path.absolute(), path.resolve())}


class TaskScheduler(Manager):
    name = "Task Scheduler"
    encoding = "utf-16"

    def __init__(self, folder: Path) -> None:
        self.file = folder / "task.xml"
        self._task = f"jobmonitor-{getpass.getuser()}"  # All users' tasks share their names.

    def program(self) -> list[str]:
        """pythonw opens no window.

        In an environment made by uv it may lead to the console's Python all the same. There the
        base Python's own is started, and given this environment's packages.
        """
        base = _base_of_uv_environment()
        if base and (base / "pythonw.exe").exists():
            # The package's own folder is for the worker, should this be an editable install.
            packages = [sysconfig.get_path("purelib"), str(Path(jobmonitor.__file__).parents[1])]
            added = "; ".join(f"site.addsitedir({each!r})" for each in dict.fromkeys(packages))
            code = (
                f"import runpy, site; {added}; runpy.run_module('jobmonitor', run_name='__main__')"
            )
            return [str(base / "pythonw.exe"), "-P", "-S", "-c", code]
        python, *rest = super().program()
        windowless = Path(python).with_name("pythonw.exe")
        return [str(windowless) if windowless.exists() else python, *rest]

    def definition(self, command: Sequence[str]) -> str:
        user = "\\".join(filter(None, [os.environ.get("USERDOMAIN"), getpass.getuser()]))
        texts = {
            "RegistrationInfo/Description": "Written by `jobmonitor service install`.",
            "Triggers/LogonTrigger/UserId": user,
            # Task Scheduler restarts no program that exits, so this starts it whenever it is down.
            "Triggers/TimeTrigger/Repetition/Interval": "PT5M",
            "Triggers/TimeTrigger/StartBoundary": "2020-01-01T00:00:00",
            "Principals/Principal/UserId": user,
            "Principals/Principal/LogonType": "InteractiveToken",
            "Principals/Principal/RunLevel": "LeastPrivilege",
            "Settings/MultipleInstancesPolicy": "IgnoreNew",
            "Settings/DisallowStartIfOnBatteries": "false",
            "Settings/StopIfGoingOnBatteries": "false",
            "Settings/StartWhenAvailable": "true",
            "Settings/ExecutionTimeLimit": "PT0S",  # None. The default is three days.
            "Actions/Exec/Command": f'"{command[0]}"',
            "Actions/Exec/Arguments": subprocess.list2cmdline(command[1:]),
        }
        schema = "http://schemas.microsoft.com/windows/2004/02/mit/task"
        task = ElementTree.Element("Task", version="1.2", xmlns=schema)
        for path, text in texts.items():
            element = task
            for tag in path.split("/"):
                found = element.find(tag)
                element = ElementTree.SubElement(element, tag) if found is None else found
            element.text = text
        ElementTree.indent(task)
        return ElementTree.tostring(task, encoding="unicode") + "\n"

    def start(self) -> None:
        self._end()
        _call("schtasks", "/Create", "/TN", self._task, "/XML", str(self.file), "/F")
        _call("schtasks", "/Run", "/TN", self._task)

    def remove(self) -> None:
        self._end()
        if _ask("schtasks", "/Query", "/TN", self._task).returncode == 0:
            _call("schtasks", "/Delete", "/TN", self._task, "/F")
        self.file.unlink()

    def is_running(self) -> bool:
        return bool(self._processes())

    def _end(self) -> None:
        ending = self._processes()
        _ask("schtasks", "/End", "/TN", self._task)
        psutil.wait_procs(ending, _LONGEST_STOP)  # Until then, /Run would be ignored.

    def _processes(self) -> list[psutil.Process]:
        """schtasks gives a task's state only in the user's language, so we look for ourselves."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                words = process.cmdline()
                if "--environment" in words and Path(words[-1]).parent == self.file.parent:
                    found.append(process)
        return found


def _base_of_uv_environment() -> Path | None:
    """The folder of the Python from which uv made this environment. None for any other."""
    try:
        lines = Path(sys.prefix, "pyvenv.cfg").read_text("utf-8", "replace").splitlines()
    except OSError:
        return None
    settings = {key.strip(): value.strip() for key, _, value in (x.partition("=") for x in lines)}
    return Path(settings["home"]) if "uv" in settings and "home" in settings else None


def _ask(program: str, *words: str) -> subprocess.CompletedProcess[str]:
    instead = "To run without it, start `jobmonitor watch` yourself, or `run --due` from cron."
    if not (path := shutil.which(program)):
        raise UserError(f"This machine has no `{program}`. {instead}")
    try:
        return subprocess.run(
            [path, *words],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="oem" if sys.platform == "win32" else "utf-8",
            errors="replace",
            timeout=_LONGEST_CALL,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise UserError(f"`{program}` could not be run: {error}. {instead}") from None


def _call(*words: str) -> None:
    done = _ask(*words)
    if done.returncode:
        said = " ".join(done.stdout.split()).rstrip(".") or f"it exited with {done.returncode}"
        raise UserError(
            f"`{' '.join(words)}` failed: {said}. "
            "Run this as yourself in an ordinary login, and not through sudo or su."
        )
