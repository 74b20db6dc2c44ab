"""Writes base models and LoRA adapters as GGUF, the format that llama.cpp reads.

Needs only `gguf` and `numpy`. To convert a base model:

    python -m overrule_trainer.gguf_export MODEL_FOLDER OUTPUT.gguf
"""

import json
import sys
from pathlib import Path
from typing import Any

import gguf
import numpy as np

from .tensors import Tensor, read_tensors

# A model's `model_type` on Hugging Face, and llama.cpp's architecture for it.
ARCHITECTURES = {
    "llama": gguf.MODEL_ARCH.LLAMA,
    "mistral": gguf.MODEL_ARCH.LLAMA,
    "qwen2": gguf.MODEL_ARCH.QWEN2,
    "qwen3": gguf.MODEL_ARCH.QWEN3,
}

Config = dict[str, Any]


def _read_json(path: Path) -> Config:
    value: Config = json.loads(path.read_text(encoding="utf-8"))
    return value


def _tensor_name(name: str, config: Config) -> str:
    names = gguf.get_tensor_name_map(ARCHITECTURES[config["model_type"]], config["num_hidden_layers"])
    found = names.get_name(name, try_suffixes=(".weight", ".bias"))
    if found is None:
        raise ValueError(f"llama.cpp has no place for the tensor {name}.")
    return found


def _in_rotary_order(name: str, rows: Tensor, config: Config) -> Tensor:
    """Interleaves the two halves of each query and key head, as llama.cpp's Llama expects."""
    if ARCHITECTURES[config["model_type"]] != gguf.MODEL_ARCH.LLAMA:
        return rows
    if ".q_proj." in name:
        heads = config["num_attention_heads"]
    elif ".k_proj." in name:
        heads = config.get("num_key_value_heads", config["num_attention_heads"])
    else:
        return rows
    halves = rows.reshape(heads, 2, rows.shape[0] // heads // 2, *rows.shape[1:])
    return np.ascontiguousarray(halves.swapaxes(1, 2).reshape(rows.shape))


def _save(writer: gguf.GGUFWriter, path: Path) -> None:
    partial = path.with_name(f"{path.name}.partial")
    writer.write_header_to_file(partial)
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(path)


def write_adapter(adapter: Path, base_config: Config, path: Path) -> None:
    """Converts a folder that PEFT saved. The base model's type must be in ARCHITECTURES."""
    architecture = gguf.MODEL_ARCH_NAMES[ARCHITECTURES[base_config["model_type"]]]
    writer = gguf.GGUFWriter(None, architecture)
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    alpha = _read_json(adapter / "adapter_config.json")["lora_alpha"]
    writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, float(alpha))
    for name, tensor in read_tensors(adapter / "adapter_model.safetensors"):
        module, matrix = name.removeprefix("base_model.model.").split(".lora_")
        target = _tensor_name(f"{module}.weight", base_config)
        if matrix.startswith("A"):
            writer.add_tensor(f"{target}.lora_a", tensor.astype(np.float16))
        else:
            rows = _in_rotary_order(name, tensor, base_config)
            writer.add_tensor(f"{target}.lora_b", rows.astype(np.float16))
    _save(writer, path)


def _splits_like_smollm(tokenizer: Config) -> bool:
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    return [step["type"] for step in steps] == ["Digits", "ByteLevel"]


def _add_vocabulary(writer: gguf.GGUFWriter, folder: Path, tokenizer: Config, size: int) -> None:
    tokens = [f"[PAD{index}]" for index in range(size)]
    types = [gguf.TokenType.UNUSED] * size
    for token, index in tokenizer["model"]["vocab"].items():
        tokens[index], types[index] = token, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]], types[added["id"]] = added["content"], kind
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(types)
    # Adds the merges, the special tokens and the chat template.
    special = gguf.SpecialVocab(folder, load_merges=True)
    special.add_special_token["bos"] = False
    special.add_to_gguf(writer, quiet=True)


def write_base_model(folder: Path, path: Path) -> None:
    """Converts a model of the SmolLM2 family to 8 bits (Q8_0), with its chat template."""
    config = _read_json(folder / "config.json")
    tokenizer = _read_json(folder / "tokenizer.json")
    if config["model_type"] != "llama" or not _splits_like_smollm(tokenizer):
        raise ValueError(
            f"{folder} is not a SmolLM2 model. Download it as GGUF, or convert it with "
            "llama.cpp's convert_hf_to_gguf.py."
        )
    writer = gguf.GGUFWriter(None, "llama")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(float(config["rope_theta"]))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    _add_vocabulary(writer, folder, tokenizer, config["vocab_size"])
    q8 = gguf.GGMLQuantizationType.Q8_0
    for shard in sorted(folder.glob("*.safetensors")):
        for name, stored in read_tensors(shard):
            tensor = _in_rotary_order(name, stored, config)
            if tensor.ndim == 1:
                writer.add_tensor(_tensor_name(name, config), tensor)
            else:
                quantized = gguf.quantize(tensor, q8)
                writer.add_tensor(_tensor_name(name, config), quantized, raw_dtype=q8)
    _save(writer, path)


if __name__ == "__main__":
    try:
        source, output = sys.argv[1:]
    except ValueError:
        sys.exit("Usage: python -m overrule_trainer.gguf_export MODEL_FOLDER OUTPUT.gguf")
    try:
        write_base_model(Path(source), Path(output))
    except (OSError, ValueError) as error:
        sys.exit(str(error))
