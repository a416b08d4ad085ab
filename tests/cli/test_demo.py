import re


def test_the_demo_tells_its_story_from_the_database_and_the_sink(project):
    project.path.unlink()
    told = project.cli("demo").stdout
    assert re.findall(r"Run: (\w+), (\d) open", told) == [
        *[("complete", "4"), ("complete", "5"), ("complete", "5"), ("complete", "5")],
        *[("degraded", "5"), ("degraded", "5")],
        *[("complete", "5"), ("complete", "5"), ("complete", "4"), ("complete", "5")],
    ]
    changes = re.findall(r"^  ([a-z_]+): ", told, re.MULTILINE)
    assert changes == ["added", "modified", "fetch_failed", "pending_delete", "deleted", "restored"]
    subjects = re.findall(r"Mail to \S+ (.*)", told)
    assert [subject.split()[0] for subject in subjects] == ["New:", "Source", "Source", "Reopened:"]
    assert re.search(r"Product Designer +active +60,000", told)
    assert list(project.folder.iterdir()) == []
