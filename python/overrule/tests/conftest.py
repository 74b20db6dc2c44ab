"""Starts the built `overrule serve` on a free port, with an empty database."""

import os
import re
import socket
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from overrule import Overrule
from served import Served

BIN = Path(__file__).parents[3] / "dist" / "bin.js"


@pytest.fixture(scope="session")
def served(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Served]:
    folder = tmp_path_factory.mktemp("overrule")
    env = {"PATH": os.environ["PATH"], "OVERRULE_DATA_DIR": str(folder / "data"), "OVERRULE_EMBEDDINGS": "off"}
    command = ["node", str(BIN)]
    admin_key = subprocess.check_output([*command, "keys", "create", "--role", "admin"], env=env, cwd=folder, text=True)
    serve = [*command, "serve", "--port", "0"]
    with subprocess.Popen(serve, env=env, cwd=folder, text=True, stdout=subprocess.PIPE) as server:
        try:
            url = next(found[0] for line in server.stdout or () if (found := re.search(r"http://127[\d.:]+", line)))
            served = Served(url, admin_key.strip())
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("OVERRULE_URL", url)
                patch.setenv("OVERRULE_KEY", served.key("agent"))
                patch.setenv("OVERRULE_CAPTURE_KEY", served.key("capture"))
                yield served
        finally:
            server.terminate()


@pytest.fixture
def silent_url() -> Iterator[str]:
    """A server that accepts connections and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}"


@pytest.fixture
def down(silent_url: str) -> Overrule:
    return Overrule(silent_url, "unused", capture_key="unused", timeout=0.05)
