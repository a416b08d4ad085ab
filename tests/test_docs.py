"""The manual keeps up with the product."""

import re
import tomllib
from pathlib import Path

import pytest

from jobmonitor.cli import COMMANDS
from jobmonitor.config import Source
from jobmonitor.config.model import TopLevel
from jobmonitor.config.sources import Policy
from jobmonitor.config.validation import build_config
from jobmonitor.core.completeness.reasons import CATALOGUE

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_every_reason_is_listed_with_its_advice():
    listed = re.findall(r"^\| `(\w+)` \| (.*)\. \| (.*) \|$", page("reasons.md"), re.MULTILINE)
    assert listed == [(code, entry.what, entry.advice) for code, entry in CATALOGUE.items()]


def explained(name, heading):
    """The names that have a row, with words beside them, in the table under a page's heading."""
    section = page(name).partition(f"# {heading}\n")[2].partition("\n#")[0]
    names = set()
    for first, *_, meaning in map(cells, re.findall(r"^\| `.*", section, re.MULTILINE)):
        if meaning:
            names.update(re.match(r"\[?([\w-]+)", code)[1] for code in re.findall("`(.*?)`", first))
    return names


def cells(row):
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", row)[1:-1]]


def test_every_key_has_a_row_in_its_own_table():
    tables = {"defaults", "sources", "channels", "alerts", "scrapyd", "market"}
    assert explained("config.md", "Top level") == TopLevel.model_fields.keys() | tables
    defaults = explained("config.md", "`[defaults]`")
    assert defaults == Policy.model_fields.keys()
    own = explained("config.md", "`[sources.NAME]`")
    assert own == Source.model_fields.keys() - defaults - {"name"}


def test_every_command_has_a_row():
    commands = {name for rows in COMMANDS.values() for name, _, _ in rows}
    assert explained("commands.md", "Commands, JSON and Python") == commands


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
