"""What a spider declares about its vendor. docs/adding-a-spider.md shows how each is written."""

from collections.abc import Sequence
from typing import Any, ClassVar

TESTED_ON = {"recordings": "recorded replies", "mocks": "mocks written from descriptions"}


class Declarations:
    """Class attributes of `BoardSpider`.

    After changing one in a built-in spider, run `python -m tests.spiders.tables`.
    """

    # Where its boards are.

    addresses: ClassVar[Sequence[str]] = ()
    """Where a URL names the board, such as "{board}.hirely.example". The first that fits counts."""
    domains: ClassVar[Sequence[str]] = ()
    """The vendor's domains. A URL on one that fits no address is said to name no board.

    One that starts with `^` is a regular expression for the whole host.
    """
    own_paths: ClassVar[Sequence[str]] = ()
    """Words that start a path of the vendor's own, and so are no board there, such as "api"."""
    host_is_board: ClassVar[bool] = False
    """Whether an employer's own host can be a board."""
    paths_on_any_host: ClassVar[bool] = False
    """Whether `addresses` apply off `domains` too, once a source names this spider."""

    # How a board is spelt.

    board_shape: ClassVar[str] = ""
    """A regular expression. A board goes into URLs, so admit nothing that could lead elsewhere.

    It may hold `{token}` (a path's segment), `{label}` (a host's) and `{host}`.
    """
    board_suffix: ClassVar[str] = ""
    """Added to a board that has no dot, where a board is a whole host."""
    default_parts: ClassVar[str] = ""
    """A regular expression for a part that an address may state, and that goes without saying."""
    case_matters: ClassVar[bool] = False
    """Whether "Acme" and "acme" are two boards."""
    same_board_without: ClassVar[str] = ""
    """A regular expression for the part in which two spellings of one board may differ."""

    # How `add` names a source.

    name_part: ClassVar[int] = -1
    """Which of a board's parts, between slashes, stands for the employer."""
    boards_are_codes: ClassVar[bool] = False
    """Whether that part is a code, so that the company makes a better name."""
    names_company: ClassVar[bool] = True
    """False where postings never state their company, so that `add` writes one."""

    # How `add` finds a board.

    script_signs: ClassVar[Sequence[tuple[str, str]]] = ()
    """Pairs of a lower-case word in a script, and an expression whose group is then the board."""
    asset_signs: ClassVar[Sequence[str]] = ()
    """Text in the URL of a script or style sheet, which shows that the page's host is a board."""
    page_signs: ClassVar[Sequence[str]] = ()
    """Text anywhere in a page's HTML that shows the same, such as a script's variable."""
    url_signs: ClassVar[Sequence[str]] = ()
    """Expressions for the path, query and fragment of a URL on an employer's own host.

    They only suggest the vendor. A group is a posting's id, by which a board can be proved.
    """
    site_sign: ClassVar[str] = ""
    """An expression for such a URL, whose group is the site of a `{host}/{token}` board.

    The host is then looked for in the page.
    """
    false_signs: ClassVar[Sequence[str]] = ()
    """Text in a link to the vendor that is no sign of a board, such as a login for staff."""
    robots_names_boards: ClassVar[bool] = False
    """Whether the sitemaps in a tenant's robots.txt lie under the addresses of its boards."""

    # How `add` guesses a board from a company's name.

    name_joiners: ClassVar[Sequence[str]] = ()
    """What boards have between a name's words, likeliest first. Without any, none is guessed.

    Declare them only where one quick request tells a board from a name that is none.
    """
    is_common: ClassVar[bool] = False
    """Whether it is asked first, in several spellings. The others get one, if those fail."""
    regions: ClassVar[Sequence[tuple[str, str]]] = ()
    """For each further region, what its boards start with, and its `example`."""

    # How fast it may be asked.

    shared_pace: ClassVar[float] = 0
    """The most requests a second, where the vendor limits an address across its boards' hosts.

    Those hosts then share one Retry-After too.
    """
    pace_counted_over: ClassVar[int] = 1
    """So many requests may come faster, where the limit is such as "100 in 10 minutes"."""
    pace_for_each: ClassVar[str] = ""
    """An expression for the part of a host, such as a data centre, that has a limit of its own."""
    limit_statuses: ClassVar[Sequence[int]] = ()
    """What it answers over that limit in place of a 429. The user is told to ask less often."""

    daily_budget: ClassVar[int] = 2_000
    """The most requests that the market sends it in a day: well within what it tolerates."""
    in_market: ClassVar[bool] = False
    """Whether the market reads it by default, which needs a list of about one request."""

    # What users are told.

    example: ClassVar[str] = ""
    """A board's address, without its scheme, with capitals for what varies."""
    public_board: ClassVar[str] = ""
    """The URL of a real board, on which a scheduled check tries the spider."""
    board_forms: ClassVar[str] = "`NAME`"
    """What a source's `board` may be, for the docs."""
    requests_per_run: ClassVar[str] = "1"
    """For the docs."""
    tested_on: ClassVar[str] = "mocks"
    """A key of `TESTED_ON`."""
    needs_permission: ClassVar[bool] = False
    """Whether the vendor's robots.txt refuses us, so that a source needs `permission`."""
    window: ClassVar[bool] = False
    """Whether nothing can prove the list whole, so that its walk returns `Reason("window")`."""
    notice: ClassVar[str] = ""
    """Printed once by an `add` that adds such a board."""


def declared_by(spider: type) -> dict[str, Any]:
    """The spider's `name`, and the declarations that it makes or inherits.

    A user's spider that is based on a built-in one does not take over that one's addresses.
    """
    classes = [each for each in spider.__mro__ if each is not Declarations]
    if not spider.__module__.startswith("jobmonitor."):
        classes = [each for each in classes if not each.__module__.startswith("jobmonitor.")]
    written = {name for each in classes for name in vars(each)}
    names = ["name", *(name for name in Declarations.__annotations__ if name in written)]
    return {name: getattr(spider, name) for name in names}
