"""Crawling from Python, without the `scrapy` command."""
