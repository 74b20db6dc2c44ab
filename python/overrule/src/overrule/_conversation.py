"""Recall, check and review for one conversation of a whole agent."""

import dataclasses
import threading
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal
from uuid import uuid4

from ._connection import Connection, OverruleError
from ._invocation import Invocation
from ._json import logger, readable_json
from ._messages import call_message, read_messages, result_message
from ._results import Check, Recall, Stopped, StoppedCall
from ._threads import in_thread
from ._tool import PAUSED

_active: ContextVar[tuple["Conversation", ...]] = ContextVar("overrule_conversations", default=())


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: Mapping[str, Any]
    #: The model's id for the call, by which a later review finds it.
    id: str = field(default_factory=lambda: str(uuid4()))

    def as_message(self) -> dict[str, Any]:
        return call_message(self.id, self.name, readable_json(self.arguments, f"the arguments of {self.name}"))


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
        self.messages: list[Any] = read_messages(messages)
        self._connection = connection
        self._about = about
        self._recall = Recall()
        self._request: str | None = None
        # Each call that a person chose, with the proposal that it answers.
        self._approved: list[tuple[ToolCall, ToolCall]] = []
        # Calls that began and have not returned, so that a gate on "already called" counts parallel ones. One that
        # failed stays here, since it may have had its effect.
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
        # Pydantic AI's `ToolReturn` holds the result beside things for the model and the host.
        value = getattr(result, "return_value", result) if type(result).__name__ == "ToolReturn" else result
        made = [call.as_message(), result_message(call.id, readable_json(value, f"the result of {call.name}"))]
        with self._lock:
            self.messages = [*self.messages, *made]

    def recall(self, request: str | None = None, *, budget: int | None = None) -> Recall:
        """The lessons for the results so far, and the notes for the person's `request`. Call it before each model call.

        `request` defaults to the last one given. The recall is empty if Overrule cannot be asked.
        """
        self._request = request or self._request
        fields = {**self._fields(self.messages, "person", "teams"), "budget": budget}
        self._recall = self._connection.recall("POST /v1/calls/recall", fields, self._request)
        return self._recall

    def _check(self, call: ToolCall, messages: Sequence[object], defaults: Mapping[str, Any] | None = None) -> Check:
        made = {"name": call.name, "arguments": call.arguments}
        asked = {"call": made, "defaults": defaults, "known": self._recall.lessons}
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
    ) -> str | None:
        """Stores what a person did with a call, and returns the trace's id. Raises `OverruleError`.

        `edited` is the call that they made instead. For `unproposed`, `call` is their own. Without a capture key
        nothing is stored, and there is no id.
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
        # Noted first, so that the person's decision is carried out as theirs even if it cannot be stored.
        with self._lock:
            self._approved = [each for each in self._approved if each[1].id != call.id]
            if outcome in ("accepted", "edited", "unproposed"):
                self._approved.append((own or call, call))
        try:
            if (self._recall.lessons or self._recall.holdout) and outcome not in ("undone", "unproposed"):
                self._connection.record("POST /v1/calls", self._trace(call, self.messages, "waiting", None))
            return str(self._connection.record("POST /v1/reviews", fields)["traceId"])
        except OverruleError as error:
            if self._connection.capture_key or error.code != "wrong_role":
                raise
            logger.warning("The person's answer was not stored, because there is no capture key.")
            return None

    arecall = in_thread(recall)
    acheck = in_thread(check)
    arecord = in_thread(record)
    areview = in_thread(review)

    def _take_approval(self, call: Invocation) -> tuple[ToolCall | None, bool]:
        """The proposal that a person answered with this call, and whether it has the very arguments that they chose."""
        of_tool = [each for each in self._approved if each[0].name == call.name]
        exact = [each for each in of_tool if call.has_arguments(each[0].arguments)]
        # A tool's validators may change the arguments. It is still the call that they answered.
        for each in exact or [each for each in of_tool if each[1].id == call.call_id]:
            self._approved.remove(each)
            return each[1], bool(exact)
        return None, False

    def _guard(
        self, invocation: Invocation, *, read_only: bool, human_in_the_loop: bool
    ) -> Stopped | Callable[[object], None]:
        call = ToolCall(invocation.name, invocation.arguments, invocation.call_id or str(uuid4()))
        if read_only:
            check = self._check(call, self.messages, invocation.defaults)
            # A lookup runs while Overrule is down, but a gate that names it still holds.
            if check.stopped and any(each["lesson"] and each["cause"] != "unfit" for each in check.objections):
                return self._store_waiting(call, self.messages, check).as_tool_result()
            return lambda result: None if result is PAUSED else self.add_result(call, result)

        with self._lock:
            before = self.messages
            approved, is_exact = self._take_approval(invocation)
            check = self._check(call, before, invocation.defaults)
            if not check.stopped and self._running:
                check = self._check(call, [*before, *_as_finished(self._running)], invocation.defaults)
            is_held = check.stopped and not (is_exact and human_in_the_loop)
            if not is_held:
                # A copy, since the tool may change its arguments.
                arguments = readable_json(call.arguments, f"the arguments of {call.name}")
                call = dataclasses.replace(call, arguments=arguments)
                self._running.append(call)
        if is_held:
            # If a person has answered this call, the stop belongs to the trace of their answer.
            return self._store_waiting(approved or call, before, check).as_tool_result()
        trace = self._trace(call, before, "ran", check)

        def done(result: object) -> None:
            with self._lock:
                self._running.remove(call)
                if result is PAUSED:
                    return
                self.add_result(call, result)
            if not approved:
                self._connection.store("POST /v1/calls", trace)

        return done


def _as_finished(calls: Sequence[ToolCall]) -> list[object]:
    return [message for call in calls for message in (call.as_message(), result_message(call.id, {}))]
