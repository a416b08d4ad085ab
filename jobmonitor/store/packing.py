"""Column types that store JSON in less room. Unpacked, facts are a third of a thin posting."""

import zlib
from functools import lru_cache
from typing import Any

import orjson
from sqlalchemy import JSON, Dialect, LargeBinary, TypeDecorator

from jobmonitor.core.postings.content import JOB_FIELDS, Content, thinness

# What most facts have in common. Stored values cannot be read without it, so after an edit raise
# `postings.derived.LAYOUT`.
_USUAL = (
    b'"pay":{"min_minor":,"max_minor":,"currency":"USD","period":"year","text":null},'
    b'"country:GB","country:DE","country:IN","region:apac","region:asia","region:latam",'
    b'"region:emea","region:eu","region:europe","region:worldwide"]],"workplace":"remote"}'
    b'{"places":[["Remote, United States",["city:","country:US","metro:","region:americas",'
    b'"region:north-america","state:US-CA-county"],false,false,"country:US"]],"workplace":null}'
    b'"New York""San Francisco""London""sales","marketing","operations","software"],'
    b'"level":"manager","level":"senior","years":null,"sponsorship":null,"employment":"full_time",'
    b'{"countries":["US"],"cities":[],"regions":[],"remote":false,"roles":[],"talent_pool":false,'
    b'"deadline":null,"level":null,"years":null,"sponsorship":null,"employment":null,"pay":null,'
    b'"workplace":null,"because":{"countries":"","cities":"","remote":"Remote","workplace":"",'
    b'"roles":"Senior Software Engineer Manager","level":"Senior","employment":"Full-time"}}'
)
_WINDOW_BITS = -11  # No header, and 2 KB: a larger window takes longer to set up than to use.
_MEMORY_LEVEL = 2


def unpack(packed: bytes | None) -> Any:
    if packed is None:
        return None
    return orjson.loads(zlib.decompressobj(_WINDOW_BITS, _USUAL).decompress(packed))


@lru_cache(maxsize=1024)  # A board repeats its places.
def _compressed(data: bytes) -> bytes:
    packer = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL, zdict=_USUAL)
    return packer.compress(data) + packer.flush()


class PackedJson(TypeDecorator[Any]):
    """Compressed. SQL can compare such values, and cannot look inside them."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> bytes | None:
        return None if value is None else _compressed(orjson.dumps(value))

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> Any:
        return unpack(value)


class ContentJson(TypeDecorator[Any]):
    """A posting's content. A thin one, whose fields are mostly null, is stored without those."""

    impl = JSON(none_as_null=True)
    cache_ok = True

    def process_bind_param(self, value: Content | None, dialect: Dialect) -> Content | None:
        if value is None or not thinness(value):
            return value
        return {name: part for name, part in value.items() if part is not None}

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        is_thin = isinstance(value, dict) and thinness(value)  # A query may ask for one field.
        return dict.fromkeys(JOB_FIELDS) | value if is_thin else value
