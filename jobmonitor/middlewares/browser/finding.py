"""Where Chromium, Chrome or Edge is installed."""

import os
import shutil
import sys
from pathlib import Path

from jobmonitor.config import Config
from jobmonitor.core.errors import Unreadable

_ON_PATH = (
    "chromium-headless-shell",  # It draws no window, and so takes a fraction of the CPU.
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    *("microsoft-edge", "microsoft-edge-stable", "msedge"),
)
_ON_WINDOWS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_WINDOWS_FOLDERS = ("LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)")
_ON_MACOS = ("Google Chrome", "Chromium", "Microsoft Edge")
_MACOS_FOLDERS = ("/Applications", "~/Applications")


def find_chromium(config: Config) -> str:
    """Raises Unreadable."""
    if named := config.top.chromium:
        folder = config.path.parent if config.path else Path.cwd()
        path = folder / Path(named).expanduser()
        if path.suffix == ".app":
            path = _program_in(path)
        if found := shutil.which(str(path)) or shutil.which(named):
            return found
        raise Unreadable("browser_failed", f'`chromium` is "{named}", which is not a program')
    if found := installed():
        return found
    why = "no Chromium, Chrome or Edge was found: install one, or set `chromium`"
    raise Unreadable("browser_failed", why)


def installed(system: str = sys.platform) -> str | None:
    places = [*_ON_PATH, *map(str, _usual_places(system))]
    return next(filter(None, map(shutil.which, places)), None)


def _usual_places(system: str) -> list[Path]:
    """The installers of Windows and macOS put nothing on PATH."""
    if system == "win32":
        roots = [os.environ[name] for name in _WINDOWS_FOLDERS if os.environ.get(name)]
        return [Path(root, program) for program in _ON_WINDOWS for root in roots]
    if system == "darwin":
        roots = [os.path.expanduser(folder) for folder in _MACOS_FOLDERS]
        return [_program_in(Path(root, f"{name}.app")) for name in _ON_MACOS for root in roots]
    return []


def _program_in(bundle: Path) -> Path:
    return bundle / "Contents" / "MacOS" / bundle.stem
