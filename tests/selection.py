"""Which tests run, in what order, and the one line that says which did not.

- A test is left out if it is for another system, or reads recordings and none are named.
- A test skips if a program or an extra is not installed. JOBMONITOR_NO_SKIPS makes that a failure.
- Repeats run only with `--all`. A repeat tests the same behaviour again, on another database or
  browser, or on more input. It is marked `repeat`. So is each PostgreSQL case of `any_project`,
  unless it is in `ALWAYS_ON_POSTGRESQL`.
- `--quick` leaves out the slow tests. A test is slow if it is marked `slow`, is in one of
  `SLOW_FILES`, uses PostgreSQL, Chromium or Scrapyd, reads recordings, or starts another Python.
  The last is found out when it tries to.
"""

import os
import subprocess
import sys
import threading
from collections import Counter

import pytest

from tests.kit.system import WINDOWS
from tests.shared import NAMED_FOLDER, SHARED

# Where the two databases differ: locks, clocks, search, counting and migrations.
ALWAYS_ON_POSTGRESQL = (
    "tests/cli/test_search.py",
    "tests/crawl/test_crashes.py",
    "tests/crawl/test_main_path.py",
    "tests/delivery/test_crashes.py",
    "tests/fleet/",
    "tests/services/test_stats.py",
    "tests/store/test_grouping.py",
    "tests/store/test_leases.py",
    "tests/store/test_opening.py",
    "tests/store/test_released.py::test_it_is_whole",
    "tests/store/test_released.py::test_its_layout_becomes",
)
SLOW_FIXTURES = {"postgres", "chromium", "start_node"}
# By folder, those that take many cases through whole crawls or pages. Each folder keeps others.
SLOW_FILES = {
    "crawl": "failed_looks filters held_back identity manners one_job_or_two postings redesigns"
    " relinking silences thin understanding",
    "delivery": "chat copies",
    "discovery": "add_names layouts lists",
    "generic": "json own_pages",
    "health": "content offline roster",
    "market": "sweeping",
    "spiders": "accounts every_vendor facets oracle shifting vendors workday",
    "store": "released",
    "web": "counts edit_boards edit_rules inbox pages search truth",
}
SLOW = "slow, and --quick was given"

deselected = Counter()  # By reason.


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")
    parser.addoption("--all", action="store_true", help="run the repeats too")


def pytest_configure(config):
    if NAMED_FOLDER and not (SHARED / "recorded").is_dir():
        raise pytest.UsageError(
            f"JOBMONITOR_RECORDINGS names {SHARED}, which has no folder `recorded`. "
            "Correct it, or unset it to run the other tests."
        )


@pytest.fixture(autouse=True)
def _skip_when_a_quick_run_would_start_python(pytestconfig, monkeypatch):
    start = subprocess.Popen.__init__

    def start_unless_python(process, args, *more, **options):
        if sys.executable in args and threading.current_thread() is threading.main_thread():
            pytest.skip(SLOW)
        start(process, args, *more, **options)

    if pytestconfig.option.quick:
        monkeypatch.setattr(subprocess.Popen, "__init__", start_unless_python)


def pytest_itemcollected(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    on_postgresql = parameters.get("any_project") == "postgresql"
    has_slow_fixture = on_postgresql or SLOW_FIXTURES & set(item.fixturenames)
    if has_slow_fixture or item.get_closest_marker("recordings"):
        item.add_marker("slow")
    if on_postgresql and not item.nodeid.startswith(ALWAYS_ON_POSTGRESQL):
        item.add_marker("repeat")


def _is_in_a_slow_file(item):
    names = SLOW_FILES.get(item.path.parent.name, "").split()
    return item.path.stem.removeprefix("test_") in names


def _reason_to_leave_out(item):
    if item.get_closest_marker("posix" if WINDOWS else "windows"):
        return "for another system"
    if item.get_closest_marker("recordings") and not NAMED_FOLDER:
        return "JOBMONITOR_RECORDINGS names no recordings of real boards"
    if item.get_closest_marker("repeat") and not item.config.option.all:
        return "repeats, which --all adds"
    if item.config.option.quick and (item.get_closest_marker("slow") or _is_in_a_slow_file(item)):
        return SLOW
    return None


@pytest.hookimpl(trylast=True)  # After -k and -m, so that only tests that were asked for count.
def pytest_collection_modifyitems(config, items):
    reasons = {item: _reason_to_leave_out(item) for item in items}
    deselected.update(filter(None, reasons.values()))
    config.hook.pytest_deselected(items=[item for item in items if reasons[item]])
    items[:] = [item for item in items if not reasons[item]]
    if hasattr(config, "workeroutput"):  # This is one of xdist's workers.
        config.workeroutput["deselected"] = dict(deselected)
        # Slow files go first, or one worker would end on them while the others stand idle.
        slow_files = {item.path for item in items if item.get_closest_marker("slow")}
        items.sort(key=lambda item: item.path not in slow_files)


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    """Under xdist only the workers collect, and each finds the same tests."""
    if counts := getattr(node, "workeroutput", {}).get("deselected"):
        deselected.clear()
        deselected.update(counts)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """In CI everything is installed, so a skip is a fault."""
    report = yield
    if report.skipped and os.environ.get("JOBMONITOR_NO_SKIPS") and not item.config.option.quick:
        report.outcome = "failed"
    return report


def pytest_terminal_summary(terminalreporter):
    left_out = deselected.copy()
    for report in terminalreporter.stats.get("skipped", ()):
        _file, _line, reason = report.longrepr
        left_out[reason.removeprefix("Skipped: ")] += 1
    if left_out:
        counts = [f"{count} ({reason})" for reason, count in left_out.most_common()]
        terminalreporter.write_line(f"Left out: {', '.join(counts)}.")
