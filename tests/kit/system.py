"""What tests must do differently on Windows."""

import signal
import subprocess
import sys

WINDOWS = sys.platform == "win32"
KILLED = 9 if WINDOWS else -9  # The exit code after `os.kill(pid, 9)`.
# For Popen: a console of its own, so that a Ctrl-C there does not reach the tests.
OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)

_PRESS_CTRL_C = """
import ctypes, signal, sys
signal.signal(signal.SIGINT, lambda *_: None)
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
sys.exit(not (kernel.AttachConsole(int(sys.argv[1])) and kernel.GenerateConsoleCtrlEvent(0, 0)))
"""


def ask_to_stop(process, number=signal.SIGINT):
    """Send the signal. Windows has none to send, so there, press Ctrl-C in the console."""
    if WINDOWS:
        command = [sys.executable, "-S", "-c", _PRESS_CTRL_C, str(process.pid)]
        subprocess.run(command, input=b"", capture_output=True, check=True)
    else:
        process.send_signal(number)
