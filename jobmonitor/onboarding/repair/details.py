"""Finding a posting's text again on its own page."""

from jobmonitor.core.errors import Unreadable
from jobmonitor.core.repairs import bare_title
from jobmonitor.core.urls import host_of
from jobmonitor.extract.elements import text_of
from jobmonitor.extract.queries import matches
from jobmonitor.onboarding.findings import Asking
from jobmonitor.onboarding.repair.trials import Trial
from jobmonitor.onboarding.shapes import names_of
from jobmonitor.spiders import Reply

_ENDS = 60  # Characters at each end of a text, by which it is known.
_MOST_BOXES = 2_000


def description_selector(trial: Trial) -> Asking[str | None]:
    """The smallest element with a name of its own that holds a known posting's description."""
    texts = {each["id"]: bare_title(each["description"]) for each in trial.known.postings}
    for posting in trial.found.postings:
        text = texts.get(trial.carried.same.get(posting["id"]))
        if text and host_of(posting["url"]) == host_of(trial.found.table["url"]):
            reply = yield posting["url"]
            return _holder_of(text, reply) if isinstance(reply, Reply) else None
    return None


def _holder_of(text: str, reply: Reply) -> str | None:
    try:
        root = reply.html.root
    except Unreadable:
        return None
    for element in reversed(list(root.iter("main", "article", "section", "div"))[:_MOST_BOXES]):
        shown = bare_title(text_of(element))
        if text[:_ENDS] in shown and text[-_ENDS:] in shown:
            names = [*names_of(element), *({element.tag} & {"main", "article"})]
            if own := [name for name in names if len(matches(root, name)) == 1]:
                return own[0]
    return None
