"""HTTP requests to the runtime, and what happens when they fail."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import httpx

from ._json import logger, to_json, without_none
from ._results import Check, Recall, StoppedCall

#: Storing may wait for the database, and nothing is decided by it.
STORE_TIMEOUT = 10.0
#: The runtime takes 10,000 UTF-16 code units, and a character may need two.
MAX_REQUEST_LENGTH = 5000


class OverruleError(Exception):
    """The runtime refused a request, or could not be reached."""

    def __init__(self, message: str, code: str = "unreachable", status: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.status = status


def stopped_unchecked(cause: str, why: str) -> Check:
    text = (
        f"Stopped: this was not carried out, because {why}, and a person must decide. "
        "Do not try it again, or in another way. Tell the person why."
    )
    return Check("stopped", [{"cause": cause, "lesson": None, "why": f"It was not checked: {why}."}], text)


@dataclass(frozen=True)
class Connection:
    http: httpx.Client
    url: str
    key: str
    capture_key: str | None
    timeout: float
    assume_gated: bool
    on_stopped: Callable[[StoppedCall], object] | None

    def __repr__(self) -> str:
        return f"Connection({self.url!r})"

    def request(
        self, route: str, fields: Mapping[str, object], *, key: str | None = None, timeout: float | None = None
    ) -> dict[str, Any]:
        method, path = route.split(" ", 1)
        given = to_json(without_none(fields))
        timeout = timeout or self.timeout
        deadline = time.monotonic() + timeout
        try:
            with self.http.stream(
                method,
                self.url + path,
                params=given if method == "GET" else None,
                json=None if method == "GET" else given,
                headers={"authorization": f"Bearer {key or self.key}"},
                timeout=timeout,
            ) as response:
                # httpx times each read alone, so an answer that trickles in would never time out.
                chunks = []
                for chunk in response.iter_bytes():
                    chunks.append(chunk)
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("The answer took too long.")
        except httpx.HTTPError as error:
            raise OverruleError(f"{self.url} could not be reached ({type(error).__name__}).") from error
        return _read(self.url, httpx.Response(response.status_code, content=b"".join(chunks)))

    def record(self, route: str, fields: Mapping[str, object]) -> dict[str, Any]:
        """Stores what a person did. It raises, so that the caller can try again."""
        return self.request(route, fields, key=self.capture_key, timeout=max(self.timeout, STORE_TIMEOUT))

    def store(self, route: str, fields: Mapping[str, object]) -> dict[str, Any] | None:
        """Stores what the agent did, if there is a capture key. It never raises."""
        try:
            return self.request(route, fields, key=self.capture_key) if self.capture_key else None
        except Exception as error:
            logger.warning("The agent's action was not stored. %s", error)
            return None

    def recall(self, route: str, fields: Mapping[str, object], request: str | None) -> Recall:
        """It never raises: the agent carries on without lessons."""
        try:
            asked = {**fields, "request": request and request[:MAX_REQUEST_LENGTH]}
            return Recall.from_json(self.request(route, asked))
        except Exception as error:
            logger.warning("Recall failed, so the agent runs without lessons. %s", error)
            return Recall()

    def check(self, route: str, fields: Mapping[str, object]) -> Check:
        """It never raises, and fails closed: a check that could not be made is a stop."""
        try:
            answer = self.request(route, fields)
            if answer.get("outcome") not in ("clear", "flagged", "stopped"):
                raise OverruleError(f"{self.url} did not answer as Overrule does. Check the address.")
            return Check(answer["outcome"], answer["objections"], answer["text"])
        except Exception as error:
            logger.warning("An action could not be checked. %s", error)
            if not self.assume_gated:
                return Check("unchecked")
            if isinstance(error, TypeError):
                return stopped_unchecked("unreadable", "its values cannot be read")
            if isinstance(error, OverruleError) and error.status in (401, 403):
                return stopped_unchecked("unauthorized", "Overrule refused the agent's key")
            return stopped_unchecked("unavailable", "the lessons could not be consulted")

    def report_stop(self, stop: StoppedCall) -> None:
        try:
            if self.on_stopped:
                self.on_stopped(stop)
        except Exception:
            logger.exception("on_stopped failed.")


def _read(url: str, response: httpx.Response) -> dict[str, Any]:
    try:
        body = response.json()
    except ValueError:
        body = None
    if isinstance(body, dict) and response.is_success:
        return body
    status = response.status_code
    error = body.get("error") if isinstance(body, dict) else None
    if isinstance(error, dict) and "code" in error:
        raise OverruleError(str(error.get("message")), str(error["code"]), status)
    message = f"{url} answered {status}, and not as Overrule does. Check the address and any proxy."
    raise OverruleError(message, "unexpected_response", status)
