"""What keeps a user's program running: systemd, launchd or Task Scheduler."""

import getpass
import os
import plistlib
import shutil
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import psutil

from jobmonitor.core.errors import UserError

# Seconds.
RESTART_AFTER = 30
_LONGEST_CALL = 60
_LONGEST_STOP = 25


class Manager(ABC):
    name: str
    file: Path  # The service's definition.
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

    def python(self) -> str:
        return sys.executable


def manager_of(platform: str, folder: Path) -> Manager:
    """`folder` is the service's own."""
    if platform == "win32":
        return TaskScheduler(folder)
    return Launchd() if platform == "darwin" else Systemd()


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
    advice = "macOS may keep it out of Desktop, Documents and Downloads: keep the config elsewhere."
    _LABEL = "local.jobmonitor"

    def __init__(self) -> None:
        self.file = Path.home() / "Library" / "LaunchAgents" / f"{self._LABEL}.plist"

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


class TaskScheduler(Manager):
    name = "Task Scheduler"
    encoding = "utf-16"

    def __init__(self, folder: Path) -> None:
        self.file = folder / "task.xml"
        self._task = f"jobmonitor-{getpass.getuser()}"  # All users' tasks share their names.

    def python(self) -> str:
        """pythonw opens no window."""
        windowless = Path(sys.executable).with_name("pythonw.exe")
        return str(windowless) if windowless.exists() else sys.executable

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
