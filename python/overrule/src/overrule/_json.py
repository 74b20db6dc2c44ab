"""Converts the values that tools take and return to JSON."""

import dataclasses
import logging
import math
from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from typing import Any
from uuid import UUID

logger = logging.getLogger("overrule")


class _Null(Enum):
    NULL = None


#: A field that is sent as null. One that is None is left out.
NULL = _Null.NULL

#: Pydantic's models and LangChain's messages, named tuples and SQLAlchemy's rows, and NumPy's numbers and arrays.
_CONVERTERS: Mapping[str, Mapping[str, object]] = {"model_dump": {"by_alias": True}, "_asdict": {}, "tolist": {}}


def _refuse(value: object) -> None:
    raise TypeError(f"A {type(value).__name__} has no JSON form. Use a dict, a dataclass or a Pydantic model.")


def to_json(value: object, unreadable: Callable[[object], None] = _refuse) -> Any:
    """A copy made of JSON's own types. By default it raises TypeError for a value that has no JSON form."""
    if isinstance(value, Enum):
        return to_json(value.value, unreadable)
    if value is None or isinstance(value, (bool, int, str)):
        return value
    if isinstance(value, (float, Decimal)):
        # NaN is how pandas says "missing". A gate stops a call if a value that it reads is missing.
        return float(value) if math.isfinite(value) else None
    if isinstance(value, datetime):
        return (value if value.tzinfo else value.astimezone()).isoformat()
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, (date, time, UUID, PurePath)):
        return str(value)
    if isinstance(value, Mapping):
        return {str(to_json(key, unreadable)): to_json(each, unreadable) for key, each in value.items()}
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return to_json({field.name: getattr(value, field.name) for field in dataclasses.fields(value)}, unreadable)
    for name, options in _CONVERTERS.items():
        if callable(convert := getattr(value, name, None)):
            return to_json(convert(**options), unreadable)
    if isinstance(value, (list, tuple, set, frozenset)):
        return [to_json(each, unreadable) for each in value]
    # Pydantic's URLs, and its secrets, which print masked.
    if type(value).__module__.startswith("pydantic"):
        return str(value)
    return unreadable(value)


def readable_json(value: object, what: str) -> Any:
    """Like `to_json`, with null and a warning for each part that has no JSON form, so that the rest gives facts."""
    left_out: set[str] = set()
    try:
        copy = to_json(value, lambda part: left_out.add(type(part).__name__))
    except RecursionError:
        copy, left_out = {}, {"cycle"}
    if left_out:
        logger.warning("No facts are read from a %s in %s: it has no JSON form.", " or ".join(sorted(left_out)), what)
    return copy


def without_none(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}
