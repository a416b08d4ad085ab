"""Starts `jobmonitor` and `scrapy` processes without importing everything anew for each.

Imports take most of such a process's time. So on Linux, one server imports them once, and `Popen`
has it fork. The result is our own child, with its own arguments, environment, folder and pipes,
and it ends as any Python does.

Any other command starts in the ordinary way. So does one with a `sitecustomize`, or with a variable
that Python reads as it starts, such as PYTHONPROFILEIMPORTTIME. The processes that a fork starts
are ordinary ones too.
"""

import ctypes
import gc
import inspect
import json
import os
import runpy
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import PathFinder

PROGRAMS = {"jobmonitor", "jobmonitor.watch.worker", "scrapy"}
IMPORTED_ONCE = [
    "jobmonitor.cli.run",
    "jobmonitor.cli.watch",
    "jobmonitor.facts.readers",
    "jobmonitor.runtime.crawls",
    "jobmonitor.spiders.boards.greenhouse",
    "scrapy.cmdline",
    "scrapy.core.downloader.handlers.http11",
    "scrapy.downloadermiddlewares.cookies",
    "scrapy.extensions.remote_control",
    "sqlalchemy.dialects.sqlite",
]
_READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ")
_PR_SET_CHILD_SUBREAPER = 36
_LONGEST_ORDER = 2**20

commands = {}  # By process id, since the system shows the server's command for each fork.


def _start_variables(env):
    return {name: value for name, value in env.items() if name.startswith(_READ_AT_START)}


@contextmanager
def _adopting_orphans():
    prctl = ctypes.CDLL(None).prctl
    prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        prctl(_PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


class ForkServer:
    def __init__(self):
        self._env = dict(os.environ)
        self._turn = threading.Lock()
        self._process = None

    def close(self):
        if self._process:
            self._line.close()
            self._process.communicate()

    def order_for(self, call):
        """What the server needs to know of a start, or None if it is no start for the server."""
        if not isinstance(call["args"], list) or call["preexec_fn"]:
            return None
        python, *words = map(str, call["args"])
        folder = str(call["cwd"] or os.getcwd())
        env = os.environ if call["env"] is None else call["env"]
        env = {name: str(value) for name, value in env.items()}
        variables, ours = _start_variables(env), _start_variables(self._env)
        if words[:1] == ["-P"]:  # As `watch` starts its children: with all of our own path.
            words, path = words[1:], variables.pop("PYTHONPATH", "").split(os.pathsep)
            ours.pop("PYTHONPATH", None)
        else:
            path = [folder]
        is_ours = python == sys.executable and words[:1] == ["-m"] and words[1] in PROGRAMS
        if not is_ours or variables != ours or PathFinder.find_spec("sitecustomize", path):
            return None
        is_leader = call["start_new_session"]
        return {"words": words[1:], "env": env, "folder": folder, "path": path, "leads": is_leader}

    def fork(self, order, streams):
        """The new process's id."""
        with self._turn:
            if not self._process:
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


def start_by_forking(patch, server):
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

    patch.setattr(subprocess.Popen, "_execute_child", fork_or_execute)


def _serve(line):
    """Returns only in a fork, with its order and streams."""
    while True:
        order, streams, *_ = socket.recv_fds(line, _LONGEST_ORDER, 3)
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


def _become(order, streams):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    if order["leads"]:
        os.setsid()
    os.chdir(order["folder"])
    os.environ.clear()
    os.environ.update(order["env"])
    sys.path[:0], sys.argv = order["path"], order["words"]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    gc.disable()
    for name in IMPORTED_ONCE:
        import_module(name)
    import_module("jobmonitor.facts.roles.vocabulary").vocabulary()
    gc.freeze()
    gc.enable()
    with socket.socket(fileno=int(sys.argv[1])) as line:
        ordered = _serve(line)
    _become(*ordered)
