"""Lets the reactor's loop start a program on Windows, as Playwright does with its driver.

There, Twisted needs a selector loop, which cannot wait for pipes. scrapy-playwright's answer is a
second loop on a thread, but our relay and tab use the page and Scrapy's engine by turns, so they
need both on one loop. Here only the pipes go to threads.
"""

import asyncio
import queue
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

_CHUNK = 2**16


def allow_programs(loop: Any) -> None:
    """Supply the method that the loop lacks. Only standard input and output may be pipes."""

    async def subprocess_exec(
        protocol_factory: Callable[[], asyncio.SubprocessProtocol], *command: str, **options: Any
    ) -> tuple[asyncio.SubprocessTransport, asyncio.SubprocessProtocol]:
        protocol = protocol_factory()
        return _Program(subprocess.Popen(command, **options), protocol), protocol

    loop.subprocess_exec = subprocess_exec


class _Program(asyncio.SubprocessTransport):
    def __init__(
        self, process: subprocess.Popen[bytes], protocol: asyncio.SubprocessProtocol
    ) -> None:
        super().__init__()
        assert process.stdin
        assert process.stdout
        self._process, self._protocol = process, protocol
        self._loop = asyncio.get_running_loop()
        self._ended = asyncio.Event()
        self._pipes = {0: _Input(process.stdin), 1: _Output()}
        protocol.connection_made(self)
        threading.Thread(target=self._read, args=(process.stdout,), daemon=True).start()

    def get_pid(self) -> int:
        return self._process.pid

    def get_returncode(self) -> int | None:
        return self._process.returncode

    def get_pipe_transport(self, fd: int) -> asyncio.BaseTransport | None:
        return self._pipes.get(fd)

    def close(self) -> None:
        self._pipes[0].close()

    async def _wait(self) -> int:
        """asyncio's `Process.wait` calls this."""
        await self._ended.wait()
        return self._process.returncode

    def _read(self, pipe: Any) -> None:
        with suppress(RuntimeError):  # The loop may have been closed.
            with suppress(OSError), pipe:
                while data := pipe.read1(_CHUNK):
                    self._loop.call_soon_threadsafe(self._protocol.pipe_data_received, 1, data)
            self._process.wait()
            self._loop.call_soon_threadsafe(self._end)

    def _end(self) -> None:
        for fd in self._pipes:
            self._protocol.pipe_connection_lost(fd, None)
        self._protocol.process_exited()
        self._ended.set()


class _Output(asyncio.ReadTransport):
    def close(self) -> None:
        """The thread that reads the pipe closes it at its end."""


class _Input(asyncio.WriteTransport):
    def __init__(self, pipe: IO[bytes]) -> None:
        super().__init__()
        self._unwritten: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._is_closing = False
        threading.Thread(target=self._write, args=(pipe,), daemon=True).start()

    def write(self, data: bytes | bytearray | memoryview) -> None:
        self._unwritten.put(bytes(data))

    def is_closing(self) -> bool:
        return self._is_closing

    def close(self) -> None:
        self._is_closing = True
        self._unwritten.put(None)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # The program may have ended.
            while (data := self._unwritten.get()) is not None:
                pipe.write(data)
                pipe.flush()
