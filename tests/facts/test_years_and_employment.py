import pytest

from jobmonitor.facts import derive


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("3-5 years of experience", 3),
        ("0–2 years' experience", 0),
        ("At least five (5) years of relevant experience", 5),
        ("- 4+ yrs building APIs", 4),
        ("Experience: 2 to 4 years", 2),
        ("- 8+ years of engineering experience\n- 2+ years leading teams", 8),
        ("6+ years in sales or support, with 2+ years of management experience", 6),
        ("5 years of experience, or a master's and 3 years of experience", 3),
        ("- Bachelor's and 5 years of experience\n- Master's and 3 years of experience", 3),
        ("- 2+ years of experience\n\nNice to have\n\n- 6+ years of Rust experience", 2),
        ("3 years of experience preferred", None),
        ("Mindestens drei Jahre Berufserfahrung", 3),
        ("Vous avez 5 ans d'expérience minimum", 5),
        ("Experiencia de al menos 2 años", 2),
        ("Experiência mínima de 4 anos", 4),
        ("Minimaal 3 jaar werkervaring", 3),
        ("Almeno due anni di esperienza", 2),
        ("3年以上の実務経験", 3),
        ("We have 15 years of experience in logistics.", None),
        ("With over 12 years of experience, Acme leads the market.", None),
        ("You are at least 18 years of age, with some experience.", None),
        ("A 2-year contract in which you gain experience", None),
        ("A 4 year degree or equivalent experience", None),
        ("Up to 2 years of experience", 0),
        ("Our experienced team doubled in the last 3 years.", None),
    ],
)
def test_years(text, years):
    assert derive({"title": "Engineer", "description": text})["years"] == years


@pytest.mark.parametrize(
    ("stated", "title", "text", "kind"),
    [
        ("Full-time", "Engineer", "This is a part-time role.", "full_time"),
        ("Full-time, Part-time", "Engineer", "", "full_time"),
        ("Full-time, fixed-term", "Engineer", "", "temporary"),
        ("Full-time", "Data Intern", "", "internship"),
        ("Full-time", "Designer (12 month contract)", "", "contract"),
        ("Contract", "Engineer", "", "contract"),
        ("Permanent contract", "Engineer", "", "full_time"),
        ("Permanent", "Cook (part time)", "", "part_time"),
        ("Teilzeit", "Koch", "", "part_time"),
        ("Unbefristet", "Koch", "", "full_time"),
        ("Onbepaalde tijd", "Kok", "", "full_time"),
        ("CDD", "Comptable", "", "temporary"),
        (None, "Freelance Writer", "", "contract"),
        (None, "Engineer", "Employment type: Part-time", "part_time"),
        (None, "Engineer", "Job Type:\nContract", "contract"),
        (None, "Engineer", "This is a full-time, remote position.", "full_time"),
        (None, "Engineer", "Full-time staff get a pension.", None),
        (None, "Contract Manager", "", None),
        (None, "Engineer, Smart Contract", "", None),
        (None, "B2B Sales, Early Stage", "", None),
        ("Other", "Engineer", "", None),
    ],
)
def test_employment(stated, title, text, kind):
    facts = derive({"title": title, "employment_type": stated, "description": text})
    assert facts["employment"] == kind
    assert ("employment" in facts["because"]) == bool(kind)
