"""Occupations and families, read from a title."""

import tomllib
from dataclasses import replace
from importlib.resources import files

import pytest

from jobmonitor.facts.roles import roles_of_title
from jobmonitor.facts.roles.vocabulary import Phrase, listed, vocabulary

TITLES = {
    "Senior Golang Engineer": "backend software",
    "Développeur·se Python (H/F)": "backend software",
    "Frontend/Backend Developer": "backend frontend fullstack software",
    "Senior Android Software Engineer - Brazil": "android-developer mobile software",
    "Softwareentwicklerin Embedded (m/w/d)": "embedded-developer software",
    "Engenheiro(a) de Software": "software",
    "Software Engineer, Marketing": "software",
    "Software Engineer - Backend Infrastructure": "backend devops software",
    "Data Platform Engineer": "data-engineer data-engineering",
    "Photonics Test Engineer": "hardware-engineering",
    "Infirmiers Polyvalents": "nursing registered-nurse",
    "Senior Software Engineer (Golang + Kubernetes)": "backend software",
    "Finance Manager (Technical Accounting)": "accountant finance",
    "L&D Specialist": "hr learning-and-development",
    "Psychiatric Nurse Practitioner": "nurse-practitioner nursing",
    "Staff Engineer": "software",
    "後端工程師": "backend software",
    "Engineering Manager, Backend": "engineering-management",
    "Manager, Software Engineering": "engineering-management",
    "Mechanical Engineering Manager": "hardware-engineering mechanical-engineer",
    "Machine Learning Intern": "data-scientist machine-learning machine-learning-engineer",
    "Data Engineer / Data Analyst": "data-analysis data-analyst data-engineer data-engineering",
    "Enterprise Sales Engineer": "solutions-engineering",
    "Sales Executive": "account-executive sales",
    "Sales Development Representative": "sales sales-development",
    "VP, Sales & Marketing": "marketing sales",
    "Head of Product Design": "design product-designer",
    "Brand Designer": "design graphic-designer",
    "Nurse Recruiter": "hr recruiter",
    "Nurse Manager": "nursing registered-nurse",
    "Licensed Practical Nurse (LPN)": "nursing practical-nurse",
    "LVN, Nights": "nursing practical-nurse",
    "RN/LPN": "nursing practical-nurse registered-nurse",
    "Pflegefachperson HF 80-100%": "nursing registered-nurse",
    "Infirmière de nuit": "nursing registered-nurse",
    "Physician Assistant": "health physician-assistant",
    "Bilanzbuchhalter:in": "accountant finance",
    "Financial Controller": "controller finance",
    "Assistant to the General Counsel": "admin",
    "Security Officer": "security-guard",
    "Magazijnmedewerker": "logistics warehouse-worker",
    "Cameriera": "hospitality waiter",
    "Threat Analyst ($30/hr)": "security",
    "Journeyman - Civil Engineer": "civil-engineer hardware-engineering",
    "Ingeniera Mecánica": "hardware-engineering mechanical-engineer",
    "Enfermera Centro Médico": "nursing registered-nurse",
    "Enfermer@ de quirófano": "nursing registered-nurse",
    "Delegada Farmacéutica": "sales",
    "Médecin vétérinaire": "physician veterinarian",
    "Motor Controller Engineer": "controls-engineer hardware-engineering",
    "Quality Controller": "quality-inspector trades",
    "Reinigungskraft Arztpraxis": "cleaner hospitality",
    "Widget Engineer": "",
    "Open Positions": "",
    "": "",
}


@pytest.mark.parametrize(("title", "roles"), TITLES.items())
def test_a_title_is_read_by_its_head_noun(title, roles):
    assert roles_of_title(title) == tuple(roles.split())


def test_every_family_that_the_vocabulary_names_is_one_of_its_roles():
    words = vocabulary()
    named = {*words.family_of.values(), *words.sides}
    named.update(role for noun in words.nouns.values() for role in (*noun.families, *noun.alone))
    assert all(words.family_of.get(family) == family for family in named)


@pytest.mark.parametrize(
    ("title", "families"),
    [
        # A short word that ends another by chance makes no compound.
        ("Fraud Analyst (Evenings), Finland", "finance"),
        ("Accountability Officer", ""),
        ("Initiativbewerbung", ""),
        ("Leitung Denkmalpflege", ""),
        # A short word may still begin or end one.
        ("Mitarbeiter Lagerbewirtschaftung", "logistics"),
        ("Lunchkok", "hospitality"),
        # A word that a longer entry spells out keeps its own meaning.
        ("Softwareentwickler", "software"),
        ("Conseillers de vente", "retail"),
        ("Tech Lead Full- Stack", "fullstack software"),
        # Nouns that mean another job in another language, or in another place.
        ("Chef de caisse", "retail"),
        ("Chef du service juridique", "legal"),
        ("Architektin", "hardware-engineering"),
        ("Tech Partnerships Manager", "sales"),
        ("Assistant Manager", ""),
        ("Product Analyst Intern", "data-analysis"),
        ("Progettista meccanico", "hardware-engineering"),
        ("Chauffeur ADR", "logistics"),
        ("Roofing Engineer", "hardware-engineering"),
        ("Weichensteller", "logistics"),
        # A later part may only say whom the job serves.
        ("Strategy Analyst, Driver Earnings", "operations"),
        ("People Operations, Engineering", "hr"),
        ("Stage - Juriste Innovation", "legal"),
        # Where it may be either, it is both.
        ("Operations Manager, Payroll", "finance operations"),
        ("Fraud Operations Lead", "finance operations"),
        ("Systems Engineer", "hardware-engineering it"),
        ("MLOps Field Engineer", "hardware-engineering machine-learning"),
        ("Case Manager (RN)", "nursing social-work"),
        ("Staff Engineer, Infrastructure", "devops software"),
        ("Software Engineer - Java - Angular", "backend frontend fullstack software"),
        ("Android Engineer, Kotlin", "mobile software"),
        ("Księgowa", "finance"),
        ("Sjuksköterska", "nursing"),
        ("カスタマーサポート業務", "customer-support"),
    ],
)
def test_kinds_of_titles_that_were_misread(title, families):
    family_of = vocabulary().family_of
    assert sorted({family_of[role] for role in roles_of_title(title)}) == families.split()


def test_no_entry_takes_over_a_noun():
    """Accents and links do not count: "administratör" or "dei manager" could claim a bare noun."""
    words = vocabulary()
    data = tomllib.loads((files("jobmonitor.facts.roles") / "data/roles.toml").read_text("utf-8"))
    for table in data["nouns"].values():
        for noun in (entry for entry in listed(table["words"]) if entry.isalpha()):
            assert not any(mention.phrase.names for mention in words.mentions(noun)), noun


def test_an_entry_under_also_is_in_another_list_too():
    """Alone it would mean nothing, and hide the words in it."""
    data = tomllib.loads((files("jobmonitor.facts.roles") / "data/roles.toml").read_text("utf-8"))
    for table in data["roles"].values():
        for entry in listed(table.get("also", "")):
            for mention in vocabulary().mentions(entry) if "|" not in entry else []:
                assert replace(mention.phrase, also=[]) != Phrase(), entry
