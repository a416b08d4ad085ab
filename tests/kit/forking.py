"""Starts `jobmonitor` and `scrapy` processes without importing everything anew for each.

Imports take most of such a process's time. So on Linux, one server imports them once, and `Popen`
has it fork. The result is our own child, with its own arguments, environment, folder and pipes.

- A process with its own copy of jobmonitor, or a `sitecustomize`, keeps only the libraries.
- One of `PARENTS` starts its own children in the same way.
- Any other command starts in the ordinary way. So does one with a variable that Python reads as it
  starts, such as PYTHONPROFILEIMPORTTIME, and whatever any other fork starts.
"""

import ctypes
import gc
import inspect
import json
import os
import re
import runpy
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
PROGRAMS = {
    "jobmonitor",
    "jobmonitor.testing.trials",
    "jobmonitor.watch.worker",
    "pytest",
    "scrapy",
    "scripts.public_boards",
}
# Not `watch`: its tests start their workers as users do.
PARENTS = {"demo", "pytest", "scripts.public_boards", "start"}
IMPORTED_ONCE = [
    "jobmonitor.cli.run",
    "jobmonitor.cli.watch",
    "jobmonitor.facts.readers",
    "jobmonitor.runtime.crawls",
    "jobmonitor.spiders.boards.greenhouse",
    "jobmonitor.web.server",
    "psycopg",
    "scrapy.cmdline",
    "scrapy.core.downloader.handlers.http11",
    "scrapy.downloadermiddlewares.cookies",
    "scrapy.extensions.remote_control",
    "scrapyd.runner",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
]
_READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ")
_PR_SET_CHILD_SUBREAPER = 36
LONGEST_ORDER = 2**20

commands = {}  # By process id, since the system shows the server's command for each fork.


def _start_variables(env):
    names = (name for name in env if name.startswith(_READ_AT_START) and name != "PYTHONPATH")
    return {name: env[name] for name in names}


@contextmanager
def _adopting_orphans():
    prctl = ctypes.CDLL(None).prctl
    prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        prctl(_PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


class ForkServer:
    def __init__(self, line=None):
        """`line` leads to a server that is running. Without one, it is started when needed."""
        self._line = line
        self._env = dict(os.environ)
        self._turn = threading.Lock()
        self._process = None

    def close(self):
        if self._process:
            self._line.close()
            self._process.communicate()

    def order_for(self, call):
        """What the server needs to know of a start, or None if it is no start for the server."""
        if not isinstance(call["args"], list | tuple) or call["preexec_fn"]:
            return None
        python, *words = map(str, call["args"])
        folder = str(call["cwd"] or os.getcwd())
        env = os.environ if call["env"] is None else call["env"]
        env = {name: str(value) for name, value in env.items()}
        path = [entry for entry in env.get("PYTHONPATH", "").split(os.pathsep) if entry]
        if words[:1] == ["-P"]:
            words = words[1:]
        else:
            path.insert(0, folder)
        is_ours = python == sys.executable and words[:1] == ["-m"] and words[1] in PROGRAMS
        if not is_ours or _start_variables(env) != _start_variables(self._env):
            return None
        is_leader = call["start_new_session"]
        return {"words": words[1:], "env": env, "folder": folder, "path": path, "leads": is_leader}

    def fork(self, order, streams):
        """The new process's id."""
        with self._turn:
            if not self._line:
                self._start()
            with _adopting_orphans():
                socket.send_fds(self._line, [json.dumps(order).encode()], streams)
                reply = self._line.recv(100)
        assert reply, self._process.communicate()[1].decode()
        return int(reply)

    def _start(self):
        self._line, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", __file__, str(theirs.fileno())],
                env=self._env,
                pass_fds=[theirs.fileno()],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )


def start_by_forking(server, patch=setattr):
    """Make `Popen` use the server where it can."""
    execute = subprocess.Popen._execute_child

    def fork_or_execute(process, *arguments):
        call = inspect.signature(execute).bind(process, *arguments).arguments
        if not (order := server.order_for(call)):
            return execute(process, *arguments)
        ends = [call["p2cread"], call["c2pwrite"], call["errwrite"]]
        inherited_or_piped = [number if end == -1 else end for number, end in enumerate(ends)]
        process.pid, process._child_created = server.fork(order, inherited_or_piped), True
        commands[process.pid] = call["args"]
        pipes = ("p2cread", "p2cwrite", "c2pread", "c2pwrite", "errread", "errwrite")
        return process._close_pipe_fds(*(call[name] for name in pipes))

    patch(subprocess.Popen, "_execute_child", fork_or_execute)


def _serve(line):
    """Returns only in a fork, with its order and streams."""
    while True:
        order, streams, *_ = socket.recv_fds(line, LONGEST_ORDER, 3)
        if not order:
            sys.exit()
        from_parent, to_server = os.pipe()
        # The fork's parent ends at once, so that the tests' process adopts it.
        if not (parent := os.fork()):
            if pid := os.fork():
                os.write(to_server, b"%d" % pid)
                os._exit(0)
            os.close(from_parent), os.close(to_server)
            return json.loads(order), streams
        os.waitpid(parent, 0)
        line.send(os.read(from_parent, 100))
        for number in (*streams, from_parent, to_server):
            os.close(number)


def _forget_our_modules():
    for name in [name for name in sys.modules if name.partition(".")[0] == "jobmonitor"]:
        del sys.modules[name]


def _take_path(order):
    """Make imports find what they would in a new process."""
    if order.get("is_bare"):  # Its Python has no jobmonitor installed.
        sys.meta_path[:] = [each for each in sys.meta_path if "jobmonitor" not in each.__module__]
        sys.path.clear()
    sys.path[:0] = order["path"]
    found = PathFinder.find_spec("jobmonitor", order["path"])
    is_a_copy = found and found.origin and Path(found.origin).parents[1] != CHECKOUT
    customizer = PathFinder.find_spec("sitecustomize", order["path"])
    if order.get("is_bare") or is_a_copy or customizer:
        _forget_our_modules()
    if customizer:
        runpy.run_path(customizer.origin)


def _split_off_a_server(streams):
    """A process can adopt only its descendants, so it needs a server among its own children."""
    line, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    if os.fork():
        theirs.close()
        return line
    line.close()
    for stream in streams:
        os.close(stream)
    _become(*_serve(theirs))
    sys.exit()


def _become(order, streams):
    line = _split_off_a_server(streams) if PARENTS.intersection(order["words"][:2]) else None
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    if order.get("leads"):
        os.setsid()
    if "group" in order:
        os.setpgid(0, order["group"])
    os.chdir(order["folder"])
    os.environ.clear()
    os.environ.update(order["env"])
    _take_path(order)
    if line:
        start_by_forking(ForkServer(line))
    sys.argv = order["words"]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    gc.disable()
    re._MAXCACHE = 10_000  # A fork that imports jobmonitor anew then compiles no pattern again.
    for name in IMPORTED_ONCE:
        with suppress(ImportError):  # Some are extras.
            import_module(name)
    import_module("jobmonitor.facts.roles.vocabulary").vocabulary()
    gc.freeze()
    gc.enable()
    with socket.socket(fileno=int(sys.argv[1])) as line:
        ordered = _serve(line)
    _become(*ordered)
