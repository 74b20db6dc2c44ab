"""Leases training jobs and runs them, one at a time."""

import logging
import shutil
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from .runtime import Json, Lease, Refused, Runtime, Unreachable

log = logging.getLogger("overrule")

_POLL_SECONDS = 5
_LOG_SECONDS = 5


class _Interrupted(Exception):
    """The trainer was asked to stop, or the job is no longer its own."""


class _Failed(Exception):
    def __init__(self, failure: str, cause: Exception) -> None:
        super().__init__(str(cause))
        self.failure = failure


@dataclass
class Worker:
    runtime: Runtime
    # Holds a folder of checkpoints for each unfinished adapter.
    work: Path
    # Folders to use in place of the hub, by a model's name.
    weights: Mapping[str, str]
    stopping: threading.Event
    failures: int = 0

    def run(self, *, once: bool) -> None:
        while not self.stopping.is_set():
            try:
                leased = self.runtime.post("/v1/training/lease", {}, attempts=1)
                self._delete_checkpoints(keep=leased["unfinished"])
                if leased["job"]:
                    self._work_on(leased["job"])
                    continue
                if once and not leased["unfinished"]:
                    return
            except Unreachable as error:
                if once:
                    raise
                log.warning("%s Trying again.", error)
            self.stopping.wait(_POLL_SECONDS)

    def _delete_checkpoints(self, keep: list[str]) -> None:
        """A checkpoint is a copy of the weights, so it goes when its adapter is erased."""
        for folder in self.work.glob("*"):
            if folder.name not in keep:
                shutil.rmtree(folder, ignore_errors=True)

    def _work_on(self, job: Json) -> None:
        name = f"Adapter {job['adapter']}"
        with Lease(self.runtime, job) as lease:
            try:
                try:
                    self._train(job, lease)
                    log.info("%s is trained, and waits for review.", name)
                except _Interrupted:
                    lease.release()
                    log.info("%s is paused. Start the trainer again to resume it.", name)
                except _Failed as error:
                    log.error("%s failed: %s", name, error)
                    self.failures += 1
                    lease.release(error.failure)
            except Refused as error:
                if error.code != "lease_lost":
                    raise
                log.info("%s was cancelled, or given to another trainer.", name)

    def _train(self, job: Json, lease: Lease) -> None:
        logged_at = 0.0

        def on_progress(doing: str, share: float) -> None:
            nonlocal logged_at
            lease.progress = share
            if self.stopping.is_set() or lease.lost.is_set():
                raise _Interrupted
            if time.monotonic() - logged_at >= _LOG_SECONDS:
                log.info("Adapter %s: %3.0f%%, %s", job["adapter"], share * 100, doing)
                logged_at = time.monotonic()

        on_progress(f"loading {job['baseModel']}", 0)
        # PyTorch takes seconds to import, which an idle trainer should not wait for.
        from .model import Model, UnsupportedModel
        from .training import Training

        folder = self.work / job["adapter"]
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        try:
            try:
                model = Model(self.weights.get(job["baseModel"], job["baseModel"]), job["tools"], job["chatTemplate"])
            except (OSError, ValueError) as error:
                raise _Failed("model_unavailable", error) from error
            log.info("Adapter %s: training on %s.", job["adapter"], model.device)
            training = Training(model, job, folder, on_progress)
            answers = training.run()
            for file in training.write_files():
                lease.upload(file)
            base = {"parameters": model.base_parameters, "revision": model.revision}
            lease.finish({"base": base, "answers": answers})
        except UnsupportedModel as error:
            raise _Failed("unsupported_model", error) from error
        except (_Interrupted, _Failed, Unreachable):
            raise
        except Exception as error:
            if isinstance(error, Refused) and error.code == "lease_lost":
                raise
            is_memory = isinstance(error, MemoryError) or "out of memory" in str(error).lower()
            raise _Failed("out_of_memory" if is_memory else "error", error) from error
