"""A spider's fixtures: `board.toml` says what its board answers, and to what."""

import mimetypes
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote

from pydantic import Field, ValidationError, model_validator

from jobmonitor.config.loading import parse_toml
from jobmonitor.config.values import Table
from jobmonitor.core.errors import UserError
from jobmonitor.system.files import read_bytes, read_text
from jobmonitor.testing.server import Answer, Asked


class Canned(Table):
    """One reply, and the request that it is for."""

    path: str
    has: str = ""  # Text in the query or the body, where requests share a path.
    file: str | None = None
    body: str = ""
    status: int = 200
    headers: dict[str, str] = Field(default_factory=dict)
    detail: bool = False
    lookup: bool = False

    def is_for(self, asked: Asked) -> bool:
        request = unquote(asked.target) + asked.body.decode(errors="replace")
        return unquote(asked.path) == unquote(self.path) and self.has in request

    def answer(self, folder: Path) -> Answer:
        data = read_bytes(folder / self.file) if self.file else self.body.encode()
        kind = mimetypes.guess_type(self.file or "")[0]
        headers = {name.title(): value for name, value in self.headers.items()}
        return Answer(data, self.status, ({"Content-Type": kind} if kind else {}) | headers)

    def __hash__(self) -> int:
        return hash((self.path, self.has))

    def __str__(self) -> str:
        return self.file or f"{self.path} {self.has}".strip()


class Fixtures(Table):
    source: dict[str, Any]
    container: str | None = None  # None where the list is the whole JSON document.
    window: bool = False
    confirms_empty: bool = True
    normal: tuple[Canned, ...] = Field(min_length=1)
    empty: tuple[Canned, ...] = ()
    unknown_board: tuple[Canned, ...] = Field(min_length=1)
    recorded: bool = False  # By `check --record`, which saw the board only as it was that day.

    @model_validator(mode="after")
    def _has_an_empty_board(self) -> Self:
        if not (self.empty or self.recorded):
            raise ValueError("`empty` needs at least one reply")
        return self


def load_fixtures(folder: Path) -> Fixtures:
    path = folder / "board.toml"
    try:
        return Fixtures.model_validate(parse_toml(read_text(path), path))
    except ValidationError as invalid:
        problems = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in invalid.errors())
        raise UserError("\n  ".join([f"Please mend {path}:", *problems])) from None


def first_for(asked: Asked, replies: Sequence[Canned]) -> Canned | None:
    return next((reply for reply in replies if reply.is_for(asked)), None)
