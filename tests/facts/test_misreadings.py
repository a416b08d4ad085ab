"""Postings whose facts were once misread, and others of their kinds."""

import pytest

from jobmonitor.config.conditions import Conditions
from jobmonitor.core.postings.content import THIN, WITHOUT_TEXT, Job
from jobmonitor.core.times import DAY, HOUR, from_iso
from jobmonitor.extract.dates import parse_date
from jobmonitor.extract.salary import parse_salary, salary_from
from jobmonitor.facts import Home, derive
from jobmonitor.facts.places import learn_home
from jobmonitor.matching.findings import matches
from jobmonitor.matching.reading import read
from jobmonitor.matching.roles import role_term
from jobmonitor.matching.thin import could_match

NOW = from_iso("2026-12-10T23:00:00Z")
SWISS = Home("CH", is_set=False)


def passes(keys, home=None, now=NOW, **content):
    rule = Conditions.model_validate(keys).as_filter("rule", {})
    return matches(rule, "acme", read(content, home), now)


def pay_in(text):
    pay = derive({"description": text})["pay"]
    return pay and (pay["min_minor"], pay["max_minor"], pay["period"])


@pytest.mark.parametrize(
    "text",
    [
        "Compensation and benefits\n- Fertility HRA (up to $5,000 per year)",
        "Pay and perks\n- Family forming support (up to $20,000 per year)",
        "Competitive salary + company bonus (up to 15K€ per year)",
        "Base salary plus an annual bonus of up to $30,000",
        "A good salary and commission (up to £40,000 a year)",
        "Pay includes a ferry pass of $4,000 per year",
        "Gutes Gehalt plus Gewinnanteil von bis zu 8.000 € pro Jahr",
        "Faires Gehalt und 3.000 € Weihnachtsgeld",
        "Rémunération fixe, et un intéressement de 4 000 € par an",
        "Salario fijo más comisiones de hasta 12.000 € anuales",
        "Goed salaris en een eindejaarsuitkering van € 3.500",
        "Good pay. Earn up to $5,000 for each friend whom you bring.",
        "Our customers pay $50,000 - $200,000 per year.",
    ],
)
def test_a_benefit_or_bonus_is_no_pay(text):
    assert pay_in(text) is None


@pytest.mark.parametrize(
    ("text", "pay"),
    [
        ("Find 20+ leads monthly.\n\nCompensation: €50k-65k OTE", (50_000_00, 65_000_00, "year")),
        ("SALARY: $ 55, 000 - $ 65, 000", (55_000_00, 65_000_00, None)),
        ("3.000,- Euro Brutto-Monatsgehalt", (3_000_00, 3_000_00, "month")),
        ("Salary plus bonus: $90,000 - $120,000", (90_000_00, 120_000_00, None)),
    ],
)
def test_pay_as_people_write_it(text, pay):
    assert pay_in(text) == pay


def test_a_currency_that_the_board_names_is_not_up_to_the_place():
    def currency(named):
        job = Job(locations=("Toronto",), salary=salary_from(None, None, named, None, "$100,000"))
        return derive(job.as_content())["pay"]["currency"]

    assert (currency("USD"), currency(None)) == ("USD", "CAD")


@pytest.mark.parametrize(
    ("pay", "kept"),
    [
        ("24,000 GBP", False),
        ("1,200–1,500 EUR", False),
        ("90,000 GBP", True),
        ("600-700 EUR", True),
    ],
)
def test_least_pay_holds_across_currencies_and_unstated_periods(pay, kept):
    content = Job(salary=parse_salary(pay)).as_content()
    assert passes({"min_salary": "70000 EUR"}, **content) is kept


SWISS_TOWNS = ["Bienne", "Cham", "Interlaken", "Emmen", "Wangen bei Olten", "Heiligenschwendi"]


@pytest.mark.parametrize("town", [*SWISS_TOWNS, "Hinterfultigenberg"])
def test_a_bare_town_lies_in_its_boards_country(town):
    assert passes({"location": "Schweiz"}, SWISS, locations=[town])


def test_small_and_unknown_towns_are_kept_near_a_city_of_their_country():
    near = {"near": "Bern 50km"}
    assert passes(near, SWISS, locations=["Heiligenschwendi"])
    assert passes(near, SWISS, locations=["Hinterfultigenberg"])
    assert not passes(near, SWISS, locations=["Cham"])


@pytest.mark.parametrize(
    ("place", "home", "country"),
    [
        ("Dublin", Home("US", is_set=False), "IE"),
        ("London", Home("CA", is_set=False), "CA"),
        ("Perth", Home("GB", is_set=True), "GB"),
        ("Paris, TX", Home("FR", is_set=True), "US"),
        ("Emmen, Netherlands", SWISS, "NL"),
    ],
)
def test_a_home_country_moves_only_what_is_in_doubt(place, home, country):
    assert read({"locations": [place]}, home).facts["countries"] == [country]


def test_a_home_is_learnt_only_where_nearly_all_postings_fit_it():
    def home(*places):
        return learn_home([{"locations": [place]} for place in places])

    assert home("Bern", "Zürich", *SWISS_TOWNS) == "CH"
    assert home("Berlin", "Munich", "London", "Paris", "New York") is None


@pytest.mark.parametrize(
    "content",
    [
        {"locations": ["Aarhus, Denmark"]},
        {"locations": ["Aarhus", "Denmark"]},
        {"locations": ["Aarhus, Denmark"], "extra": {"places": [{"country": "DK"}]}},
        {
            "locations": ["Aarhus, Denmark"],
            "extra": {"places": [{"city": "Viby", "country": "DK"}]},
        },
    ],
)
def test_a_place_is_either_in_an_area_or_not(content):
    assert passes({"location": "aarhus"}, **content)
    assert not passes({"not_location": "aarhus"}, **content)


def in_country(country, city=None):
    return {"places": [{"country": country, "city": city}]}


@pytest.mark.parametrize(
    ("content", "home", "is_open"),
    [
        ({"locations": ["Remote, Europe (except France)"]}, "France", False),
        ({"locations": ["Remote, Europe (except France)"]}, "Spain", True),
        ({"locations": ["Remote (excluding US and Canada)"]}, "Toronto", False),
        ({"locations": ["Remote (EU, but not Germany)"]}, "Germany", False),
        ({"locations": ["Remote (EU, but not Germany)"]}, "Spain", True),
        ({"locations": ["Remote (not US)"]}, "Spain", True),
        ({"locations": ["Remote (not Italy)"]}, "Spain", True),
        ({"locations": ["Remote (not United States)"]}, "Spain", True),
        ({"locations": ["Remote (not currently offered)"]}, "Spain", False),
        ({"locations": ["Remote, anywhere but the US"]}, "Austin", False),
        ({"locations": ["Remote US (not in CA or NY)"]}, "Los Angeles", False),
        ({"locations": ["Remote US (not in CA or NY)"]}, "Austin", True),
        ({"locations": ["Remote, USA (No CA)"]}, "Los Angeles", False),
        ({"locations": ["Remote, USA (No CA)"]}, "Austin", True),
        ({"locations": ["US Remote - no New York, Colorado"]}, "Denver", False),
        ({"locations": ["Remote (No. California)"]}, "San Francisco", True),
        ({"locations": ["Remoto (no Brasil)"]}, "Brazil", True),
        ({"locations": ["Remote: US (except CA), Canada"]}, "Toronto", True),
        ({"locations": ["Remote (CET +/- 2)"], "extra": in_country("NL")}, "Germany", True),
        ({"locations": ["Australia - Sydney/Melbourne/remote"]}, "Germany", False),
        ({"locations": ["Australia - Sydney/Melbourne/remote"]}, "Perth", True),
        (
            {"locations": ["Seattle; Remote"], "extra": in_country("US", "Seattle")},
            "Germany",
            False,
        ),
        (
            {
                "title": "Senior Engineer - Remote, Worldwide",
                "locations": ["Remote"],
                "extra": in_country("SG"),
            },
            "Germany",
            True,
        ),
    ],
)
def test_where_a_remote_job_is_open(content, home, is_open):
    assert passes({"remote_from": home}, **content) is is_open


@pytest.mark.parametrize(
    ("text", "workplace"),
    [
        ("This is a remote, field-based role.", "remote"),
        ("Location: Remote / Flexible", "remote"),
        ("You are in the office 3 days a week.", "hybrid"),
        ("Homeoffice möglich", "hybrid"),
        ("2 jours de télétravail par semaine", "hybrid"),
        ("Work Location: In person", "onsite"),
        ("We are remote-first. This role is on-site, five days a week.", "onsite"),
        ("You will build our hybrid cloud.", None),
        ("Experience working with remote teams", None),
        ("Work from anywhere for 30 days per year", None),
        ("Home office stipend", None),
        ("Unless allowed to work fully remotely, spend half of your time in the office.", "hybrid"),
        ("You spend Mondays and Thursdays in the office.", "hybrid"),
        ("You split the week between home and the office.", "hybrid"),
        ("Homeoffice ja, aber keine 100% Remote Arbeit.", "hybrid"),
        ("Zwei Bürotage pro Woche", "hybrid"),
        ("Trabajo semipresencial", "hybrid"),
        ("We are open to remote candidates in Canada.", "remote"),
        ("All of our roles are remote, though some roles need travel.", "remote"),
        ("Work from our Leeds office or remotely within the UK.", "remote"),
        ("Lavoro completamente da remoto", "remote"),
        ("Praca zdalna", "remote"),
        ("The job is primarily onsite with travel of 25%.", "onsite"),
        ("This role is not remote or hybrid.", "onsite"),
        ("Homeoffice ist leider nicht möglich.", "onsite"),
        ("Lavoro in presenza", "onsite"),
        ("It is a hybrid role combining sales and design.", None),
        ("You have run hybrid or multi-cloud setups.", None),
        ("Free lunch in the office 3 days a week", None),
        ("Up to 20 days of remote work abroad", None),
        ("Scammers may offer remote jobs in our name.", None),
    ],
)
def test_the_text_tells_the_workplace(text, workplace):
    content = {"locations": ["Texas"], "description": text}
    assert derive(content)["workplace"] == workplace
    assert passes({"workplace": "remote"}, **content) is (workplace in ("remote", None))


def test_a_hybrid_place_is_not_remote_for_a_ticked_box():
    facts = derive({"locations": ["San Francisco-Hybrid"], "workplace": "remote"})
    assert (facts["workplace"], facts["remote"]) == ("hybrid", False)


@pytest.mark.parametrize(
    ("term", "title"),
    [
        ("engenheiro de software", "Engenheira de Software"),
        ("mitarbeiter", "Mitarbeitende Lager"),
        ("medewerker", "Medewerk(st)er"),
        ("engenheiro de software", "Engenheiro(a) de Software"),
        ("engenheiro de software", "Engenheiro/a de Software"),
        ("développeur python", "Développeuse Python"),
        ("développeur python", "Développeur·se Python"),
        ("développeur python", "Développeur(euse) Python"),
        ("entwickler java", "Entwickler:in Java"),
        ("Buchhalterin", "Bilanzbuchhalter (m/w/d)"),
        ("Pflegefachmann", "Pflegefachfrau:mann"),
        ("enfermero", "Enfermera de quirófano"),
        ("ingeniero", "Ingenier@ de datos"),
        ("enfermera", "Enfermerx"),
        ("sviluppatore", "Sviluppatrice"),
        ("medewerker", "Medewerkster"),
    ],
)
def test_gender_forms_are_one_word(term, title):
    assert passes({"title": term}, title=title)


def test_a_nurse_is_found_under_an_abbreviation():
    assert passes({"role": "nurse"}, title="LPN, Nights")


def test_other_words_of_a_stem_are_not_gender_forms():
    assert not passes({"title": "ingénieur"}, title="Responsable Ingénierie")
    assert not passes({"title": "intern"}, title="Auditeur interne")


@pytest.mark.parametrize(
    ("field", "words", "fact", "value"),
    [
        ("title", "Student Programs Manager", "level", None),
        ("title", "Lernende/-r Polymechaniker/-in EFZ", "level", "intern"),
        ("title", "Studierende Pflegefachfrau HF", "level", "intern"),
        ("title", "Pflegefachfrau 40%", "employment", "part_time"),
        ("title", "Pflegefachfrau 60 - 100%", "employment", None),
        ("title", "Designer (100% remote)", "employment", None),
        ("description", "Mindestens 1 Jahr Berufserfahrung", "years", 1),
        (
            "description",
            "7+ years of software engineering experience, with deep expertise of 3+ years in React",
            "years",
            7,
        ),
        ("description", "Nice To Haves:\n- 1+ years of experience with Go", "years", None),
        ("description", "Nice To Haves:\nA degree\n1+ years of experience with Go", "years", None),
        ("description", "Preferably 5 years of experience", "years", None),
        (
            "description",
            "You must have the right to work in the UK, or be eligible for sponsorship",
            "sponsorship",
            None,
        ),
        ("description", "Work Eligibility Requirements", "sponsorship", None),
        ("description", "Sie besitzen das Schweizer Bürgerrecht.", "sponsorship", "no"),
        ("description", "Good to have:\n- 4+ years of experience with Go", "years", None),
        ("description", "Wünschenswert:\n- 5 Jahre Erfahrung", "years", None),
        ("description", "3 years of experience would be an asset", "years", None),
        ("description", "9+ years in law or finance, including 3+ years of leading", "years", 9),
        ("description", "Sie verfügen über eine gültige Arbeitsbewilligung.", "sponsorship", "no"),
        (
            "description",
            "All but U.S. citizens may be subject to an export license review.",
            "sponsorship",
            None,
        ),
        ("title", "Account Director", "level", None),
        ("title", "Student Counsellor", "level", None),
        ("title", "Fachfrau Gesundheit in Ausbildung", "level", "intern"),
        ("title", "Logopädin, 40 bis 60 Prozent", "employment", "part_time"),
        ("title", "Music Teacher (0.6 FTE)", "employment", "part_time"),
        ("title", "Music Teacher (0.6 - 1.0 FTE)", "employment", None),
        ("title", "Technician - Travel 50%", "employment", None),
        ("title", "Nurse, 15% shift differential", "employment", None),
        ("title", "Drop a Resume", "talent_pool", True),
        ("description", "Bewerbungen bis 15.01.2027", "deadline", "2027-01-15"),
        ("description", "Délai de candidature : 15 janvier 2027", "deadline", "2027-01-15"),
        ("description", "Solliciteer voor 15 januari 2027", "deadline", "2027-01-15"),
        ("description", "Applications are due January 15, 2027", "deadline", "2027-01-15"),
        ("title", "Initiativbewerbung (m/w/d)", "talent_pool", True),
        ("title", "Don't see your role? Join our Talent Community", "talent_pool", True),
        ("title", "Talent Community Manager", "talent_pool", False),
        ("description", "Bewerbungsfrist: 15. Januar 2027", "deadline", "2027-01-15"),
        ("description", "Apply by 1 February.", "deadline", "2027-02-01"),
        ("description", "Closing date:\n05/01/2027", "deadline", "2027-01-05"),
        ("description", "You meet every deadline, from 1 March 2027.", "deadline", None),
        ("extra", {"valid_through": "2027-01-31T23:59:00Z"}, "deadline", "2027-01-31"),
        ("extra", {"valid_through": "2099-01-01T00:00:00Z"}, "deadline", None),
    ],
)
def test_a_fact_as_employers_word_it(field, words, fact, value):
    assert derive({field: words, "posted_at": "2026-12-01T00:00:00Z"})[fact] == value


def test_a_bare_date_lasts_all_day():
    yesterday = parse_date("1 day ago", NOW)
    assert passes({"max_age": "1d"}, posted_at=yesterday)
    assert not passes({"max_age": "1d"}, now=NOW + 2 * HOUR, posted_at=yesterday)
    assert not passes({"max_age": "1d"}, posted_at=parse_date(int(NOW - DAY - HOUR)))


def test_listopad_is_october_in_croatia_and_november_in_poland():
    assert parse_date("15. listopada 2026.") == "2026-10-15T00:00:00Z"
    assert parse_date("15 listopada 2026") == "2026-11-15T00:00:00Z"
    assert parse_date("15. listopad 2026") is None


@pytest.mark.parametrize(
    ("term", "found", "not_found"),
    [
        ("backend engineer", "Senior Golang Engineer", "Frontend Engineer"),
        ("software engineer", "iOS Developer", "Sales Engineer"),
        ("bookkeeper", "Accountant", "Financial Controller"),
        ("Pflegefachfrau", "Registered Nurse", "Nurse Recruiter"),
        ("nurse", "Pflegefachperson HF", "Nurse Recruiter"),
        ("nurse", "LPN, Nights", "Midwife"),
        ("registered nurse", "ICU Nurse", "Licensed Practical Nurse"),
        ("LPN", "Licensed Vocational Nurse", "Registered Nurse"),
        ("account executive", "Sales Executive", "Sales Development Representative"),
        ("product designer", "UX/UI Designer", "Graphic Designer"),
        ("machine learning", "Data Scientist", "Product Manager, Machine Learning"),
        ("data", "Business Intelligence Analyst", "Backend Engineer"),
        ("data", "Head of Data", "Accountant"),
        ("python developer", "Backend Engineer (Python)", "Java Developer"),
        ("math teacher", "Teacher of Math", "English Teacher"),
        ("marketing intern", "Werkstudent Marketing", "Marketing Manager"),
        ("senior account manager", "Account Senior Manager", "Junior Account Manager"),
        ("roofer", "Lead Roofer", "Locksmith"),
        ("Dachdecker", "Couvreuse", "Glazier"),
        ("glazier", "Lead Glazier", "Locksmith"),
        ("CFO", "Chief Financial Officer", "Underwriter"),
        ("Doktorandin", "PhD Student in Soil Science", "Postdoc in Soil Science"),
        ("baker", "Boulangère", "Line Cook"),
        ("HR business partner", "HR Manager", "Technical Recruiter"),
        ("Servicetechniker", "Maintenance Mechanic", "Production Worker"),
        ("risk analyst", "Manager, Credit Risk", "Accountant"),
        ("restaurant manager", "Leiterin Restaurant", "Line Cook"),
        ("cook", "Köchin", "Dishwasher"),
        ("painter", "Malerin EFZ", "Gärtner EFZ"),
        ("ML intern", "Data Science Intern", "Machine Learning Engineer"),
        ("staff accountant", "Accountant", "Financial Controller"),
        ("customer success manager", "Client Success Lead", "Support Agent"),
        ("entry level data analyst", "Junior BI Analyst", "Senior Data Analyst"),
        ("hardware engineer", "Electronics Engineer", "Civil Engineer"),
        ("PM", "Product Owner", "Accountant"),
        ("zookeeper", "Senior Zookeeper", "Cook"),
    ],
)
def test_a_role_finds_the_job_however_it_is_titled(term, found, not_found):
    assert passes({"role": term}, title=found)
    assert not passes({"not_role": term}, title=found)
    assert not passes({"role": term}, title=not_found)


def test_the_text_tells_that_a_scientist_works_on_machine_learning():
    text = "You train LLMs in PyTorch, and publish on deep learning."
    assert passes({"role": "machine learning"}, title="Research Scientist", description=text)
    assert not passes({"role": "machine learning"}, title="Research Scientist")


@pytest.mark.parametrize(
    ("term", "title", "text"),
    [
        ("data scientist", "Scientist II", "You use SQL and causal inference on each A/B test."),
        ("product designer", "Designer", "You turn user research into a wireframe or prototype."),
        ("backend", "Software Engineer, AI", "You run backend microservices on Kafka and Redis."),
        ("go developer", "Backend Engineer", "Our services are written in Go."),
    ],
)
def test_the_text_completes_what_the_title_leaves_open(term, title, text):
    keys = {"role": term}
    assert passes(keys, title=title, description=text)
    assert not passes(keys, title=title, description="Go and meet people. Then go home.")
    rule = Conditions.model_validate(keys).as_filter("rule", {})
    assert could_match(rule, "acme", read({"title": title, "extra": {THIN: WITHOUT_TEXT}}), NOW)


def test_role_and_title_are_alternatives():
    keys = {"role": "backend", "title": "designer"}
    titles = ("Java Developer", "Product Designer", "Cook")
    assert [passes(keys, title=title) for title in titles] == [True, True, False]


@pytest.mark.parametrize(
    ("content", "side"),
    [
        ({"department": "Backend"}, ["backend"]),
        ({"description": "You build APIs on PostgreSQL and Kafka."}, ["backend"]),
        ({"description": "You know React, CSS and JavaScript."}, ["frontend"]),
        ({"description": "You like people."}, []),
    ],
)
def test_department_and_text_give_a_software_engineer_a_side(content, side):
    assert derive({"title": "Software Engineer", **content})["roles"] == [*side, "software"]


@pytest.mark.parametrize(
    ("title", "text", "roles"),
    [
        ("Software Engineer", "You write tools in Python or Java.", ["software"]),
        ("Software Engineer", "You write Python services on Postgres.", ["backend", "software"]),
        ("Google Cloud Engineer", "", ["devops"]),
        ("Widget Engineer, Google Cloud", "", []),
    ],
)
def test_a_common_language_or_a_products_name_gives_no_role(title, text, roles):
    assert derive({"title": title, "description": text})["roles"] == roles


@pytest.mark.parametrize(
    ("town", "home", "country"),
    [
        ("Toledo", "ES", "ES"),
        ("Freiburg", "CH", "CH"),
        ("Bergen", "NL", "NL"),
        ("Dublin", "US", "IE"),
        ("Melbourne", "US", "AU"),
    ],
)
def test_a_learnt_home_takes_a_namesake_that_is_not_far_smaller(town, home, country):
    assert read({"locations": [town]}, Home(home, False)).facts["countries"] == [country]


@pytest.mark.parametrize(
    ("term", "title", "is_found"),
    [
        ("registered nurse", "Cardiology Nurse Practitioner", False),
        ("nurse", "Cardiology Nurse Practitioner", True),
        ("account executive", "Rare Disease Sales Specialist", False),
        ("sales representative", "Territory Manager", True),
        ("sales representative", "Account Executive", True),
        ("product designer", "Fire Alarm Design Consultant", False),
        ("customer success manager", "Implementation Consultant", False),
        ("customer success", "Implementation Consultant", True),
        ("customer success manager", "Director, Client Success", True),
    ],
)
def test_an_occupation_does_not_find_its_neighbours(term, title, is_found):
    assert role_term(term).holds(read({"title": title})) == is_found
