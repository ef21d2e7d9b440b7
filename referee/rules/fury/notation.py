"""Matches and events as plain JSON values, and back. Anything unreadable raises ValueError."""

from dataclasses import asdict, is_dataclass
from enum import Enum
from typing import Any, get_args, get_origin, get_type_hints

from referee.cards.shipped import EDITION
from referee.language import tr
from referee.rules.fury.events import Event
from referee.rules.fury.options import Match

VERSION = 4
_EVENTS = {kind.__name__: kind for kind in get_args(Event)}


def spell(value: Match | Event) -> dict[str, Any]:
    label = {"version": VERSION} if isinstance(value, Match) else {"event": type(value).__name__}
    return {**label, **asdict(value)}


def read_match(written: Any) -> Match:
    written = {"edition": 1, **_read(dict, written)}  # Version 1 knew no other.
    if _read(int, written.get("version")) > VERSION or _read(int, written["edition"]) > EDITION:
        raise ValueError(tr("it was saved by a newer version of tangram-referee"))
    return _read(Match, written)


def read_event(written: Any) -> Event:
    name = _read(str, _read(dict, written).get("event"))
    if name not in _EVENTS:
        raise ValueError(f"'{name[:40]}' is not an event")
    return _read(_EVENTS[name], written)


def _read(kind: Any, value: Any) -> Any:
    if get_origin(kind) is tuple:
        return tuple(_read(get_args(kind)[0], item) for item in _read(list, value))
    if isinstance(kind, type) and is_dataclass(kind):
        hints, given = get_type_hints(kind), _read(dict, value)
        try:
            return kind(**{name: _read(hints[name], given[name]) for name in hints if name in given})
        except TypeError as error:
            raise ValueError(f"a {kind.__name__} is incomplete") from error
    if issubclass(kind, Enum):
        return kind(value)
    if kind is float and type(value) in (int, float) and abs(value) < 1e15:
        return float(value)
    if kind is float or type(value) is not kind:
        raise ValueError(f"{str(value)[:40]} is not of the kind {kind.__name__}")
    return value
