"""What is imported, and when."""

import ast
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import jobmonitor
import jobmonitor.core
from tests.kit.board import Board


def imported(project, *words):
    log = project.spawn(*words, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_help_imports_neither_scrapy_nor_sqlalchemy(project):
    modules = imported(project, "--help")
    assert "click" in modules
    assert not modules & {"scrapy", "twisted", "sqlalchemy", "pydantic"}


def test_a_run_imports_nothing_heavy_that_it_does_not_use(project, server, hook):
    project.configure(sources={"acme": Board(server).greenhouse()}, channels={"hook": hook.channel})
    unused = {"alembic", "apprise", "flask", "jinja2", "playwright", "rich"}
    unused |= {"jobmonitor.discovery.lists.rows"}
    assert not imported(project, "run") & {*unused, "sqlalchemy.dialects.postgresql.base"}


def test_core_uses_the_standard_library_alone():
    for path in Path(jobmonitor.core.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                name = getattr(node, "module", None) or node.names[0].name
                assert name.partition(".")[0] in {*sys.stdlib_module_names, "jobmonitor"}, path


def test_importing_the_package_loads_no_library():
    program = "import sys, jobmonitor; jobmonitor.UserError; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "jobmonitor" in modules
    assert not {"scrapy", "twisted", "sqlalchemy", "pydantic", "click"} & set(modules)


def test_commands_and_pages_never_take_the_store_from_the_workspace():
    """import-linter sees only imports."""
    package = Path(jobmonitor.__file__).parent
    for folder in ("cli", "web"):
        for path in [*(package / folder).rglob("*.py"), *(package / folder).rglob("*.html")]:
            assert not re.search(r"\._?store\b", path.read_text(encoding="utf-8")), path


def test_the_dashboard_and_the_watcher_import_no_scrapy_until_they_crawl():
    code = "import sys, jobmonitor.web.app, jobmonitor.cli.watch; print('scrapy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_no_class_name_means_two_things():
    names = Counter(
        node.name
        for path in Path(jobmonitor.__file__).parent.rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []
