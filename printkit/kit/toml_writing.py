"""Write TOML as a person would: entries under [[headings]], and all that is in them on one line each."""

from collections.abc import Mapping
from typing import Any

import tomlkit


def inline(value: Any) -> Any:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: inline(each) for key, each in value.items()})
        return table
    return [inline(each) for each in value] if isinstance(value, list) else value


def table_of(values: Mapping[str, Any]) -> Any:
    table = tomlkit.table()
    table.update({key: inline(each) for key, each in values.items()})
    return table


def as_toml(tables: Mapping[str, Any]) -> str:
    """Each of `tables` is a table, or a list of them."""
    parts = (
        tomlkit.dumps({name: [table_of(entry)] if isinstance(own, list) else table_of(entry)})
        for name, own in tables.items()
        for entry in (own if isinstance(own, list) else [own])
    )
    return "\n".join(parts)
