"""Forks for Scrapyd and shell scripts, which start their programs without our `Popen`.

They are given a stand-in: a small script that hands its streams to the tests' process, and waits
while a fork does its work. The fork joins its process group, so kill the group to end both.
"""

import json
import os
import socket
import socketserver
import tempfile
import threading
from contextlib import suppress

from tests.kit.forking import LONGEST_ORDER

_STAND_IN = """\
#!/usr/bin/env python
import importlib.util, json, os, socket, sys

order = {
    "words": [%(module)r, *sys.argv[1:]],
    "env": dict(os.environ),
    "folder": os.getcwd(),
    "path": sys.path,
    "group": os.getpgrp(),
    "is_bare": importlib.util.find_spec("jobmonitor") is None,
}
with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as line:
    line.connect(%(address)r)
    socket.send_fds(line, [json.dumps(order).encode()], [0, 1, 2])
    sys.exit(int(line.recv(10)))
"""


class _Listener(socketserver.ThreadingTCPServer):
    address_family = getattr(socket, "AF_UNIX", None)  # Windows has none, and needs none.
    socket_type = socket.SOCK_SEQPACKET
    daemon_threads = True


class StandIns:
    def __init__(self, fork_server):
        self._fork_server = fork_server
        self._folder = tempfile.TemporaryDirectory()
        self._listener = _Listener(os.path.join(self._folder.name, "socket"), self._relay)
        threading.Thread(target=self._listener.serve_forever, daemon=True).start()

    def close(self):
        self._listener.shutdown()
        self._listener.server_close()
        self._folder.cleanup()

    def write(self, file, module):
        """Running `file` then does what `python -m module` would."""
        file.write_text(_STAND_IN % {"module": module, "address": self._listener.server_address})
        file.chmod(0o755)

    def _relay(self, line, *_):
        """Do a stand-in's work in a fork, and tell it the exit code."""
        order, streams, *_ = socket.recv_fds(line, LONGEST_ORDER, 3)
        pid = self._fork_server.fork(json.loads(order), streams)
        for stream in streams:
            os.close(stream)
        code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        with suppress(BrokenPipeError):  # Both were killed.
            line.send(b"%d" % code)
