"""Crawling on Scrapyd nodes: deploying the project, and handing out what is due."""
