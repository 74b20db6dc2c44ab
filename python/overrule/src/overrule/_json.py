"""Converts the values that tools take and return to JSON."""

import dataclasses
import math
from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from typing import Any
from uuid import UUID


class _Null(Enum):
    NULL = None


#: A field that is sent as null. One that is None is left out.
NULL = _Null.NULL


def to_json(value: object) -> Any:
    """A copy made of JSON's own types. Raises TypeError for a value that has no JSON form."""
    if isinstance(value, Enum):
        return to_json(value.value)
    if value is None or isinstance(value, (bool, int, str)):
        return value
    if isinstance(value, (float, Decimal)):
        # NaN is how pandas says "missing".
        return float(value) if math.isfinite(value) else None
    if isinstance(value, datetime):
        return (value if value.tzinfo else value.astimezone()).isoformat()
    if isinstance(value, (date, UUID)):
        return str(value)
    if isinstance(value, Mapping):
        return {str(to_json(key)): to_json(each) for key, each in value.items()}
    if isinstance(value, (list, tuple, set, frozenset)):
        return [to_json(each) for each in value]
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: to_json(getattr(value, field.name)) for field in dataclasses.fields(value)}
    # Pydantic's models and LangChain's messages, and NumPy's numbers and arrays.
    for name, options in (("model_dump", {"by_alias": True}), ("tolist", {})):
        if callable(convert := getattr(value, name, None)):
            return to_json(convert(**options))
    raise TypeError(f"A {type(value).__name__} has no JSON form. Use a dict, a dataclass or a Pydantic model.")


def without_none(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}
