"""Crawling on Scrapyd nodes: deploying the project, and handing out what is due.

- The code reaches a node in an egg, and the config through the database that all of them share.
- Nodes crawl and record. They send no alerts.
- A job that died gives its sources back, and they are due again.
"""
