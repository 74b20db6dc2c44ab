"""A client for Overrule: recall an agent's lessons, check its actions against gates, and record people's decisions."""

from ._agent import Agent
from ._client import Overrule
from ._connection import OverruleError
from ._conversation import Conversation, ToolCall
from ._kind import Case, Kind
from ._results import Check, Objection, Recall, Stopped, StoppedCall, VersionRef

__all__ = [
    "Agent",
    "Case",
    "Check",
    "Conversation",
    "Kind",
    "Objection",
    "Overrule",
    "OverruleError",
    "Recall",
    "Stopped",
    "StoppedCall",
    "ToolCall",
    "VersionRef",
]
