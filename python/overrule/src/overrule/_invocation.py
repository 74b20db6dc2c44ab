"""Reads a call of a tool's function as the call that the model made."""

import contextlib
import dataclasses
import inspect
import sys
import typing
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

from ._json import to_json

#: The classes that frameworks pass to a tool beside the model's arguments.
CONTEXT_CLASSES = frozenset({"RunContext", "RunContextWrapper", "ToolContext", "ToolRuntime", "Context"})


@dataclass(frozen=True)
class Invocation:
    name: str
    #: The model's arguments, with the function's defaults.
    arguments: Mapping[str, Any]
    #: The call's id, if the framework passed a context that has one.
    call_id: str | None
    #: Whether these are the arguments that a framework makes of the given ones, as the model or a person wrote them.
    has_arguments: Callable[[Mapping[str, Any]], bool]
    #: The arguments that have their default values, which the model may have left out.
    defaults: Mapping[str, Any]
    #: What `load` returned.
    loaded: Any = None


def _is_context(value: object) -> bool:
    # Not the host's own `Context`, which may be an argument that a gate must see.
    return any(
        each.__name__ in CONTEXT_CLASSES and (each.__name__ != "Context" or "mcp" in each.__module__)
        for each in type(value).__mro__
    )


def _fields_of(value: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
    """The fields of a dataclass or a Pydantic model, and the defaults among them."""
    if dataclasses.is_dataclass(value):
        fields = dataclasses.fields(value)
        made = {each.name: each.default_factory() for each in fields if callable(each.default_factory)}
        return {each.name: getattr(value, each.name) for each in fields}, {f.name: f.default for f in fields} | made
    if not hasattr(value, "model_fields_set"):
        return None
    keys = {name: field.alias or name for name, field in type(value).model_fields.items()}
    values = {keys.get(name, name): each for name, each in value}
    return values, {key: values[key] for name, key in keys.items() if name not in value.model_fields_set}


def _at_default(values: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    def within(value: Any) -> Any:
        if isinstance(value, (list, tuple)):
            return [within(each) for each in value]
        fields = None if isinstance(value, type) else _fields_of(value)
        return _at_default(*fields) if fields else None

    def is_default(key: str) -> bool:
        # An array's `==` gives no boolean.
        return key in defaults and (defaults[key] is values[key] or (defaults[key] == values[key]) is True)

    return {key: each if is_default(key) else within(each) for key, each in values.items()}


def _has_fields(values: Mapping[Any, Any], defaults: Mapping[str, Any], written: object) -> bool:
    if not isinstance(written, dict) or not set(written) <= set(map(str, values)):
        return False
    return all(
        _is_parsed_from(each, written[str(key)]) if str(key) in written else key in defaults and defaults[key] == each
        for key, each in values.items()
    )


def _is_parsed_from(value: Any, written: object) -> bool:
    if fields := _fields_of(value):
        return _has_fields(*fields, written)
    if isinstance(value, Mapping):
        return _has_fields(value, {}, written)
    if isinstance(value, (list, tuple)) and isinstance(written, list):
        return len(value) == len(written) and all(map(_is_parsed_from, value, written))
    if isinstance(written, str):
        with contextlib.suppress(ValueError, ArithmeticError):
            if isinstance(value, (int, float, Decimal)):
                return Decimal(written) == Decimal(str(value))
            if isinstance(value, datetime):
                return datetime.fromisoformat(written.replace("Z", "+00:00")).timestamp() == value.timestamp()
            if isinstance(value, UUID):
                return UUID(written) == value
    return bool(to_json(value) == written)


def _pydantic_ai_context() -> object:
    """The context of the Pydantic AI run that this code is in, which a tool need not take as an argument."""
    current = getattr(sys.modules.get("pydantic_ai._run_context"), "get_current_run_context", None)
    return current() if current else None


def _sole_record(
    function: Callable[..., Any], arguments: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]] | None:
    """Pydantic AI gives the model the fields of a tool's only argument, if that is a model, dataclass or TypedDict."""
    if len(arguments) != 1 or not _pydantic_ai_context():
        return None
    [(name, value)] = arguments.items()
    with contextlib.suppress(NameError):
        if isinstance(value, dict) and hasattr(typing.get_type_hints(function).get(name), "__required_keys__"):
            return value, {}
    return _fields_of(value)


def read_invocation(
    function: Callable[..., Any], name: str | None, bound: inspect.BoundArguments, ignore: Collection[str]
) -> Invocation:
    bound.apply_defaults()
    parameters = bound.signature.parameters
    given: dict[str, Any] = {}
    for key, value in bound.arguments.items():
        if parameters[key].kind is inspect.Parameter.VAR_KEYWORD:
            given.update(value)
        elif key not in ("self", "cls"):
            given[key] = value
    context = next(filter(_is_context, given.values()), None) or _pydantic_ai_context()
    known_as = getattr(context, "tool_name", None)
    if known_as and not name and known_as != function.__name__:
        raise RuntimeError(
            f'The model calls {function.__name__} as "{known_as}", so a gate on either name could miss it. '
            "Give Overrule's decorator the `name` that its lessons use."
        )
    arguments = {key: value for key, value in given.items() if key not in ignore and not _is_context(value)}
    defaults = {key: each.default for key, each in parameters.items() if each.default is not each.empty}
    arguments, defaults = _sole_record(function, arguments) or (arguments, defaults)

    def has_arguments(written: Mapping[str, Any]) -> bool:
        with contextlib.suppress(TypeError):
            return _has_fields(arguments, defaults, to_json(written))
        return False

    call_id = getattr(context, "tool_call_id", None)
    at_default: Mapping[str, Any] = {}
    # Such arguments have no JSON form either, so the check stops the call.
    with contextlib.suppress(RecursionError):
        at_default = _at_default(arguments, defaults)
    return Invocation(name or function.__name__, arguments, call_id, has_arguments, at_default)
