"""The floor: a Scrapy spider that fetches and parses the boards, and does nothing else.

Arguments: a JSON file of URLs, and perhaps an ETag to send.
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
    headers = {"If-None-Match": sys.argv[2]} if sys.argv[2:] else {}
    process = CrawlerProcess(quiet | {"COOKIES_ENABLED": False, "DEFAULT_REQUEST_HEADERS": headers})
    process.crawl(Bare, start_urls=json.loads(Path(sys.argv[1]).read_text()))
    process.start()
    print(Bare.postings)
