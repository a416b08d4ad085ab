"""What tests must do differently on Windows."""

import signal
import subprocess
import sys

WINDOWS = sys.platform == "win32"
KILLED = 9 if WINDOWS else -9  # The exit code after `os.kill(pid, 9)`.
# For Popen: a console of its own, so that a Ctrl-C there does not reach the tests.
OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)

_PRESS = """
import ctypes, signal, sys
kernel = ctypes.windll.kernel32
for number in (signal.SIGINT, signal.SIGBREAK):
    signal.signal(number, lambda *_: None)
kernel.FreeConsole()
pid, event = map(int, sys.argv[1:])
sys.exit(not (kernel.AttachConsole(pid) and kernel.GenerateConsoleCtrlEvent(event, 0)))
"""


def ask_to_stop(process, number=signal.SIGINT):
    """Send SIGINT or SIGTERM. On Windows, press Ctrl-C or Ctrl-Break in the process's console."""
    if not WINDOWS:
        process.send_signal(number)
        return
    event = signal.CTRL_C_EVENT if number == signal.SIGINT else signal.CTRL_BREAK_EVENT
    command = [sys.executable, "-S", "-c", _PRESS, str(process.pid), str(int(event))]
    subprocess.run(command, input=b"", capture_output=True, check=True)
