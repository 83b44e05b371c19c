"""A key-value store in the PostgreSQL table replit_db, behind the calls that the app already makes."""

import json
import os
from collections.abc import MutableMapping

import psycopg2

# From its version 3, the old client saved a change inside a list or a dict that it had returned.
SAVES_CHANGES = 1

_connections = {}


def _query(sql, values=(), may_retry=True):
    # A forked worker must not share its parent's connection.
    process = os.getpid()
    try:
        if process not in _connections:
            connection = psycopg2.connect(os.environ["DATABASE_URL"])
            connection.autocommit = True
            _connections[process] = connection
        with _connections[process].cursor() as cursor:
            cursor.execute(sql, values)
            return cursor.fetchall()
    except (psycopg2.OperationalError, psycopg2.InterfaceError):
        # The server may have closed an idle connection.
        _connections.pop(process, None)
        if not may_retry:
            raise
        return _query(sql, values, False)


def _saving_type(base, methods):
    """A subclass of list or dict that calls its `save` after each of these methods."""

    def saving(method):
        def call(self, *args, **options):
            result = method(self, *args, **options)
            self.save()
            return result

        return call

    members = {name: saving(getattr(base, name)) for name in f"__setitem__ __delitem__ clear pop {methods}".split()}
    members["value"] = property(base)
    members["__reduce_ex__"] = lambda self, _: (base, (base(self),))
    return type(base.__name__, (base,), members)


_List = _saving_type(list, "__iadd__ __imul__ append extend insert remove reverse sort")


class _Dict(_saving_type(dict, "popitem setdefault update")):
    def get(self, key, default=None):
        return self[key] if key in self else _watched(default, lambda value: self.__setitem__(key, value))


def _watched(value, store):
    """The same value, which is given whole to `store` after each change at any depth."""

    def wrap(item):
        if isinstance(item, dict):
            item = _Dict({key: wrap(inner) for key, inner in item.items()})
        elif isinstance(item, list):
            item = _List(map(wrap, item))
        else:
            return item
        item.save = lambda: store(whole)
        return item

    whole = wrap(value) if SAVES_CHANGES else value
    return whole


class KeyValues(MutableMapping):
    def __getitem__(self, key):
        return _watched(json.loads(self.get_raw(key)), lambda value: self.set(key, value))

    def get(self, key, default=None):
        return super().get(key, _watched(default, lambda value: self.set(key, value)))

    def get_raw(self, key):
        for (value,) in _query("select value from replit_db where key = %s", [str(key)]):
            return value
        raise KeyError(key)

    def set(self, key, value):
        self.set_bulk({key: value})

    __setitem__ = set

    def set_raw(self, key, value):
        self.set_bulk_raw({key: value})

    def set_bulk(self, values):
        self.set_bulk_raw({key: self.dumps(value) for key, value in values.items()})

    def set_bulk_raw(self, values):
        _query(
            "insert into replit_db select * from unnest(%s::text[], %s::text[]) "
            "on conflict (key) do update set value = excluded.value returning key",
            [list(map(str, values)), list(map(str, values.values()))],
        )

    def __delitem__(self, key):
        if not _query("delete from replit_db where key = %s returning key", [str(key)]):
            raise KeyError(key)

    def prefix(self, prefix):
        rows = _query('select key from replit_db where starts_with(key, %s) order by key collate "C"', [str(prefix)])
        return tuple(key for (key,) in rows)

    def __iter__(self):
        return iter(self.prefix(""))

    def __len__(self):
        return len(self.prefix(""))

    def dumps(self, value):
        return json.dumps(value, separators=(",", ":"))

    def close(self):
        connection = _connections.pop(os.getpid(), None)
        if connection:
            connection.close()


db = KeyValues()
