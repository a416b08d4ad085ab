"""The manual keeps up with the product."""

import re
import tomllib
from pathlib import Path

import pytest

from jobmonitor.cli import COMMANDS
from jobmonitor.config import Source
from jobmonitor.config.model import TopLevel
from jobmonitor.config.validation import build_config
from jobmonitor.core.completeness.reasons import CATALOGUE

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_every_reason_is_listed_with_its_advice():
    listed = re.findall(r"^\| `(\w+)` \| (.*)\. \| (.*) \|$", page("reasons.md"), re.MULTILINE)
    assert listed == [(code, entry.what, entry.advice) for code, entry in CATALOGUE.items()]


def test_every_key_and_command_is_listed():
    keys = {*TopLevel.model_fields, *Source.model_fields} - {"name"}
    assert keys <= set(re.findall(r"`\[?(\w+)", page("config.md")))
    commands = {name for rows in COMMANDS.values() for name, _, _ in rows}
    assert commands <= set(re.findall(r"`([\w-]+)", page("commands.md")))


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", ROOT / "docs/config.md"], ids=lambda p: p.name
)
def test_the_example_configs_are_valid(path):
    (example,) = re.findall(r"```toml\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL)
    assert build_config(tomllib.loads(example), None, {"SMTP_PASSWORD": "x"}).channels


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", path.read_text("utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
