"""The files of a new spider: the spider, its fixtures, its test and Scrapy's config."""

import keyword
import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from string import Template

from jobmonitor.core.errors import UserError

PACKAGE = "spiders"
_FIXTURES = ("board.toml", "page-1.json", "page-2.json", "expected.json")


def write_spider(name: str, project: Path) -> list[Path]:
    """Write all the files, or none. One that is there is never overwritten."""
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name) or keyword.iskeyword(name):
        raise UserError(
            f"{name[:60]!r} cannot name a spider and its Python module. Use up to 40 lower-case "
            "letters, digits and underscores, starting with a letter, such as acme_jobs."
        )
    texts = _texts(name, project)
    taken = [*texts, project / PACKAGE / name, project / f"{PACKAGE}.py"]
    if there := [str(path) for path in taken if _exists(path)]:
        raise UserError(
            f"Nothing was written, because of {', '.join(there)}. "
            "Choose another name, or move what is there."
        )
    shared = {
        project / "scrapy.cfg": _template("scrapy.cfg.tmpl"),
        project / PACKAGE / "__init__.py": "",
    }
    texts = {path: text for path, text in shared.items() if not _exists(path)} | texts
    return write_all({path: text.encode() for path, text in texts.items()})


def _texts(name: str, project: Path) -> dict[Path, str]:
    templates = {
        project / PACKAGE / f"{name}.py": "spider.py.tmpl",
        **{project / "fixtures" / name / file: file for file in _FIXTURES},
        project / "tests" / f"test_{name}.py": "test.py.tmpl",
    }
    # A name such as `offset` must not hide the base that it imports.
    classname = name.title().replace("_", "") + ("BoardSpider" if name == "offset" else "Spider")
    words = {"name": name, "package": PACKAGE, "classname": classname}
    return {path: Template(_template(file)).substitute(words) for path, file in templates.items()}


def _template(file: str) -> str:
    return (files("jobmonitor.testing") / "templates" / file).read_text(encoding="utf-8")


def _exists(path: Path) -> bool:
    with suppress(OSError):
        return bool(path.lstat())
    return False


def write_all(contents: dict[Path, bytes]) -> list[Path]:
    """Write all the files, or none. One that is there is never overwritten."""
    written = []
    try:
        for path, data in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(data)
    except OSError as error:
        for each in written:
            each.unlink()
        raise UserError(
            f"Cannot write {path}: {error.strerror}. No file was left behind. Check the folder."
        ) from None
    return written
