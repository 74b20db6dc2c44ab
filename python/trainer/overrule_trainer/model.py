"""A frozen base model with a LoRA adapter: its answers, and its loss on examples."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer

from .runtime import Json

Tokens = list[int]

MAX_SHARE_OF_BASE = 0.005
_MAX_RANK = 8
# llama.cpp and vLLM both apply adapters to these projections.
_TARGETS = ("q_proj", "v_proj", "o_proj", "qkv_proj")
_IGNORED = -100


class UnsupportedModel(Exception):
    """The model loads, but cannot be trained on these examples."""


@dataclass(frozen=True)
class Example:
    prompt: Tokens
    answer: Tokens
    weight: float


def _device_and_dtype() -> tuple[str, Any]:
    if torch.cuda.is_available():
        return "cuda", torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
    # Most processors emulate bfloat16, which is slower than float32.
    return "mps" if torch.backends.mps.is_available() else "cpu", torch.float32


def _lora_config(base: Any) -> Any:
    """The highest rank that keeps the adapter within MAX_SHARE_OF_BASE."""
    layers = [
        (name.rpartition(".")[2], module)
        for name, module in base.named_modules()
        if name.endswith(_TARGETS) and isinstance(module, torch.nn.Linear)
    ]
    per_rank = sum(module.in_features + module.out_features for _, module in layers)
    if per_rank == 0:
        raise UnsupportedModel(f"It has no layer named {', '.join(_TARGETS)}.")
    rank = min(_MAX_RANK, int(base.num_parameters() * MAX_SHARE_OF_BASE) // per_rank)
    if rank == 0:
        raise UnsupportedModel("It is so small that any adapter would be over the size limit.")
    targets = sorted({name for name, _ in layers})
    return LoraConfig(task_type="CAUSAL_LM", r=rank, lora_alpha=2 * rank, target_modules=targets)


def _shared_length(prompts: Sequence[Tokens]) -> int:
    """How many tokens all prompts begin with. Each keeps at least one of its own."""
    most = min(map(len, prompts)) - 1
    return next((at for at in range(most) if any(prompt[at] != prompts[0][at] for prompt in prompts)), most)


class Model:
    def __init__(self, source: str, tools: list[Json] | None, chat_template: str | None) -> None:
        """`source` is a name on the Hugging Face hub, or a folder. No code is run from it."""
        self.device, dtype = _device_and_dtype()
        self._tools = tools
        self._tokenizer: Any = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        self._tokenizer.chat_template = chat_template or self._tokenizer.chat_template
        if not self._tokenizer.chat_template:
            raise UnsupportedModel("It has no chat template. Use an instruction-tuned model.")
        base: Any = AutoModelForCausalLM.from_pretrained(
            source, dtype=dtype, use_safetensors=True, trust_remote_code=False
        )
        self.config: Json = base.config.to_dict()
        self.revision: str | None = getattr(base.config, "_commit_hash", None)
        self.base_parameters: int = base.num_parameters()
        ends = base.generation_config.eos_token_id
        self._ends = {self._tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        torch.manual_seed(0)
        self.network: Any = get_peft_model(base.to(self.device), _lora_config(base))

    def _render(self, messages: list[Json], *, for_answer: bool) -> str:
        text: str = self._tokenizer.apply_chat_template(
            messages, tools=self._tools, tokenize=False, add_generation_prompt=for_answer
        )
        return text

    def _encode(self, text: str) -> Tokens:
        return list(self._tokenizer(text, add_special_tokens=False)["input_ids"])

    def _until_end(self, tokens: Tokens) -> Tokens:
        end = next((at for at, token in enumerate(tokens) if token in self._ends), len(tokens))
        return tokens[: end + 1]

    def prompt_tokens(self, messages: list[Json]) -> Tokens:
        return self._encode(self._render(messages, for_answer=True))

    def answer_tokens(self, messages: list[Json], answer: Json) -> Tokens:
        """An assistant's message as the chat template writes it, up to its end-of-turn token."""
        prompt = self._render(messages, for_answer=True)
        whole = self._render([*messages, answer], for_answer=False)
        if not whole.startswith(prompt):
            raise UnsupportedModel("Its chat template rewrites the prompt once there is an answer.")
        written = whole.removeprefix(prompt)
        for call in answer.get("tool_calls", []):
            if json.dumps(call["function"]["name"])[1:-1] not in written:
                raise UnsupportedModel("Its chat template does not write tool calls.")
        return self._until_end(self._encode(written))

    def decode(self, tokens: Tokens) -> str:
        return str(self._tokenizer.decode(tokens, skip_special_tokens=True))

    def _tensor(self, rows: Sequence[Sequence[float]]) -> Any:
        return torch.tensor(rows, device=self.device)

    def _prefix_cache(self, prefix: Tokens, batch_size: int) -> Any:
        """Reads the system prompt and tools once for a batch. Gradients flow through the cache."""
        if not prefix:
            return None
        output = self.network(input_ids=self._tensor([prefix]), use_cache=True, logits_to_keep=1)
        output.cache.batch_repeat_interleave(batch_size)
        return output.cache

    def loss(self, batch: Sequence[Example]) -> Any:
        """The weighted mean over examples of the cross-entropy of their answers."""
        shared = _shared_length([example.prompt for example in batch])
        width = max(len(example.prompt) + len(example.answer) for example in batch)
        inputs, labels = [], []
        for example in batch:
            # Padding comes last, where a causal model's real tokens cannot see it.
            padding = width - len(example.prompt) - len(example.answer)
            inputs.append([*example.prompt, *example.answer, *[0] * padding][shared:-1])
            labels.append([_IGNORED] * len(example.prompt) + example.answer + [_IGNORED] * padding)
        kept = width - min(len(example.prompt) for example in batch)
        logits = self.network(
            input_ids=self._tensor(inputs),
            cache=self._prefix_cache(batch[0].prompt[:shared], len(batch)),
            logits_to_keep=kept,
        ).logits
        targets = self._tensor(labels)[:, -kept:]
        losses = torch.nn.functional.cross_entropy(
            logits.float().transpose(1, 2), targets, ignore_index=_IGNORED, reduction="none"
        )
        weights = self._tensor([[example.weight] for example in batch])
        return (losses / (targets != _IGNORED).sum(1, keepdim=True) * weights).sum() / len(batch)

    def answer(self, prompts: Sequence[Tokens], max_tokens: int) -> list[Tokens]:
        """Greedy decoding, as a server does at temperature 0."""
        shared, width = _shared_length(prompts), max(map(len, prompts))
        # Padding goes between the shared prefix and each prompt's own tokens, and is masked.
        gaps = [width - len(prompt) for prompt in prompts]
        rows = list(zip(gaps, prompts, strict=True))
        inputs = self._tensor([[0] * gap + prompt[shared:] for gap, prompt in rows])
        mask = self._tensor([[1] * shared + [0] * gap + [1] * (width - shared - gap) for gap in gaps])
        answers: list[Tokens] = [[] for _ in prompts]
        with torch.no_grad():
            cache = self._prefix_cache(prompts[0][:shared], len(prompts))
            for _ in range(max_tokens):
                output = self.network(
                    input_ids=inputs,
                    attention_mask=mask,
                    position_ids=(mask.cumsum(1) - 1).clamp(min=0)[:, -inputs.shape[1] :],
                    cache=cache,
                    use_cache=True,
                    logits_to_keep=1,
                )
                cache, inputs = output.cache, output.logits.argmax(-1)
                mask = torch.cat([mask, torch.ones_like(inputs)], 1)
                for answer, [token] in zip(answers, inputs.tolist(), strict=True):
                    answer.append(token)
                if all(self._ends.intersection(answer) for answer in answers):
                    break
        return [self._until_end(answer) for answer in answers]

    def base_answer(self, prompts: Sequence[Tokens], max_tokens: int) -> list[Tokens]:
        with self.network.disable_adapter():
            return self.answer(prompts, max_tokens)

    def save_adapter(self, folder: Path, base_model: str) -> None:
        # The name that the adapter is approved for, and not a folder on this machine.
        self.network.peft_config["default"].base_model_name_or_path = base_model
        self.network.save_pretrained(folder, save_embedding_layers=False)
