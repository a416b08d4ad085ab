"""Scrapy commands that we override. `COMMANDS_MODULE` names this package."""
