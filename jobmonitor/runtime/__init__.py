"""Starting crawls, and what the crawls of one process share.

- There is one Crawler for each kind of spider, and one `Session` for them all.
- The session holds the config, the run store, each host's gate (its rate limiter) and robots.txt.
- Components reach the database only through the run store, and no transaction spans a download.
- Scrapy is set up as `scrapy crawl` sets it up. Its private names are used in `private` alone.
"""
