import pytest

from jobmonitor.facts import derive

OFFERS = """
Visa sponsorship is available.
We are happy to sponsor visas.
Sponsorship available for the right candidate.
Open to sponsoring exceptional candidates.
- Relocation and visa support
- H-1B and green card sponsorship
- Immigration assistance
Relocation package with visa support for those who need it.
Visa Sponsorship: Yes
We can't pay for relocation, but we do sponsor visas.
Relocation is not offered; visa sponsorship is available.
If you don't have a work permit, we will sponsor your visa.
If you need a visa, we can help.
Visa sponsorship is provided at no cost to you.
We handle your visa so you don't have to.
We sponsor visas for non-EU candidates.
We offer visa sponsorship to candidates who are not yet in the UK.
No visa? No problem, we sponsor visas.
We sponsor visas! However, we aren't able to sponsor visas for every role.
While we can't guarantee the outcome, we are committed to sponsoring visas.
Candidates who require visa sponsorship are welcome to apply.
This role is eligible for visa sponsorship.
Acme will consider sponsoring a new qualified applicant for employment authorization.
We support H-1B transfers.
We provide relocation support and will sponsor work permits where needed.
Wir unterstützen dich bei Visum und Umzug.
Unterstützung beim Visumsprozess
Nous vous accompagnons dans vos démarches de visa.
Ofrecemos patrocinio de visa.
Oferecemos apoio com o visto de trabalho.
Wij helpen je met je visum.
Offriamo supporto per il visto.
"""
REFUSALS = """
No visa sponsorship.
No sponsorship available.
No C2C or sponsorship.
We don’t sponsor visas.
We do not sponsor.
We can not, at this time, offer visa sponsorship.
We do not offer relocation, housing, or visa sponsorship.
Visa sponsorship and relocation are not provided.
Visa sponsorship will not be offered for this role.
Visa sponsorship isn't something we can offer.
Visa sponsorship cannot be provided.
Sponsorship is unavailable.
Visa sponsorship: not at this time.
Visa sponsorship available: No
Visa support - no
Is this role eligible for immigration sponsorship? No
This position is not eligible for employment-based visa sponsorship.
This position is ineligible for visa sponsorship.
Candidates who require sponsorship will not be considered.
If you require visa sponsorship, we are unable to consider your application.
Please do not apply if you need visa sponsorship.
Applicants must not now, or in the future, require sponsorship for an employment visa.
We offer relocation but not visa sponsorship.
We offer relocation support, but are unable to help with visas.
Neither relocation nor visa sponsorship is available.
We are not currently in a position to provide visa sponsorship.
Acme does not intend to sponsor work visas.
Acme participates in E-Verify and does not sponsor visas.
You must have the right to work in the UK.
Must be a U.S. citizen or permanent resident.
Open to US citizens only.
Active TS/SCI clearance with polygraph
Must be able to obtain a Secret clearance.
A valid EU work permit is required.
To conform to export rules, applicants must be a U.S. person.
Leider können wir kein Visa-Sponsoring anbieten.
Eine Unterstützung beim Visum ist leider nicht möglich.
Wir unterstützen nicht beim Visum.
Eine gültige Arbeitserlaubnis ist erforderlich.
Nous ne proposons pas de parrainage de visa.
Vous devez être autorisé à travailler en France.
No ofrecemos patrocinio de visa.
Imprescindible permiso de trabajo en España.
Não oferecemos patrocínio de visto.
Wij bieden geen visumsponsoring.
Wij sponsoren geen visa.
Je beschikt over een geldige werkvergunning.
Non offriamo sponsorizzazione del visto.
È richiesto un permesso di soggiorno valido.
"""
SILENCES = """
We offer relocation assistance.
We offer a company-sponsored pension.
You will sell sponsorship packages.
We offer sponsorship for professional certifications.
Act as executive sponsor for key accounts.
We help merchants accept Visa and Mastercard.
Manage visa sponsorship for our employees.
Experience with immigration support is a plus.
Will you now or in the future require visa sponsorship?
Visa sponsorship
Visa Sponsorship:
No security clearance is required.
A security clearance is preferred.
You do not need to be a U.S. citizen.
We hire without regard to race, citizenship or immigration status.
We participate in E-Verify to confirm that you are authorized to work in the U.S.
We cannot guarantee visa sponsorship.
You must be able to work in a fast-paced team.
You will have the right to work from home twice a week.
You are eligible to work remotely.
Hemos visto que podemos ayudar.
Te ayudamos a crecer como nunca has visto.
"""


def read(text):
    return derive({"title": "Engineer", "description": f"We make pumps.\n\n{text}\n\nApply today."})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (line, expected)
        for lines, expected in ((OFFERS, "yes"), (REFUSALS, "no"), (SILENCES, None))
        for line in lines.strip().splitlines()
    ],
)
def test_one_statement(text, expected):
    assert read(text)["sponsorship"] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Visa sponsorship available\nNo", "no"),
        ("Visa sponsorship:\n\nWe are unable to offer this.", "no"),
        ("Do you offer visa sponsorship?\nYes", "yes"),
        ("We sponsor visas.\nWe cannot sponsor a visa for this role.", "no"),
        ("We sponsor visas in Germany.\nWe cannot sponsor visas in Spain.", None),
        ("You must be eligible to work in the UK.\nWe can sponsor visas.", "yes"),
        ("What you'll do\n\n- Payroll\n- Visa and immigration support", None),
        ("We do not offer:\n\n- Relocation\n- Visa sponsorship", "no"),
        ("Nice to have\n\n- Active Secret clearance", None),
    ],
)
def test_statements_over_several_lines(text, expected):
    assert read(text)["sponsorship"] == expected


def test_the_sentence_is_quoted():
    facts = read("Hello. Sadly the U.S. office cannot sponsor visas. Goodbye.")
    assert facts["because"]["sponsorship"] == "Sadly the U.S. office cannot sponsor visas."
