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
Visa sponsorship and relocation stipend to bring you to SF, if possible
🛂 Visa sponsorship (H1B, O1, TN)
We are open to relocating candidates and providing visa support.
Relocation support including visa, flights and temporary housing
Relocation package (visa, flights, accommodation)
Full relocation assistance, including visa processing and legal fees.
We can sponsor visas to Germany; for any other country, you need to have existing right to work.
Visa sponsorship may be available for select positions.
Sponsorship may be considered on a case-by-case basis.
Will sponsor
US visa sponsorship available
We're a licensed visa sponsor.
We help with relocation and visas.
Immigration sponsorship is available for this position, based on business needs.
We provide immigration support for you and your family, no matter where you are from.
Visa & relocation benefits to hire the best in the world
Visa and relocation package
We'll take care of your work permit and visa.
Company-paid immigration lawyer and visa sponsorship
Assistance with obtaining a work permit
Support with your Blue Card application
OPT/CPT candidates welcome, and we sponsor H-1B.
For exceptional candidates not based in London, we offer visa sponsorship.
Not in Berlin yet? We offer relocation and visa support.
If you are not an EU citizen, we provide visa support.
We don't require you to have a work permit and can sponsor your visa.
You don't need to already have a visa: we offer sponsorship.
Visa sponsorship: available
Sponsorship: we sponsor Skilled Worker visas.
Candidates must be authorized to work in the US; we can sponsor H-1B transfers.
Visa sponsorship is available, and you do not need to speak German.
We sponsor visas and there is no cost to you.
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
We are not able to provide visa sponsorship or assistance.
This role does not qualify for visa sponsorship.
Sponsorship for work authorization is not available for this position.
Visa will not sponsor applicants for work visas in connection with this position.
We are unable to consider candidates who require sponsorship.
We're only considering candidates who don't need visa sponsorship.
Must be able to work in the US without sponsorship.
Must be able to work in the U.S. without the need for current or future employer sponsorship.
Unfortunately we can only consider candidates with an existing right to work in the UK.
Right to work in the UK
EU citizenship or a valid work permit
EU passport or valid work visa
US Citizen or Green Card holder
Only Singaporeans and Permanent Residents may apply.
Must be a permanent resident of Canada.
Eligible to obtain and maintain an active U.S. Top Secret security clearance
This position requires the ability to obtain a Public Trust.
Visa sponsorship is currently not an option.
Visa sponsorship is not something we provide.
Sponsorship: None
Visa sponsorship: Not Available
We are not offering sponsorship for this role.
We do not provide sponsorship or relocation.
We currently don't have the ability to sponsor visas.
We don't have a sponsorship licence.
We are no longer able to sponsor new H-1B visas.
Although we sponsor visas for some roles, this role is not eligible for sponsorship.
There is no visa support for this job.
No relocation or visa support is offered.
No relocation, no visa sponsorship.
No agencies, relocation, or visa sponsorship available.
Relocation assistance is available, visa sponsorship is not.
We offer relocation (visa sponsorship excluded).
Visa sponsorship provided: false
Visa support: ❌
Must have unrestricted work authorization in the U.S.
You are legally able to work in Canada.
Full Australian working rights
Candidates must already hold a valid UK visa, as we do not offer sponsorship.
US work authorization required (no sponsorship)
Wir können leider keine Visa sponsern.
Pas de sponsoring de visa possible.
No se ofrece patrocinio de visado.
Visa sponsorship is not available, and candidates must live in Ohio.
We do not, however, offer visa sponsorship.
Visa sponsorship, however, is not available.
Visa-Sponsoring können wir jedoch nicht anbieten.
Não oferecemos mais patrocínio de visto.
We are unable to offer relocation, and we do not sponsor visas.
Please note, we do not offer relocation and visa support.
We cannot offer relocation and will not sponsor a visa.
Open to US-based candidates, no visa sponsorship offered
This is not a visa sponsorship opportunity.
We aren't set up to sponsor work visas right now.
We do not currently have plans to sponsor visas.
It is not our policy to sponsor visas.
Visa sponsorship for this position is currently not being offered.
Sponsorship, in any form, including H-1B, OPT and TN, is not available.
Visa Sponsorship Available? No.
Only candidates not requiring visa sponsorship will be considered.
Nous ne sponsorisons pas les visas.
Le parrainage de visa n'est pas proposé.
Visumsponsoring is niet mogelijk.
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
Visa is a world leader in payments and offers support to millions.
We provide Visa debit cards to small businesses.
Our platform helps companies sponsor visas.
We help immigrants get visas faster.
Support employees with visa and immigration questions.
You will support visa and immigration processes for new hires.
Providing immigration support to the HR team
All offers are contingent on proof of identity.
We will sponsor your security clearance.
Company-sponsored team events
We sponsor conferences and meetups.
Conference sponsorship
We are proud to sponsor local youth teams.
Work with sponsors to run clinical trials.
Customs clearance experience is required.
Must be a good corporate citizen.
We serve millions of European citizens.
Please tell us if you need visa sponsorship.
Must be eligible to work overtime.
"""
ROUNDABOUT_REFUSALS = """
Visa sponsorship is off the table.
While we would love to sponsor visas, we are unable to at this time.
We would love to offer visa sponsorship but we can't.
We offer visa sponsorship for some roles, but not for this one.
We regret that visa sponsorship is beyond what we can offer.
We cannot accept candidates on OPT or H-1B.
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


@pytest.mark.parametrize("text", ROUNDABOUT_REFUSALS.strip().splitlines())
def test_a_roundabout_refusal_is_never_an_offer(text):
    assert read(text)["sponsorship"] != "yes"
