"""The decorator that checks a tool's call before the function runs, for sync and async functions alike."""

import contextlib
import dataclasses
import functools
import inspect
from collections.abc import Awaitable, Callable, Collection, Coroutine, Iterator, Mapping
from typing import Any, ParamSpec, Protocol, TypeVar, overload

import anyio

from ._invocation import Invocation, read_invocation
from ._results import Stopped
from ._threads import in_thread

P = ParamSpec("P")
R = TypeVar("R")

#: With these, a tool tells Pydantic AI or LangGraph that it has not acted, and is to be called again.
PAUSES = frozenset({"ApprovalRequired", "CallDeferred", "ModelRetry", "GraphInterrupt"})

#: Stands for the result of a tool that raised one of them.
PAUSED = object()


class ToolDecorator(Protocol):
    @overload
    def __call__(
        self, function: Callable[P, Coroutine[Any, Any, R]], /
    ) -> Callable[P, Coroutine[Any, Any, R | Stopped]]: ...
    @overload
    def __call__(self, function: Callable[P, R], /) -> Callable[P, R | Stopped]: ...


#: Checks a call. It returns the stop, or else a function that is given the tool's result.
Guard = Callable[[Invocation], Stopped | Callable[[object], None]]


@contextlib.contextmanager
def _noting_pause(done: Callable[[object], None]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if any(each.__name__ in PAUSES for each in type(error).__mro__):
            done(PAUSED)
        raise


async def _finish(work: Awaitable[object], done: Callable[[object], None]) -> object:
    with _noting_pause(done):
        result = await work
    # The action has been carried out, so it is recorded even if the run is cancelled now.
    with anyio.CancelScope(shield=True):
        await in_thread(done)(result)
    return result


def guard_tool(
    function: Callable[..., Any],
    name: str | None,
    guard: Guard,
    load: Callable[[Mapping[str, Any]], object] | None = None,
    ignore: Collection[str] = (),
) -> Any:
    """Wraps a tool. It keeps the signature and the docstring, from which frameworks build the tool's schema."""
    if not inspect.isfunction(inspect.unwrap(function)) and not inspect.ismethod(function):
        raise TypeError("Overrule's decorator takes a function. Put it below the framework's own decorator.")
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError(f"{function.__name__} is a generator. Call `check` inside it instead.")
    if inspect.iscoroutinefunction(load) and not inspect.iscoroutinefunction(function):
        raise TypeError(f"`case` is async, so {function.__name__} must be async too.")
    signature = inspect.signature(function)
    if unknown := sorted(set(ignore) - set(signature.parameters)):
        raise TypeError(f"`ignore` names {unknown}, which {function.__name__} does not take.")

    def begin(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Invocation:
        call = read_invocation(function, name, signature.bind(*args, **kwargs), ignore)
        return dataclasses.replace(call, loaded=load(call.arguments)) if load else call

    @functools.wraps(function)
    def run(*args: Any, **kwargs: Any) -> Any:
        done = guard(begin(args, kwargs))
        if not callable(done):
            return done
        with _noting_pause(done):
            result = function(*args, **kwargs)
        # Another decorator may have hidden that the function is async.
        if inspect.iscoroutine(result):
            return _finish(result, done)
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
        return await _finish(function(*args, **kwargs), done)

    return run_async if inspect.iscoroutinefunction(function) else run
