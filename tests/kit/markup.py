"""Pages that carry schema.org JobPosting."""

import json


def block(value):
    text = value if isinstance(value, str) else json.dumps(value)
    return f'<script type="application/ld+json">{text}</script>'


def posting(title, **more):
    return {"@type": "JobPosting", "title": title, "description": f"Be our {title}.", **more}


def page(*values, body=""):
    return f"<html><head>{''.join(map(block, values))}</head><body>{body}</body></html>"
