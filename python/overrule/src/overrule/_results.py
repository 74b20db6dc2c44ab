"""What a recall and a check return."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict


class VersionRef(TypedDict):
    id: str
    version: int


class Objection(TypedDict):
    cause: str
    #: The lesson's `id`, `version`, `title` and `level`. None if Overrule could not be asked.
    lesson: dict[str, Any] | None
    why: str


class Stopped(TypedDict):
    """What a tool returns in place of running. The model reads it, and Overrule's AG-UI middleware recognizes it."""

    outcome: Literal["stopped"]
    objections: list[Objection]
    text: str


@dataclass(frozen=True)
class Recall:
    #: For the model's prompt. Empty if no lesson matches, or Overrule could not be asked.
    text: str = ""
    lessons: Sequence[VersionRef] = ()
    #: Lessons that matched and were withheld, to measure their effect.
    holdout: Sequence[VersionRef] = ()
    #: For a kind: the action that the lessons advise, if they agree on one.
    action: Mapping[str, Any] | None = None

    @classmethod
    def from_json(cls, answer: Mapping[str, Any]) -> "Recall":
        def refs(name: str) -> list[VersionRef]:
            return [{"id": each["id"], "version": each["version"]} for each in answer.get(name, ())]

        told = [ref for ref in refs("lessons") if ref not in refs("leftOut")]
        return cls(answer["text"], told, refs("holdout"), answer.get("action"))


@dataclass(frozen=True)
class Check:
    #: `unchecked`: Overrule could not be asked, and the client was made with `assume_gated=False`.
    outcome: Literal["clear", "flagged", "stopped", "unchecked"]
    objections: Sequence[Objection] = ()
    #: For the model. Empty if the action is clear.
    text: str = ""
    #: The id of the stored proposal, if it was stored.
    trace_id: str | None = None

    @property
    def stopped(self) -> bool:
        """Whether the action must not be carried out."""
        return self.outcome == "stopped"

    def as_tool_result(self) -> Stopped:
        return {"outcome": "stopped", "objections": list(self.objections), "text": self.text}

    def to_json(self) -> dict[str, object] | None:
        return None if self.outcome == "unchecked" else {"outcome": self.outcome, "objections": self.objections}


@dataclass(frozen=True)
class StoppedCall:
    """An action that a gate stopped, and that a person must now decide."""

    #: The name of the kind or the agent.
    kind: str
    check: Check
    #: The proposed action, or the call's arguments.
    arguments: Mapping[str, Any]
    tool: str | None = None
    case_id: str | None = None
    thread_id: str | None = None
    call_id: str | None = None
