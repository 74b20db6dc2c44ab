"""The entry point."""

import inspect
import os
from collections.abc import Callable, Mapping
from typing import Any

import httpx

from ._agent import Agent
from ._connection import STORE_TIMEOUT, Connection
from ._kind import Kind
from ._results import StoppedCall
from ._threads import in_thread


class Overrule:
    """A client for an Overrule runtime. Make one for the process: it is safe to share between threads and tasks.

    Args:
        url: Where the runtime is mounted. Defaults to `OVERRULE_URL`.
        key: A key with the role `agent`. Defaults to `OVERRULE_KEY`.
        capture_key: A key with the role `capture`. Defaults to `OVERRULE_CAPTURE_KEY`. Without it nothing is stored.
        timeout: How many seconds a recall or a check may take.
        assume_gated: Whether an action that cannot be checked is stopped. Set it to False only if you have no gates.
        on_stopped: Is called with each action that is stopped, so that you can put it in front of a person.
        http: Your own client, for a proxy or a private certificate.

    Failures that do not raise are logged as warnings on the logger `overrule`.
    """

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        capture_key: str | None = None,
        timeout: float = 2.0,
        assume_gated: bool = True,
        on_stopped: Callable[[StoppedCall], object] | None = None,
        http: httpx.Client | None = None,
    ) -> None:
        url = (url or os.environ.get("OVERRULE_URL", "")).strip().rstrip("/")
        key = (key or os.environ.get("OVERRULE_KEY", "")).strip()
        # Otherwise an unset variable would look like an outage.
        if not url.startswith(("http://", "https://")):
            raise ValueError("Overrule needs the runtime's whole URL. Pass `url`, or set OVERRULE_URL.")
        if not key:
            raise ValueError("Overrule needs a key. Pass `key`, or set OVERRULE_KEY: overrule keys create --role agent")
        if inspect.iscoroutinefunction(on_stopped):
            raise TypeError("`on_stopped` cannot be async. It is called in the thread that makes the check.")
        capture_key = (capture_key or os.environ.get("OVERRULE_CAPTURE_KEY", "")).strip() or None
        self._connection = Connection(http or httpx.Client(), url, key, capture_key, timeout, assume_gated, on_stopped)
        self._kinds: dict[str, Kind] = {}

    def kind(self, name: str) -> Kind:
        """A kind of decision that is registered with the runtime."""
        return self._kinds.setdefault(name, Kind(self._connection, name))

    def agent(self, name: str) -> Agent:
        """A whole agent, by its name."""
        return Agent(self._connection, name)

    def request(self, route: str, fields: Mapping[str, object] | None = None) -> dict[str, Any]:
        """Calls any route, as in `request("GET /v1/lessons", {"status": "active"})`. Raises `OverruleError`."""
        return self._connection.request(route, fields or {}, timeout=max(self._connection.timeout, STORE_TIMEOUT))

    arequest = in_thread(request)

    def close(self) -> None:
        self._connection.http.close()
