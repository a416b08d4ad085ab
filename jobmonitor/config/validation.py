"""Turning the config's tables into settings, with every problem reported at once."""

import difflib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import ValidationError

from jobmonitor.config.addresses import split_url
from jobmonitor.config.alerts import AlertConfig, build_routing
from jobmonitor.config.channels import CHANNELS, Channel
from jobmonitor.config.generic import GENERIC
from jobmonitor.config.market import could_be_in_market
from jobmonitor.config.model import Config, TopLevel
from jobmonitor.config.passwords import FOLDER, is_saved_name, with_saved
from jobmonitor.config.sources import Policy, Source
from jobmonitor.config.values import Table, nearest
from jobmonitor.config.vendors import BUILT_IN, VENDORS, Vendor, Vendors, vendors_with
from jobmonitor.core.companies import BoardCompany
from jobmonitor.core.errors import UserError
from jobmonitor.core.market_names import TAG
from jobmonitor.core.secrets import Secrets
from jobmonitor.core.urls import is_web_url

VARIABLE = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)\}")
_MOST_PROBLEMS = 30
_PLAINER = {
    "missing": "this key is required",
    "string_pattern_mismatch": "it must not be blank",
    "too_short": "it must not be empty",
    "int_parsing": "write one whole number, such as 5",
    "int_parsing_size": "write one whole number, such as 5",
    "less_than_equal": "it must be {le:g} or less",
    "greater_than_equal": "it must be {ge:g} or more",
    "string_too_long": "it must have at most {max_length} characters",
    "tuple_type": "it should be a list",
    "dict_type": "it should be a table",
    "model_type": "it should be a table",
}

T = TypeVar("T", bound=Table)


def plain_words(error: Mapping[str, Any]) -> str:
    """What pydantic found wrong with a value."""
    if error["type"] in _PLAINER:
        return _PLAINER[error["type"]].format_map(error.get("ctx", {}))
    return str(error["msg"]).removeprefix("Value error, ").replace("Input", "it")


def build_config(written: Mapping[str, Any], path: Path | None, env: Mapping[str, str]) -> Config:
    reader = _Reader(path, with_saved(env, path))
    override = {"database": env["JOBMONITOR_DATABASE"]} if env.get("JOBMONITOR_DATABASE") else {}
    tables = reader.expand({**written, **override}, "")
    reader.stop_on_problems()
    top = reader.table(TopLevel, tables, "")
    sections = {key: _tables_in(tables.get(key)) for key in ("sources", "channels", "alerts")}
    shared = tables.get("defaults") if isinstance(tables.get("defaults"), dict) else {}
    defaults = reader.table(Policy, shared, "defaults")
    shared = shared if defaults else {}
    own_spiders = bool(tables.get("spider_modules"))
    vendors_with.cache_clear()  # The user's spiders may have changed since the last reading.
    vendors = vendors_with(spider_modules_in(tables), path)
    sources = {
        name: source
        for name, table in sections["sources"].items()
        if (source := reader.source(name, shared | table, vendors, own_spiders))
    }
    channels = {
        name: channel
        for name, table in sections["channels"].items()
        if (channel := reader.channel(name, table))
    }
    alerts = {
        name: alert
        for name, table in sections["alerts"].items()
        if (alert := reader.alert(name, table, sections, sources))
    }
    reader.stop_on_problems()
    assert top is not None
    assert defaults is not None
    tags = {name: source.tags for name, source in sources.items()}
    health = {name: channel.health for name, channel in channels.items()}
    hidden = [value for channel in channels.values() for value in channel.secret_values()]
    hidden += [top.heartbeat.get_secret_value()] if top.heartbeat else []
    if top.scrapyd and top.scrapyd.password:
        hidden.append(top.scrapyd.password.get_secret_value())
    return Config(
        path=path,
        database=_database(top.database, Path.cwd() if override or not path else path.parent),
        top=top,
        defaults=defaults,
        sources=sources,
        market=top.market,
        channels=channels,
        routing=build_routing(alerts, health, top.timezone, tags, has_market=bool(top.market)),
        secrets=Secrets(dict.fromkeys(hidden, "***") | reader.variables),
        written=written,
        passwords={name: reader.env[name] for name in reader.names if is_saved_name(name)},
    )


def build_source(name: str, table: Mapping[str, Any], config: Config) -> Source:
    """A source that is not in the file, with the file's defaults."""
    reader = _Reader(None, {})
    source = reader.source(
        name, {**config.top.defaults, **table}, vendors_of(config), own_spiders=True
    )
    reader.stop_on_problems()
    assert source is not None
    return source


def vendors_of(config: Config) -> Vendors:
    return vendors_with(config.top.spider_modules, config.path)


def spider_modules_in(tables: Mapping[str, Any]) -> tuple[str, ...]:
    """What a config names, even one that is otherwise faulty."""
    named = tables.get("spider_modules")
    names = named if isinstance(named, list | tuple) else [named]
    return tuple(name for name in names if isinstance(name, str))


def expand(value: Any, where: str, env: Mapping[str, str]) -> tuple[Any, dict[str, str]]:
    """`value` with each `${NAME}` filled in, and the placeholders of what was filled in."""
    reader = _Reader(None, env)
    expanded = reader.expand(value, where)
    reader.stop_on_problems()
    return expanded, reader.variables


def _tables_in(section: object) -> dict[str, dict[str, Any]]:
    entries = section.items() if isinstance(section, dict) else ()
    return {name: table for name, table in entries if isinstance(table, dict)}


def _database(value: str, folder: Path) -> str:
    if value.startswith(("postgresql://", "postgres://", "postgresql+psycopg://")):
        return value
    value = value.removeprefix("sqlite:///")
    if "://" in value:
        raise UserError("`database` must be a file's path or a postgresql:// address.")
    return str(folder / Path(value).expanduser())


class _Reader:
    def __init__(self, path: Path | None, env: Mapping[str, str]) -> None:
        self.path = path
        self.env = env
        self.problems: list[str] = []
        self.variables: dict[str, str] = {}
        self.names: set[str] = set()  # Of the variables that were read.

    def complain(self, where: str, problem: str) -> None:
        self.problems.append(f"{where.strip('.')}: {problem}")

    def stop_on_problems(self) -> None:
        if self.problems:
            lines = [f"Please mend {self.path or 'these settings'}:"]
            lines += self.problems[:_MOST_PROBLEMS]
            if len(self.problems) > _MOST_PROBLEMS:
                lines.append(f"and {len(self.problems) - _MOST_PROBLEMS} more")
            raise UserError(Secrets(self.variables).redact("\n  ".join(lines)))

    def expand(self, value: Any, where: str) -> Any:
        if isinstance(value, dict):
            return {key: self.expand(part, f"{where}.{key}") for key, part in value.items()}
        if isinstance(value, list):
            return [self.expand(part, where) for part in value]
        if isinstance(value, str) and "${" in value:
            return VARIABLE.sub(lambda found: self._variable(found[1], where), value)
        return value

    def _variable(self, name: str, where: str) -> str:
        if name not in self.env:
            problem = f"${{{name}}} is not set; export {name} and run this again"
            if is_saved_name(name):
                problem += f", or put the password in the file {FOLDER}/{name} beside the config"
            self.complain(where, problem)
            return ""
        self.names.add(name)
        self.variables[self.env[name]] = f"${{{name}}}"
        return self.env[name]

    def table(self, model: type[T], table: Any, where: str) -> T | None:
        try:
            return model.model_validate(table)
        except ValidationError as invalid:
            for error in invalid.errors():
                keys = [str(key) for key in error["loc"]]
                if error["type"] == "extra_forbidden":
                    problem = f"unknown key; {nearest(keys[-1], _keys(model, keys[:-1]))}"
                else:
                    problem = plain_words(error)
                self.complain(".".join([where, *keys]), problem)
            return None

    def source(
        self, name: str, table: dict[str, Any], vendors: Vendors, own_spiders: bool
    ) -> Source | None:
        where = f"sources.{name}"
        if not name.strip() or not name.isprintable():
            self.complain(where, "give the source a name in printable characters")
        if "name" in table:
            self.complain(f"{where}.name", 'unknown key; did you mean "company"?')
        try:
            table = table | _spider_and_board(table, vendors, own_spiders)
        except ValueError as error:
            self.complain(where, str(error))
            known = {key for model in GENERIC.values() for key in _keys(model, [])}
            for key in sorted(table.keys() - known - {"name"}):
                self.complain(f"{where}.{key}", f"unknown key; {nearest(key, known)}")
            return None
        return self.table(GENERIC.get(table["spider"], Source), table | {"name": name}, where)

    def channel(self, name: str, table: dict[str, Any]) -> Channel | None:
        kind = str(table.get("type", ""))
        if kind not in CHANNELS:
            problem = f'"{kind}" is not a channel type' if kind else "this key is required"
            self.complain(f"channels.{name}.type", f"{problem}; {nearest(kind, CHANNELS)}")
            return None
        return self.table(CHANNELS[kind], table, f"channels.{name}")

    def alert(
        self,
        name: str,
        table: dict[str, Any],
        sections: dict[str, Any],
        sources: Mapping[str, Source],
    ) -> AlertConfig | None:
        alert = self.table(AlertConfig, table, f"alerts.{name}")
        for key in ("channels", "sources") if alert else ():
            for wanted in getattr(alert, key) or ():
                if wanted not in sections[key] and not (
                    key == "sources" and could_be_in_market(wanted)
                ):
                    hint = nearest(wanted, sections[key])
                    self.complain(f"alerts.{name}.{key}", f"there is no [{key}.{wanted}]; {hint}")
        for named in filter(None, map(BoardCompany.named_by, alert.company if alert else ())):
            # Or a renamed board would silence the rule. A name with a colon is in no config.
            if named.source not in sections["sources"] and ":" not in named.source:
                hint = nearest(named.source, sections["sources"])
                self.complain(
                    f"alerts.{name}.company", f"there is no [sources.{named.source}]; {hint}"
                )
        if alert and alert.tags:
            known = {tag.casefold() for source in sources.values() for tag in source.tags}
            for tag in alert.tags:
                if tag.casefold() not in {*known, TAG}:
                    hint = nearest(tag, known)
                    self.complain(f"alerts.{name}.tags", f'no source has the tag "{tag}"; {hint}')
        return alert


def _spider_and_board(
    table: Mapping[str, Any], vendors: Vendors, own_spiders: bool
) -> dict[str, str]:
    spider, url, board = (str(table.get(key, "")) for key in ("spider", "url", "board"))
    if url and not is_web_url(url):
        raise ValueError("`url` must be a full address that starts with https:// or http://")
    if spider in VENDORS:
        return _built_in_board(VENDORS[spider], url, board, vendors)
    if spider:
        built_in = [*VENDORS, *GENERIC]
        may_be_typo = spider not in GENERIC and not own_spiders
        if may_be_typo and difflib.get_close_matches(spider, built_in, cutoff=0.7):
            raise ValueError(f'there is no spider "{spider}"; {nearest(spider, built_in)}')
        is_own = url and not board and spider not in GENERIC and spider in vendors
        if is_own and (named := vendors[spider].board_in(split_url(url))):
            return {"spider": spider, "board": named}
        return {"spider": spider}
    if not url:
        raise ValueError("set `url`, or `spider` and `board`")
    if found := vendors.recognise(url):
        return found._asdict()
    unknown = "`url` is not a board we know; set `spider`, or try `jobmonitor add URL`"
    raise ValueError(vendors.with_problems(unknown))


def _built_in_board(vendor: Vendor, url: str, board: str, vendors: Vendors) -> dict[str, str]:
    spider = vendor.name
    if not vendor.has_boards:
        if not url:
            raise ValueError(f"set the `url` of a {spider} board")
        return {"spider": spider}
    if board:
        return {"spider": spider, "board": BUILT_IN.normal_board(spider, board)}
    for known in (BUILT_IN, vendors):
        if (found := known.recognise(url)) and found.spider == spider:
            return found._asdict()
    if url and (vendor.host_is_board or vendor.paths_on_any_host):
        return {"spider": spider, "board": BUILT_IN.normal_board(spider, url)}
    raise ValueError(f"set `board`, or the `url` of a {spider} board")


def _keys(model: type[Table], path: list[str]) -> list[str]:
    """The valid keys of the table at `path` inside `model`."""
    for key in path:
        annotation = model.model_fields[key].annotation if key in model.model_fields else None
        for option in (annotation, *get_args(annotation)):
            if isinstance(option, type) and issubclass(option, Table):
                model = option
    return [field.alias or key for key, field in model.model_fields.items() if key != "name"]
