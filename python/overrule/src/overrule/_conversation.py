"""Recall, check and review for one conversation of a whole agent."""

import contextlib
import dataclasses
import threading
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal
from uuid import uuid4

from ._connection import Connection, logger
from ._json import to_json
from ._results import Check, Recall, Stopped, StoppedCall
from ._threads import in_thread
from ._tool import Invocation

#: The newest messages are sent with each request, and the rest are forgotten.
MAX_MESSAGES = 400

_active: ContextVar[tuple["Conversation", ...]] = ContextVar("overrule_conversations", default=())


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: Mapping[str, Any]
    #: The model's id for the call, by which a later review finds it.
    id: str = field(default_factory=lambda: str(uuid4()))

    def as_message(self) -> dict[str, Any]:
        function = {"name": self.name, "arguments": to_json(self.arguments)}
        return {"role": "assistant", "tool_calls": [{"id": self.id, "type": "function", "function": function}]}


class Conversation:
    """Get one from `Agent.conversation`. Inside `with`, the agent's decorated tools belong to it.

    Each method has an async form, such as `arecall`.
    """

    def __init__(
        self,
        connection: Connection,
        agent: str,
        thread_id: str,
        messages: Sequence[object],
        about: Mapping[str, object],
    ) -> None:
        self.agent = agent
        self.thread_id = thread_id
        #: The tool calls so far and their results, as JSON. Keep them on your server for the next turn.
        self.messages: list[Any] = to_json(list(messages)[-MAX_MESSAGES:])
        self._connection = connection
        self._about = about
        self._recall = Recall()
        self._approved: list[tuple[ToolCall, ToolCall]] = []
        # Calls that began and have not returned, so that a gate on "already called" counts parallel ones. One that
        # raised stays here, since it may have had its effect.
        self._running: list[ToolCall] = []
        self._lock = threading.RLock()

    def __enter__(self) -> "Conversation":
        _active.set((*_active.get(), self))
        return self

    def __exit__(self, *_: object) -> None:
        _active.set(tuple(each for each in _active.get() if each is not self))

    @staticmethod
    def current(agent: str) -> "Conversation":
        for each in reversed(_active.get()):
            if each.agent == agent:
                return each
        raise RuntimeError(
            f'No conversation of the agent "{agent}" is open. Run it inside `with agent.conversation(thread_id):`.'
        )

    def _fields(self, messages: Sequence[object], *names: str) -> dict[str, object]:
        about = {name: self._about[name] for name in ("state", *names)}
        return {"agent": self.agent, "threadId": self.thread_id, "messages": messages, **about}

    def add_result(self, call: ToolCall, result: object) -> None:
        """Notes what a tool returned, which gives later calls their facts. A decorated tool does this itself."""
        try:
            made = [call.as_message(), {"role": "tool", "tool_call_id": call.id, "content": to_json(result)}]
        except (TypeError, RecursionError) as error:
            logger.warning("The result of %s gives no facts. %s", call.name, error)
            made = [
                ToolCall(call.name, {}, call.id).as_message(),
                {"role": "tool", "tool_call_id": call.id, "content": {}},
            ]
        with self._lock:
            self.messages = [*self.messages, *made][-MAX_MESSAGES:]

    def recall(self, request: str | None = None, *, budget: int | None = None) -> Recall:
        """The lessons for the results so far, and the notes for the person's `request`. Call it before each model call.

        It is empty if Overrule cannot be asked.
        """
        fields = {**self._fields(self.messages, "person", "teams"), "budget": budget}
        self._recall = self._connection.recall("POST /v1/calls/recall", fields, request)
        return self._recall

    def _check(self, call: ToolCall, messages: Sequence[object]) -> Check:
        asked = {"call": {"name": call.name, "arguments": call.arguments}, "known": self._recall.lessons}
        return self._connection.check("POST /v1/calls/check", {**self._fields(messages, "person", "teams"), **asked})

    def _trace(
        self, call: ToolCall, messages: Sequence[object], outcome: str, check: Check | None
    ) -> dict[str, object]:
        told = {"recalled": self._recall.lessons or None, "holdout": self._recall.holdout or None}
        checked = check and check.to_json()
        return {**self._fields(messages, "subject"), **told, "call": call, "outcome": outcome, "checked": checked}

    def _store_waiting(self, call: ToolCall, messages: Sequence[object], check: Check) -> Check:
        stored = self._connection.store("POST /v1/calls", self._trace(call, messages, "waiting", check))
        check = dataclasses.replace(check, trace_id=stored["traceId"] if stored else None)
        if check.stopped:
            ids = {"thread_id": self.thread_id, "call_id": call.id}
            self._connection.report_stop(StoppedCall(self.agent, check, call.arguments, call.name, **ids))
        return check

    def check(self, call: ToolCall) -> Check:
        """Checks a call that waits for a person or is about to run, and stores it as a proposal. It fails closed."""
        messages = self.messages
        return self._store_waiting(call, messages, self._check(call, messages))

    def record(self, call: ToolCall, result: object) -> None:
        """Stores a call that the agent ran with nobody asked, and notes its result."""
        self._connection.store("POST /v1/calls", self._trace(call, self.messages, "ran", None))
        self.add_result(call, result)

    def review(
        self,
        call: ToolCall,
        outcome: Literal["accepted", "rejected", "edited", "undone", "unproposed"],
        *,
        edited: ToolCall | None = None,
        reason: str | None = None,
        one_off: bool | None = None,
        actor: str | None = None,
        actor_name: str | None = None,
    ) -> str:
        """Stores what a person did with a call, and returns the trace's id. Raises `OverruleError`.

        `edited` is the call that they made instead. For `unproposed`, `call` is their own.
        """
        if (outcome == "edited") != (edited is not None):
            raise ValueError('Give `edited` with the outcome "edited", and with no other.')
        own = edited or (call if outcome == "unproposed" else None)
        # An undo is about a call that ran, whose trace has the facts as they stood before it.
        messages = self.messages if outcome in ("undone", "unproposed") else [*self.messages, call.as_message()]
        fields: dict[str, object] = {
            "agent": self.agent,
            "threadId": self.thread_id,
            "messages": messages,
            "outcome": outcome,
        }
        fields |= {
            "callId": None if outcome == "unproposed" else call.id,
            "call": own,
            "subject": self._about["subject"],
        }
        fields |= {"reason": reason, "oneOff": one_off, "actor": actor, "actorName": actor_name}
        if outcome in ("accepted", "edited", "unproposed"):
            # Noted first, so that the person's decision is carried out as theirs even if it cannot be stored.
            with self._lock:
                self._approved.append((own or call, call))
        if self._recall.lessons and outcome not in ("undone", "unproposed"):
            self._connection.record("POST /v1/calls", self._trace(call, self.messages, "waiting", None))
        return str(self._connection.record("POST /v1/reviews", fields)["traceId"])

    arecall = in_thread(recall)
    acheck = in_thread(check)
    arecord = in_thread(record)
    areview = in_thread(review)

    def _take_approval(self, call: Invocation) -> ToolCall | None:
        """The proposal that a person answered by choosing this call, if one did."""
        for index, (chosen, proposal) in enumerate(self._approved):
            with contextlib.suppress(TypeError):
                if chosen.name == call.name and to_json({**call.defaults, **chosen.arguments}) == to_json(
                    call.arguments
                ):
                    del self._approved[index]
                    return proposal
        return None

    def _guard(
        self, invocation: Invocation, *, read_only: bool, human_in_the_loop: bool
    ) -> Stopped | Callable[[object], None]:
        call = ToolCall(invocation.name, invocation.arguments, invocation.call_id or str(uuid4()))
        if read_only:
            check = self._check(call, self.messages)
            # A lookup runs while Overrule is down, but a gate that names it still holds.
            if check.stopped and any(each["lesson"] and each["cause"] != "unfit" for each in check.objections):
                return self._store_waiting(call, self.messages, check).as_tool_result()
            return lambda result: self.add_result(call, result)

        with self._lock:
            before = self.messages
            approved = self._take_approval(invocation)
            check = self._check(call, before)
            if not check.stopped and self._running:
                check = self._check(call, [*before, *_as_finished(self._running)])
            is_held = check.stopped and not (approved and human_in_the_loop)
            if not is_held:
                self._running.append(call)
        if is_held:
            # If a person has answered this call, the stop belongs to the trace of their answer.
            return self._store_waiting(approved or call, before, check).as_tool_result()
        trace = self._trace(call, before, "ran", check)

        def done(result: object) -> None:
            with self._lock:
                self.add_result(call, result)
                self._running.remove(call)
            if not approved:
                self._connection.store("POST /v1/calls", trace)

        return done


def _as_finished(calls: Sequence[ToolCall]) -> list[object]:
    return [
        message
        for call in calls
        for message in (call.as_message(), {"role": "tool", "tool_call_id": call.id, "content": {}})
    ]
