"""SQLite reaches the disk by itself, so a program that we only read gets copies in memory."""

import itertools
import os
from contextlib import closing
from sqlite3 import Connection
from sqlite3 import connect as _real_connect
from typing import Any
from urllib.parse import unquote, urlsplit

_numbers = itertools.count()


class DraftDatabases:
    def __init__(self) -> None:
        self._addresses: dict[str, str] = {}  # of each copy, by the real one's absolute path
        self._keepers: list[Connection] = []  # a copy lasts while one is open

    def connect(self, database: Any, *more: Any, uri: bool = False, **named: Any) -> Any:
        """As sqlite3.connect."""
        name = unquote(urlsplit(database).path) if uri else os.fsdecode(database)
        if name in ("", ":memory:"):
            return _real_connect(database, *more, uri=uri, **named)
        path = os.path.abspath(name)
        if path not in self._addresses:
            self._addresses[path] = self._new_copy_of(path)
        return _real_connect(self._addresses[path], *more, uri=True, **named)

    def _new_copy_of(self, path: str) -> str:
        """Its address."""
        address = f"file:pyswip_bridge_draft_{next(_numbers)}?mode=memory&cache=shared"
        self._keepers.append(_real_connect(address, uri=True))
        if os.path.exists(path):
            with closing(_real_connect(path)) as original:
                original.backup(self._keepers[-1])
        return address
