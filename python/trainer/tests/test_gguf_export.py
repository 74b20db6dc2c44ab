import json
from pathlib import Path

import gguf
import numpy as np
import pytest
from overrule_trainer.gguf_export import write_adapter


def save_peft_adapter(folder: Path, module: str) -> None:
    """A rank-1 adapter in bfloat16, whose matrices both hold 0 to 7."""
    data = (np.arange(8, dtype=np.float32).view(np.uint32) >> 16).astype("<u2").tobytes()
    name = f"base_model.model.model.layers.0.self_attn.{module}"
    header = json.dumps(
        {
            f"{name}.lora_A.weight": {"dtype": "BF16", "shape": [1, 8], "data_offsets": [0, 16]},
            f"{name}.lora_B.weight": {"dtype": "BF16", "shape": [8, 1], "data_offsets": [16, 32]},
        }
    ).encode()
    (folder / "adapter_model.safetensors").write_bytes(len(header).to_bytes(8, "little") + header + data * 2)
    (folder / "adapter_config.json").write_text('{"lora_alpha": 2}')


@pytest.mark.parametrize(
    ("model_type", "module", "target", "rows"),
    [
        ("llama", "q_proj", "attn_q", [0, 2, 1, 3, 4, 6, 5, 7]),
        ("llama", "v_proj", "attn_v", [0, 1, 2, 3, 4, 5, 6, 7]),
        ("qwen2", "q_proj", "attn_q", [0, 1, 2, 3, 4, 5, 6, 7]),
    ],
)
def test_orders_rows_as_llama_cpp_reads_them(
    tmp_path: Path, model_type: str, module: str, target: str, rows: list[int]
) -> None:
    save_peft_adapter(tmp_path, module)
    config = {"model_type": model_type, "num_hidden_layers": 1, "num_attention_heads": 2}
    write_adapter(tmp_path, config, tmp_path / "adapter.gguf")
    written = gguf.GGUFReader(tmp_path / "adapter.gguf")
    assert {tensor.name: tensor.data.ravel().tolist() for tensor in written.tensors} == {
        f"blk.0.{target}.weight.lora_a": list(range(8)),
        f"blk.0.{target}.weight.lora_b": rows,
    }
    assert written.fields["adapter.lora.alpha"].contents() == 2
