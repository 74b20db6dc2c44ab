"""Trains one adapter, and answers its test prompts with and without it."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from peft import get_peft_model_state_dict, set_peft_model_state_dict

from .gguf_export import ARCHITECTURES, write_adapter
from .model import Example, Model, Tokens
from .runtime import Json

_BATCH = 4
_ANSWER_BATCH = 16
_LEARNING_RATE = 1e-3
_CHECKPOINT_SECONDS = 30
# Recall only routes matching cases to an adapter, so obedience matters more than spill.
_NEAR_MISS_WEIGHT = 0.5

# Receives what is being done and the share of the job that is done. It raises to stop the job.
OnProgress = Callable[[str, float], None]


@dataclass
class _Done:
    """What a checkpoint holds besides the weights and the optimizer."""

    base_answers: list[Tokens] = field(default_factory=list)
    steps: int = 0
    adapter_answers: list[Tokens] = field(default_factory=list)


class Training:
    def __init__(self, model: Model, job: Json, folder: Path, on_progress: OnProgress) -> None:
        self._model, self._job, self._folder = model, job, folder
        self._on_progress = on_progress
        self._checkpoint = folder / "checkpoint.pt"
        self._saved_at = time.monotonic()
        self._weights = [one for one in model.network.parameters() if one.requires_grad]
        self._optimizer: Any = torch.optim.AdamW(self._weights, lr=_LEARNING_RATE, weight_decay=0)
        self._done = _Done()
        if self._checkpoint.exists():
            saved = torch.load(self._checkpoint, map_location=model.device, weights_only=True)
            set_peft_model_state_dict(model.network, saved["weights"])
            self._optimizer.load_state_dict(saved["optimizer"])
            self._done = _Done(**saved["done"])

    def _save_checkpoint(self) -> None:
        partial = self._checkpoint.with_suffix(".partial")
        weights = get_peft_model_state_dict(self._model.network, save_embedding_layers=False)
        state = {"weights": weights, "optimizer": self._optimizer.state_dict()}
        torch.save({**state, "done": vars(self._done)}, partial)
        partial.replace(self._checkpoint)
        self._saved_at = time.monotonic()

    def _report(self, doing: str, share: float) -> None:
        if time.monotonic() - self._saved_at >= _CHECKPOINT_SECONDS:
            self._save_checkpoint()
        try:
            self._on_progress(doing, share)
        except Exception:
            self._save_checkpoint()
            raise

    def _fit(self, examples: Sequence[Example]) -> None:
        # Seeded, so that a resumed run continues with the batches that it would have had.
        shuffler, batches = random.Random(0), []
        for _ in range(self._job["epochs"]):
            order = shuffler.sample(examples, len(examples))
            batches += [order[at : at + _BATCH] for at in range(0, len(order), _BATCH)]
        total = len(batches)
        for step in range(self._done.steps, total):
            self._report(f"training, step {step + 1} of {total}", 0.15 + 0.75 * step / total)
            # A short warm-up, then linear decay.
            scale = min((step + 1) / (0.1 * total + 1), (total - step) / (0.9 * total))
            self._optimizer.param_groups[0]["lr"] = _LEARNING_RATE * min(1, scale)
            self._optimizer.zero_grad()
            self._model.loss(batches[step]).backward()
            torch.nn.utils.clip_grad_norm_(self._weights, 1.0)
            self._optimizer.step()
            self._done.steps = step + 1

    def run(self) -> list[Json]:
        """Returns both answers to each test prompt. The runtime alone knows the right ones."""
        model, done = self._model, self._done
        taught, kept, tests = [], [], [model.prompt_tokens(one) for one in self._job["tests"]]
        for example in self._job["examples"]:
            prompt = model.prompt_tokens(example["messages"])
            if example["answer"] is None:
                kept.append(prompt)
            else:
                answer = model.answer_tokens(example["messages"], example["answer"])
                taught.append(Example(prompt, answer, 1.0))
        # The base model may need more words than the lesson's answer to name its decision.
        max_tokens = max(len(example.answer) for example in taught) + 8

        unaided = [*kept, *tests]
        for at in range(len(done.base_answers), len(unaided), _ANSWER_BATCH):
            self._report("asking the base model", 0.15 * at / len(unaided))
            done.base_answers += model.base_answer(unaided[at : at + _ANSWER_BATCH], max_tokens)

        # A near miss must not change, so its target is the base model's own answer.
        own = zip(kept, done.base_answers, strict=False)
        self._fit([*taught, *(Example(*pair, _NEAR_MISS_WEIGHT) for pair in own)])

        for at in range(len(done.adapter_answers), len(tests), _ANSWER_BATCH):
            self._report("answering the test cases", 0.9 + 0.1 * at / len(tests))
            done.adapter_answers += model.answer(tests[at : at + _ANSWER_BATCH], max_tokens)
        self._save_checkpoint()
        pairs = zip(done.base_answers[len(kept) :], done.adapter_answers, strict=True)
        return [{"base": model.decode(base), "adapter": model.decode(new)} for base, new in pairs]

    def write_files(self) -> list[Path]:
        """PEFT's files for vLLM, and a GGUF file where llama.cpp's layout for the model is known."""
        self._model.save_adapter(self._folder, self._job["baseModel"])
        files = [self._folder / "adapter_config.json", self._folder / "adapter_model.safetensors"]
        if self._model.config["model_type"] in ARCHITECTURES:
            files.append(self._folder / "adapter.gguf")
            write_adapter(self._folder, self._model.config, files[-1])
        return files
