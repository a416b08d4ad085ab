"""What the tests of health share."""

from tests.kit.project import codes

DEGRADED = 3


def watch(project, hook, **sources):
    """Watch the sources, with every opening and closing sent to `hook`."""
    rule = {"channels": ["hook"], "on": ["added", "restored", "deleted"]}
    project.tables["sources"] = {}
    project.configure(sources=sources, channels={"hook": hook.channel}, alerts={"all": rule})


def run(project, *words, after="30m", code=0):
    project.clock.advance(after)
    return project.json("run", *words, code=code)


def status(project):
    return {found["source"]: found for found in project.json("status")}


def healths(project):
    return {name: found["health"] for name, found in status(project).items()}


def reasons(project, source="acme"):
    return codes(status(project)[source])


def heard(hook):
    """The alerts since the last call, as (kind, a posting's title or else the source)."""
    alerts = [
        (a["kind"], a["posting"]["title"] if a["posting"] else a["source"]) for a in hook.alerts
    ]
    hook.accepted.clear()
    return alerts
