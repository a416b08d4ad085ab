"""What the market's boards are called as sources: `SPIDER:BOARD`, with one tag."""

import re

TAG = "market"

_NAME = re.compile(r"[a-z][a-z0-9_]*:[^\s:]")


def board_name(spider: str, board: str) -> str:
    return f"{spider}:{board}"


def is_board_name(name: str) -> bool:
    return _NAME.match(name) is not None


def spider_in(name: str) -> str:
    return name.partition(":")[0]
