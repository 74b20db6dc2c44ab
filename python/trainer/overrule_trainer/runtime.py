"""The trainer's side of Overrule's API: leasing a job, and reporting on it."""

import base64
import json
import threading
import time
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

_TIMEOUT_SECONDS = 60
_ATTEMPTS = 6


class Refused(Exception):
    """The runtime refused a request, and would refuse it again."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Unreachable(Exception):
    """The runtime is down or overloaded."""


@dataclass(frozen=True)
class Runtime:
    url: str
    key: str

    def post(self, path: str, body: Json, attempts: int = _ATTEMPTS) -> Json:
        """Retries with backoff during an outage, so that a restart loses no training."""
        for attempt in range(attempts - 1):
            try:
                return self._send(path, body)
            except Unreachable:
                time.sleep(2**attempt)
        return self._send(path, body)

    def _send(self, path: str, body: Json) -> Json:
        request = urllib.request.Request(self.url.rstrip("/") + path, json.dumps(body).encode())
        request.add_header("content-type", "application/json")
        request.add_unredirected_header("authorization", f"Bearer {self.key}")
        try:
            with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
                answer: Json = json.load(response)
                return answer
        except urllib.error.HTTPError as error:
            if error.code == 429 or error.code >= 500:
                raise Unreachable(f"{self.url} answered {error.code}.") from error
            raise self._refusal(error) from error
        except (OSError, ValueError) as error:
            raise Unreachable(f"Overrule does not answer at {self.url} ({error}).") from error

    def _refusal(self, error: urllib.error.HTTPError) -> Refused:
        try:
            problem = json.load(error)["error"]
            return Refused(problem["code"], problem["message"])
        except (ValueError, KeyError, TypeError):
            message = f"{self.url} answered {error.code}, and not as Overrule does."
            return Refused("unexpected_response", message)


class Lease:
    """Holds a job. A thread renews it, since loading a model or one step may outlast a lease."""

    def __init__(self, runtime: Runtime, job: Json) -> None:
        self._runtime = runtime
        self._job = job
        self._ended = threading.Event()
        self.progress = 0.0
        # Set when the job was cancelled, erased or given to another trainer.
        self.lost = threading.Event()

    def __enter__(self) -> "Lease":
        threading.Thread(target=self._keep_renewing, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()

    def _post(self, action: str, body: Json, attempts: int = _ATTEMPTS) -> None:
        path = f"/v1/training/{self._job['id']}/{action}"
        self._runtime.post(path, {"attempt": self._job["attempt"], **body}, attempts)

    def _keep_renewing(self) -> None:
        while not self._ended.wait(min(5, self._job["seconds"] / 3)):
            try:
                self._post("renew", {"progress": self.progress}, attempts=1)
            except Unreachable:
                continue
            except Refused:
                self.lost.set()
                return

    def upload(self, path: Path) -> None:
        with path.open("rb") as file:
            for part, data in enumerate(iter(lambda: file.read(self._job["partBytes"]), b"")):
                encoded = base64.b64encode(data).decode()
                self._post("files", {"name": path.name, "part": part, "data": encoded})

    def finish(self, result: Json) -> None:
        self._post("finish", result)

    def release(self, failure: str | None = None) -> None:
        """Gives the job back, to be resumed. With a `failure`, it is not tried again."""
        self._post("release", {"failure": failure} if failure else {}, attempts=1)
