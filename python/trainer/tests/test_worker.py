import threading
from pathlib import Path

import pytest
from overrule_trainer.runtime import Json, Refused, Runtime
from overrule_trainer.worker import Worker

JOB = {"id": "job", "attempt": 2, "adapter": "a", "seconds": 60, "baseModel": "acme/tiny"}


def test_gives_its_job_back_when_stopped_and_keeps_only_unfinished_checkpoints(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    for adapter in ("a", "erased"):
        (tmp_path / adapter).mkdir()
        (tmp_path / adapter / "checkpoint.pt").touch()
    stopping = threading.Event()
    sent: list[tuple[str, Json]] = []

    def send(_: Runtime, path: str, body: Json) -> Json:
        sent.append((path, body))
        stopping.set()
        return {"job": JOB, "unfinished": ["a"]}

    monkeypatch.setattr(Runtime, "_send", send)
    Worker(Runtime("", ""), tmp_path, {}, stopping).run(once=False)
    assert sent == [("/v1/training/lease", {}), ("/v1/training/job/release", {"attempt": 2})]
    assert list(tmp_path.glob("*/*")) == [tmp_path / "a" / "checkpoint.pt"]


def test_exits_on_a_refused_key(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    def send(*_: object) -> Json:
        raise Refused("wrong_role", "It needs the role trainer.")

    monkeypatch.setattr(Runtime, "_send", send)
    with pytest.raises(Refused, match="role trainer"):
        Worker(Runtime("", ""), tmp_path, {}, threading.Event()).run(once=False)
