"""`scrapy crawl`, with plain errors and exit codes that mean something."""

import argparse
import gc
import sys

from scrapy.commands import crawl

from jobmonitor.core.errors import Exit, UserError
from jobmonitor.system.process import collect_garbage_seldom


class Command(crawl.Command):
    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        collect_garbage_seldom()
        try:
            self._run(args, opts)
        except UserError as error:
            print(f"Error: {error}", file=sys.stderr)
            self.exitcode = Exit.BAD_INPUT

    def _run(self, args: list[str], opts: argparse.Namespace) -> None:
        # Not sooner: Scrapy imports this module for each of its commands.
        from jobmonitor.runtime.arguments import open_session
        from jobmonitor.runtime.redaction import redacted_logs
        from jobmonitor.spiders.loader import Loader

        assert self.settings is not None
        if len(args) != 1:
            super().run(args, opts)  # Says how it is used.
        Loader.from_settings(self.settings).board_spider(args[0])
        opts.spargs = open_session(args[0], opts.spargs, self.settings)
        session, sources = opts.spargs["session"], opts.spargs["sources"]
        try:
            with redacted_logs(session.config.secrets):  # Also if the crawl fails to start.
                super().run(args, opts)
                if self.exitcode:
                    gc.collect()  # asyncio logs a failed task only when it is freed.
        finally:
            session.run_store.close()
        if session.error:
            raise session.error
        degraded = any(run["outcome"] == "degraded" for run in session.reports)
        if not self.exitcode and (degraded or len(session.reports) < len(sources)):
            self.exitcode = Exit.DEGRADED
