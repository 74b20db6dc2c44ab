"""The decorator that checks a tool's call before the function runs, for sync and async functions alike."""

import dataclasses
import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass
from typing import Any, ParamSpec, Protocol, TypeVar, overload

import anyio

from ._results import Stopped
from ._threads import in_thread

P = ParamSpec("P")
R = TypeVar("R")

#: The classes that frameworks pass to a tool beside the model's arguments.
CONTEXT_CLASSES = frozenset({"RunContext", "RunContextWrapper", "ToolContext", "ToolRuntime", "Context"})


class ToolDecorator(Protocol):
    @overload
    def __call__(
        self, function: Callable[P, Coroutine[Any, Any, R]], /
    ) -> Callable[P, Coroutine[Any, Any, R | Stopped]]: ...
    @overload
    def __call__(self, function: Callable[P, R], /) -> Callable[P, R | Stopped]: ...


@dataclass(frozen=True)
class Invocation:
    name: str
    #: The model's arguments, with the function's defaults.
    arguments: Mapping[str, Any]
    #: The call's id, if the framework passed a context that has one.
    call_id: str | None
    #: The default value of each argument that has one.
    defaults: Mapping[str, Any]
    #: What `load` returned.
    loaded: Any = None


#: Checks a call. It returns the stop, or else a function that is given the tool's result.
Guard = Callable[[Invocation], Stopped | Callable[[object], None]]


def _is_context(value: object) -> bool:
    # Not the host's own `Context`, which may be an argument that a gate must see.
    return any(
        each.__name__ in CONTEXT_CLASSES and (each.__name__ != "Context" or "mcp" in each.__module__)
        for each in type(value).__mro__
    )


def _invocation(name: str, bound: inspect.BoundArguments) -> Invocation:
    bound.apply_defaults()
    given: dict[str, Any] = {}
    for key, value in bound.arguments.items():
        if bound.signature.parameters[key].kind is inspect.Parameter.VAR_KEYWORD:
            given.update(value)
        elif key not in ("self", "cls"):
            given[key] = value
    contexts = [value for value in given.values() if _is_context(value)]
    call_id = next((getattr(context, "tool_call_id", None) for context in contexts), None)
    arguments = {key: value for key, value in given.items() if not _is_context(value)}
    parameters = bound.signature.parameters.values()
    defaults = {
        each.name: each.default for each in parameters if each.name in arguments and each.default is not each.empty
    }
    return Invocation(name, arguments, call_id, defaults)


def guard_tool(
    function: Callable[..., Any],
    name: str | None,
    guard: Guard,
    load: Callable[[Mapping[str, Any]], object] | None = None,
) -> Any:
    """Wraps a tool. It keeps the signature and the docstring, from which frameworks build the tool's schema."""
    if not inspect.isfunction(inspect.unwrap(function)) and not inspect.ismethod(function):
        raise TypeError("Overrule's decorator takes a function. Put it below the framework's own decorator.")
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError(f"{function.__name__} is a generator. Call `check` inside it instead.")
    if inspect.iscoroutinefunction(load) and not inspect.iscoroutinefunction(function):
        raise TypeError(f"`case` is async, so {function.__name__} must be async too.")
    signature = inspect.signature(function)

    def begin(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Invocation:
        call = _invocation(name or function.__name__, signature.bind(*args, **kwargs))
        return dataclasses.replace(call, loaded=load(call.arguments)) if load else call

    @functools.wraps(function)
    def run(*args: Any, **kwargs: Any) -> Any:
        done = guard(begin(args, kwargs))
        if not callable(done):
            return done
        result = function(*args, **kwargs)
        done(result)
        return result

    @functools.wraps(function)
    async def run_async(*args: Any, **kwargs: Any) -> Any:
        call = begin(args, kwargs)
        if isinstance(call.loaded, Awaitable):
            call = dataclasses.replace(call, loaded=await call.loaded)
        done = await in_thread(guard)(call)
        if not callable(done):
            return done
        result = await function(*args, **kwargs)
        # The action has been carried out, so it is recorded even if the run is cancelled now.
        with anyio.CancelScope(shield=True):
            await in_thread(done)(result)
        return result

    return run_async if inspect.iscoroutinefunction(function) else run
