import pytest

from jobmonitor.facts import derive

TITLES = {
    "intern": """
        Software Engineering Intern; Senior Thesis Intern; Co-op, Hardware; Werkstudent*in Marketing
        Pflichtpraktikum Controlling; Stage - Assistant chef de projet (H/F); Alternant(e) RH
        Becario/a de Datos; Estagiário de TI; Tirocinio Marketing; Afstudeerstage Data
        Ausbildung zum Fachinformatiker; Intern, Office of the CEO; 软件开发实习生
        Summer Analyst 2027
    """,
    "junior": """
        Jr. Developer; Engineer I; Analyst 1; New Grad Engineer; Entry-Level Technician
        Desenvolvedor Júnior; Associate Software Engineer; Développeur débutant; Analyst I, Risk
        Engineer I (Remote); Trainee Vertrieb
    """,
    "mid": """
        Engineer II; SDE 2; Mid-level Designer; Analista Pleno; Medior Developer; Engineer I/II
        Desarrollador Semi Senior; Développeur confirmé; Junior/Mid Developer; Product Manager II
        Staff Accountant II
    """,
    "senior": """
        Sr. Analyst; Senior Engineer I; Engineer III; Senior Product Manager; Analista Sênior
        Senior Member of Technical Staff; Senior Staff Accountant
        Senior Executive Assistant to the CEO; Senior Account Executive, Mid-Market
        資深Golang工程師; Senior Projektleiter (m/w/d); Senior Product Operations Manager
        Mid/Senior Developer; Senior Product Manager, Lead Gen
    """,
    "staff": """
        Staff Engineer; Senior/Staff Engineer; Principal Product Manager; Tech Lead; Lead Developer
        Distinguished Engineer; Staff+ Engineer; Staff Product Manager; Backend Lead
    """,
    "manager": """
        Engineering Manager; Senior Manager, Finance; Manager II, Data; Head of Sales; Store Manager
        Night Supervisor; Teamleiter:in Einkauf; Leiterin Finanzen; Chef d'équipe; Jefe de Ventas
        Gerente de Loja; Teamleider Logistiek; Responsabile Acquisti; Support Team Lead
        Software Development Manager; Tech Lead Manager
    """,
    "executive": """
        Director, Sales; VP Engineering; SVP, Product; Chief People Officer; CTO; Geschäftsführer
        Directrice financière; Diretor Comercial; Associate Director; Senior Director, Head of Data
    """,
    None: """
        Product Manager; Technical Account Manager; Solutions Architect; Founding Engineer
        Member of Technical Staff; Staff Nurse; Internal Auditor; International Sales
        Data Entry Clerk; Account Executive, Mid-Market; Lead Generation Specialist
        Executive Assistant to the CFO; Senior Living Cook; Early Stage Investor; Chef de projet
        Projektleiter; Schulbegleiter; Gerente de Contas; Tier 2 Support; Operator - Shift 2
        Engineer, Office of the CTO; Sales Associate; I&C Technician; Sales Manager, Middle East
        Engineering Program Manager; Business Development Manager; Engineer, Python 3
        Halbleiter Ingenieur; Product Design Engineer; Student Success Advisor
        Executive Assistant, CEO; Chief of Staff to the CEO; Head Start Teacher
    """,
}
CASES = [
    (title.strip(), level)
    for level, titles in TITLES.items()
    for title in titles.strip().replace("\n", ";").split(";")
]


@pytest.mark.parametrize(("title", "level"), CASES)
def test_the_title_gives_the_level(title, level):
    assert derive({"title": title})["level"] == level


@pytest.mark.parametrize(
    ("title", "stated", "level", "because"),
    [
        ("Analyst", "entry_level", "junior", "entry_level"),
        ("Analyst II", "Senior", "senior", "Senior"),
        ("Audit Intern", "entry_level", "intern", "Intern"),
        ("Analista SÊNIOR", "mid_level", "senior", "SÊNIOR"),
        ("Analyst", "Mid-Senior level", None, None),
        ("Analyst", {"id": 3}, None, None),
    ],
)
def test_the_boards_field_speaks_where_the_title_names_no_level(title, stated, level, because):
    facts = derive({"title": title, "extra": {"level": stated}})
    assert (facts["level"], facts["because"].get("level")) == (level, because)
