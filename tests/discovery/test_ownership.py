import pytest

from jobmonitor.config.vendors import BUILT_IN
from jobmonitor.discovery.companies import Company, is_name, spellings
from jobmonitor.discovery.ownership import Sign, weigh


def sign(name, board, text="", stated=None, *, site=None, url="https://jobs.lever.co/x/1"):
    posting = {"company": stated, "description": text, "url": url}
    return weigh(Company(name, site), board, [posting] * 2, BUILT_IN).sign


@pytest.mark.parametrize(
    ("name", "board", "text", "stated"),
    [
        ("acme", "acme", "", "Acme, Inc."),
        ("Acme", "acmeio", "", "Acme.io"),
        ("The Acme Co.", "acme", "", "Careers at Acme"),
        ("Müller & Söhne GmbH", "muellersoehne", "", "Muller and Sohne"),
        ("Müller", "mueller", "", "Mueller GmbH"),
        ("Acme (YC W21)", "acme", "", "Acme S.A."),
        ("Acme", "acme", "Life at Acme is good.", "Acme Technologies"),
        ("Acme Technologies", "acme", "Acme Technologies hires fairly.", "Acme"),
        ("Chefrobots", "chefrobots", "You will love Chef Robots.", None),
        ("Base", "base", "About Base\nWe pay a base salary.", None),
        ("Acme", "acme", "Acme's kitchens need cooks.", None),
        ("Acme", "acme", "Acme, founded in 2014, makes anvils.", None),
        ("Acme", "acme", "The Sales Lead is a key hire. You will sell for Acme.", None),
        ("Acme", "acme", "Join the Acme Engineering team. We like Acme.", None),
        ("Acme", "acme", "About Acme:\nAcme Cloud is our product.", None),
        ("zorq", "zorq", "At zorq, we bank.", None),
        ("Wendel's", "wendels", "Cook at Wendel's in Leeds.", None),
        ("Acme Security", "acmesecurity", "We built Acme. Acme makes locks.", None),
        ("Acme Security", "acmesecurity", "", "Acme"),
        ("Acme", "acmehq", "Acme is on a mission.", None),
    ],
)
def test_the_companys_own(name, board, text, stated):
    assert sign(name, board, text, stated) is Sign.NAME


@pytest.mark.parametrize(
    ("name", "board", "text", "stated"),
    [
        ("Acme", "acme", "", None),
        ("Acme", "acme", "We work with Acme.", "Globex"),
        ("Acme", "acme", "At Acme, we insure.", "Acme Insurance"),
        ("Acme", "acme", "", "Acme Labs"),
        ("Acme", "acmelabs", "At Acme, we test.", "Acme Labs"),
        ("Acme Insurance", "acme", "Acme is a bank with health insurance.", "Acme"),
        ("Acme Insurance", "acme", "Acme is a bank.", None),
        ("Acme.io", "acme", "", "Acme"),
        ("Acme", "acme", "About Acme Dental\nAt Acme, we drill.", None),
        ("Acme", "acme", "Acme Dental needs you.", None),
        ("Acme", "acme", "Work for Royal Acme in Leeds.", None),
        ("Acme", "acme", "About Globex\nOur customers include Acme and Hooli.", None),
        ("Acme", "acme", "We are Globex. We compete with Acme.", None),
        ("Acme", "acmeai", "We work with Acme.", None),
        ("Base", "base", "Base Salary: 50,000. Base pay is fair, for a broad base.", None),
        ("Formal", "formal", "Formal training is given.", None),
        ("Remote", "remote", "Location: Remote\nRemote\nRemote, or in Leeds", None),
        ("Acme", "acme", "Acmeville is a town.", None),
    ],
)
def test_not_shown_to_be(name, board, text, stated):
    assert sign(name, board, text, stated) < Sign.NAME


def test_one_posting_that_names_a_tool_proves_nothing():
    posting = {"company": None, "description": "We use Acme every day.", "url": None}
    assert weigh(Company("Acme"), "acme", [posting], BUILT_IN).sign is Sign.NONE


def test_links_prove_and_disprove():
    site = "acme.example"
    assert sign("Acme", "x", site=site, url="https://jobs.acme.example/1") is Sign.LINKS
    assert sign("Acme", "acme", "Write to jobs@acme.example.", site=site) is Sign.LINKS
    assert sign("Acme", "acme", "See acme.example", "Globex", site=site) is Sign.ANOTHER
    assert sign("Acme", "acme", "See www.acme-bank.example", "Acme", site=site) is Sign.ANOTHER
    assert sign("Acme", "acme", "", "Acme", site=site, url="https://b.example/1") is Sign.ANOTHER
    assert sign("Acme", "acme", "See www.law.example", "Acme", site=site) is Sign.NAME


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("The Big Pan Co.", ["bigpan", "thebigpanco", "big-pan"]),
        ("Acme Labs", ["acmelabs", "acme", "acme-labs"]),
        ("Zürich", ["zurich", "zuerich"]),
        ("Pots & Pans", ["potspans", "potsandpans", "pots-pans"]),
        ("株式会社", []),
    ],
)
def test_spellings(name, first):
    assert spellings(Company(name), ("", "-"), with_capitals=False)[: len(first) or None] == first


@pytest.mark.parametrize("text", ["htps://acme.example", "bo@acme.example", "?", "", "x" * 200])
def test_what_is_no_name(text):
    assert not is_name(text)
