"""The floor: a Scrapy spider that fetches and parses the boards, and does nothing else.

Its argument is a JSON file of URLs.
"""

import json
import sys
from pathlib import Path

from scrapy import Spider
from scrapy.crawler import CrawlerProcess


class Bare(Spider):
    name = "bare"
    postings = 0

    def parse(self, response):
        Bare.postings += len(response.json()["jobs"])


if __name__ == "__main__":
    quiet = {"LOG_ENABLED": False, "TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False}
    process = CrawlerProcess(quiet | {"COOKIES_ENABLED": False})
    process.crawl(Bare, start_urls=json.loads(Path(sys.argv[1]).read_text()))
    process.start()
    print(Bare.postings)
