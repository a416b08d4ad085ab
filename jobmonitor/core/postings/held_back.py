"""Why a new posting that a rule wants may go unannounced. There is no other cause.

Each of these is a guess, so it is stored with the posting, where `jobmonitor why` shows it. A
guess holds back only an opening, and never news of a posting that the user has heard of.
"""

import re
from enum import StrEnum

from jobmonitor.core.postings.content import Content, title_of


class HeldBack(StrEnum):
    TWIN = "twin"
    HIDDEN = "hidden"
    DEAD_PAGE = "dead_page"
    TEST_POSTING = "test_posting"
    CAME_INTO_VIEW = "came_into_view"
    SLID_INTO_VIEW = "slid_into_view"
    ALREADY_OPEN = "already_open"
    PIPELINE = "pipeline"


_MESSAGES = {
    HeldBack.TWIN: "You were already told of the same job, as {twin}.",
    HeldBack.HIDDEN: "You hid this job, or a posting that it repeats.",
    HeldBack.DEAD_PAGE: (
        "Its own page says that the job is filled or has expired. "
        "It is announced if the page revives."
    ),
    HeldBack.TEST_POSTING: "It says that it is a test, and no real job.",
    HeldBack.CAME_INTO_VIEW: (
        "It came into view with an edit of the source or a change of the board's language, "
        "and may have been open before."
    ),
    HeldBack.SLID_INTO_VIEW: (
        "It is older than the other postings, and slid into the part of the list that is read."
    ),
    HeldBack.ALREADY_OPEN: (
        "It seems to have been open before you began to watch, in a part of the board "
        "that earlier runs did not see."
    ),
    HeldBack.PIPELINE: "A pipeline of your own dropped it.",
}

_AD = r"(?:job(?: (?:post(?:ing)?|ad|advert|opening|listing))?|post(?:ing)?|req(?:uisition)?)"
_WARNING = (
    r"(?:please )?(?:do not|don't|dont) apply|(?:bitte )?nicht bewerben"
    r"|(?:merci de )?ne pas postuler"
    r"|no (?:aplicar|postular)|(?:graag )?niet solliciteren|non candidarsi|não se candidate"
)
_PARTING = r"[-–—:|/,.!*()\[\]]"
# The words must stand alone: "Test Engineer" and "Do not apply through an agency" are real jobs.
_IN_A_TITLE = re.compile(
    rf"(?:^|(?!:){_PARTING}|\btest(?: only| {_AD})?) ?(?:{_WARNING}) ?(?:$|{_PARTING})"
    rf"|^\W*(?:test|dummy|fake|teststelle)(?: only| {_AD})?\W*(?:{_WARNING})"
    rf"|(?:^|{_PARTING}) ?(?:(?:test|dummy|fake) {_AD}|testanzeige)"
    rf"[ \d#]*(?:$|{_PARTING})"
    r"|^teststelle[ \d#]*$"  # After a job's name, it is a testing centre.
    r"|^(?:test|dummy)(?: test)*[ \d]*$|^\[(?:test|dummy)\]"
)
# Run on from the title, the words may be meant for some only: "Under 18 do not apply".
_AFTER_A_TITLE = re.compile(rf"(?<![s\d?:])(?<!please) (?:{_WARNING})\W*$")
_ONLY_SOME = re.compile(r"agenc|agentur|recruiters|headhunter|external|third.part|vermittler")
_OPENING = rf"(?:{_AD}|position|vacancy|opening|role)"
_IN_A_TEXT = re.compile(
    rf"(?:^|[.!:*\n] ?)(?:(?:{_WARNING})[ ,;–—-]+)?(?:"
    rf"this is (?:just |only )?a (?:test|dummy|fake) {_AD}"
    rf"|this is (?:just |only )?a test(?:,| and) not a real {_OPENING}"
    rf"|this is (?:just |only )?a test[ .!,;–—-]+(?:{_WARNING})"
    rf"|this (?:{_OPENING} )?(?:is not|isn't) a real (?:job )?{_OPENING}"
    rf"|this {_OPENING} (?:is not real|isn't real|is (?:only |just )?a test)"
    rf"|this {_OPENING} is (?:only )?for test(?:ing)? purposes"
    r"|dies ist (?:nur )?eine test(?:stelle|anzeige|ausschreibung)|dies ist keine echte stelle\w*"
    r"|ceci est une (?:offre|annonce) (?:de )?test|dit is een testvacature"
    r"|esta es una (?:oferta|vacante) de prueba"
    r")(?: only)?(?: ?[.!\n]|$|[ ,;:–—-]+(?:(?:and|so) )?"
    rf"(?:{_WARNING}|(?:is )?not a real|(?:no )?applications"
    r"|(?:it )?(?:is |was )?(?:only )?(?:created |used |exists )?(?:only )?(?:for|to) test))"
)
_SCAM = re.compile(r"scam|fraud|phishing|impost[eo]r|impersonat|betrug|arnaque")
_EDGE = 800  # A warning comes first or last. Between, a text may quote the same words.


def reason_json(code: str, twin: str = "") -> dict[str, str]:
    """A posting's `held_back`. `twin` names the posting that was announced in its place."""
    return {"code": str(code), "message": _MESSAGES[HeldBack(code)].format(twin=twin)}


def is_test(content: Content) -> bool:
    """Whether a posting says outright that it is no real job."""
    title = title_of(content).lower().replace("’", "'")
    says_so = _IN_A_TITLE.search(title) or _AFTER_A_TITLE.search(title)
    if says_so and not (_ONLY_SOME.search(title) and "test" not in title):
        return True
    text = (content.get("description") or "").lower().replace("’", "'")
    found = _IN_A_TEXT.search(text, 0, 2 * _EDGE)
    if not found or found.start() > _EDGE:
        found = _IN_A_TEXT.search(text, max(0, len(text) - _EDGE))
    if not found:
        return False
    return not _SCAM.search(text, max(0, found.start() - _EDGE), found.start())
