"""Columns whose values SQLite keeps packed. A query can select them, but not look inside.

SQLite lets any column hold bytes, so a plain value is read as well. PostgreSQL's are all plain:
it compresses long values by itself.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from sqlalchemy import JSON, Dialect, String, TypeDecorator

from workers.store.packing import pack_json, pack_text, unpack_json, unpack_text

_Processor = Callable[[Any], Any] | None
# Each pass reads a paragraph's revisions anew.
_unpack_again = lru_cache(maxsize=8192)(unpack_text)


class PackedText(TypeDecorator[str]):
    impl, cache_ok = String, True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> Any:
        return pack_text(value) if value and dialect.name == "sqlite" else value

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return _unpack_again(value) if isinstance(value, bytes) else value


class PackedJSON(TypeDecorator[Any]):
    impl, cache_ok = JSON, True

    def bind_processor(self, dialect: Dialect) -> _Processor:
        return pack_json if dialect.name == "sqlite" else super().bind_processor(dialect)

    def result_processor(self, dialect: Dialect, coltype: Any) -> _Processor:
        if dialect.name == "sqlite":
            return unpack_json
        return super().result_processor(dialect, coltype)
