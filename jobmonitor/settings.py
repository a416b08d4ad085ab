"""Scrapy settings. What differs by source, such as `delay` and `timeout`, is in jobmonitor.toml."""

from jobmonitor import __version__
from jobmonitor.core import limits

BOT_NAME = "jobmonitor"
USER_AGENT = f"jobmonitor/{__version__} (job board monitor)"
COMMANDS_MODULE = "jobmonitor.commands"
SPIDER_LOADER_CLASS = "jobmonitor.spiders.loader.Loader"
SPIDER_MODULES: list[str] = []  # Beside ours, and those of `spider_modules` in jobmonitor.toml.

# A user's own pipelines go below 700, where they see each item before we do.
ITEM_PIPELINES = {
    "jobmonitor.pipelines.validate.ValidatePipeline": 700,
    "jobmonitor.pipelines.dedupe.DedupePipeline": 750,
    "jobmonitor.pipelines.diff.DiffPipeline": 800,
    "jobmonitor.pipelines.outbox.OutboxPipeline": 850,
}
EXTENSIONS = {
    "jobmonitor.extensions.rounds.Rounds": 0,
    "jobmonitor.extensions.completeness.Completeness": 0,  # Extensions have no order to keep.
    "jobmonitor.extensions.process_hooks.ProcessHooks": 0,
    # These two would each listen on a port.
    "scrapy.extensions.telnet.TelnetConsole": None,
    "scrapy.extensions.remote_control.RemoteControl": None,
}
DOWNLOAD_HANDLERS = dict.fromkeys(("data", "file", "ftp", "s3"))  # None turns a scheme off.

# What every board spider runs with: see `spiders.components`. `scrapy shell` and `scrapy fetch`
# keep Scrapy's own. These are copies, since a project that imports the lists above may edit them.
_THEIRS = "scrapy.downloadermiddlewares"
BOARD_COMPONENTS: dict[str, dict[str, int | str | None]] = {
    "ITEM_PIPELINES": {**ITEM_PIPELINES},
    "DOWNLOADER_MIDDLEWARES": {
        # Requests pass these from the lowest number up, and responses from the highest down.
        # The browser is lowest, to be shown only the response that retries and redirects end in.
        "jobmonitor.middlewares.browser.BrowserMiddleware": 40,
        "jobmonitor.middlewares.market.MarketMiddleware": 560,  # Sees a refusal before a retry.
        # Each of these five has the number of the middleware of Scrapy's that it replaces.
        "jobmonitor.middlewares.boundary.BoundaryMiddleware": 50,
        "jobmonitor.middlewares.robots.RobotsMiddleware": 100,
        "jobmonitor.middlewares.retry.RetryMiddleware": 550,
        "jobmonitor.middlewares.boundary.RedirectMiddleware": 600,
        "jobmonitor.middlewares.cookies.CookiesMiddleware": 700,
        f"{_THEIRS}.offsite.OffsiteMiddleware": None,  # Lets a retried request leave the site.
        f"{_THEIRS}.robotstxt.RobotsTxtMiddleware": None,  # Takes a failure for "no rules".
        f"{_THEIRS}.retry.RetryMiddleware": None,  # Ignores Retry-After.
        f"{_THEIRS}.redirect.RedirectMiddleware": None,
        f"{_THEIRS}.redirect.MetaRefreshMiddleware": None,
        f"{_THEIRS}.httpcompression.HttpCompressionMiddleware": None,  # Accepts a cut stream.
        f"{_THEIRS}.cookies.CookiesMiddleware": None,  # Downloads the Public Suffix List.
    },
    "DOWNLOAD_HANDLERS": {
        **DOWNLOAD_HANDLERS,
        "http": "jobmonitor.middlewares.handler.GatedHandler",
        "https": "jobmonitor.middlewares.handler.GatedHandler",
    },
    "EXTENSIONS": {
        **EXTENSIONS,
        "jobmonitor.extensions.throttle.GateThrottle": 0,
        "scrapy.extensions.throttle.AutoThrottle": None,
    },
}

ROBOTSTXT_OBEY = True
COOKIES_ENABLED = False
METAREFRESH_ENABLED = False
REFERER_ENABLED = False
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_MAXSIZE = limits.RESPONSE_BYTES
DOWNLOAD_WARNSIZE = 0
URLLENGTH_LIMIT = limits.URL_CHARS

AUTOTHROTTLE_ENABLED = True
AUTOTHROTTLE_START_DELAY = 0
AUTOTHROTTLE_MAX_DELAY = 10
AUTOTHROTTLE_TARGET_CONCURRENCY = 4.0
DOWNLOAD_DELAY_JITTER = 0

# The number of sources that run at once is what bounds requests; see `runtime.limiter`.
CONCURRENT_REQUESTS = 0
CONCURRENT_REQUESTS_PER_DOMAIN = 16
CONCURRENT_ITEMS = 1
SCHEDULER_PRIORITY_QUEUE = "scrapy.pqueues.ScrapyPriorityQueue"
SCHEDULER_MEMORY_QUEUE = "scrapy.squeues.FifoMemoryQueue"

WARN_ON_GENERATOR_RETURN_VALUE = False
LOG_LEVEL = "INFO"
FEED_EXPORT_ENCODING = "utf-8"
FEED_EXPORTERS = {"csv": "jobmonitor.spiders.feeds.PostingCsvExporter"}
