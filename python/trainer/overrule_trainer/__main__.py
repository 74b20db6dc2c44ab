"""The trainer's command line. `overrule trainer` installs its packages and then runs it."""

import argparse
import hashlib
import logging
import os
import signal
import sys
import threading
from pathlib import Path

from .runtime import Refused, Runtime, Unreachable
from .worker import Worker, log


def _named_folder(text: str) -> tuple[str, str]:
    name, _, folder = text.partition("=")
    if not (Path(folder) / "config.json").is_file():
        raise argparse.ArgumentTypeError(f"{text} is not NAME=FOLDER with a config.json in it")
    return name, folder


def main() -> int | str:
    parser = argparse.ArgumentParser("overrule trainer")
    parser.add_argument("--once", action="store_true", help="exit when nothing is left to train")
    parser.add_argument("--work-dir", type=Path, default=Path.home() / ".cache/overrule/training")
    parser.add_argument("--weights", type=_named_folder, action="append", default=[])
    options = parser.parse_args()
    url, key = os.environ.get("OVERRULE_URL"), os.environ.get("OVERRULE_KEY")
    if not url or not key:
        return "Set OVERRULE_URL, and OVERRULE_KEY from `overrule keys create --role trainer`."

    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    # A folder for each key, so that trainers of two tenants leave each other's checkpoints alone.
    work = options.work_dir / hashlib.sha256(key.encode()).hexdigest()[:16]
    worker = Worker(Runtime(url, key), work, dict(options.weights), stopping)
    log.info("Leasing training jobs from %s.", url)
    try:
        worker.run(once=options.once)
    except (Refused, Unreachable) as error:
        return str(error)
    return 1 if options.once and worker.failures else 0


if __name__ == "__main__":
    sys.exit(main())
