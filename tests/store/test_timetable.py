"""What `watch` finds due, although most of its looks ask only whose time has come."""

from jobmonitor.scheduling import Timetable


def test_an_edited_source_stays_due_until_a_run_under_the_edit_is_recorded(project, server):
    server.routes["/jobs"] = {"jobs": [{"id": 1, "title": "Weaver"}]}
    source = {"spider": "json", "url": f"{server.origin}/jobs", "container": "jobs"}
    source["fields"] = {"id": "id", "title": "title"}
    project.configure(sources={"acme": source})
    project.cli("run")
    timetable = Timetable(project.store)

    def due(out=()):
        return [source.name for source in timetable.due(config, out)]

    project.configure(sources={"acme": source | {"company": "Acme"}})
    config = project.config
    assert due(out={"acme"}) == []  # A retired worker is still running it as it was.
    assert due() == ["acme"]
    assert due(out={"acme"}) == []
    assert due() == ["acme"]  # Its worker crashed.
    project.cli("run")
    assert due() == []
    project.clock.advance(config.sources["acme"].interval)
    assert due() == due() == ["acme"]
