"""Reads safetensors files as float32 arrays, without PyTorch."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Tensor = NDArray[np.float32]

_STORED_AS = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}


def read_tensors(path: Path) -> Iterator[tuple[str, Tensor]]:
    """Yields each tensor by name. The safetensors library cannot give NumPy a bfloat16."""
    data = np.memmap(path, dtype=np.uint8, mode="r")
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    header = json.loads(data[8:start].tobytes())
    header.pop("__metadata__", None)
    for name, entry in header.items():
        if entry["dtype"] not in _STORED_AS:
            raise ValueError(f"{name} in {path} is {entry['dtype']}. Use unquantized weights.")
        first, last = entry["data_offsets"]
        values = data[start + first : start + last].view(_STORED_AS[entry["dtype"]])
        if entry["dtype"] == "BF16":
            values = (values.astype(np.uint32) << 16).view(np.float32)
        yield name, np.asarray(values, dtype=np.float32).reshape(entry["shape"])
