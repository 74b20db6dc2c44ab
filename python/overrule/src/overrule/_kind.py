"""Recall, check and record for a declared kind of decision."""

import dataclasses
import threading
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, cast
from uuid import uuid4

from ._connection import Connection
from ._invocation import Invocation
from ._json import NULL, without_none
from ._results import Check, Recall, Stopped, StoppedCall
from ._threads import in_thread
from ._tool import ToolDecorator, guard_tool

MAX_CACHED_RECALLS = 10_000


@dataclass(frozen=True)
class Case:
    """One thing to decide. Load its facts yourself: the model's arguments are untrusted."""

    id: str | int
    #: None refers to a case whose facts were stored with the proposal.
    facts: Mapping[str, object] | None = None
    #: Your id for the person that the case is about, so that they can be erased.
    subject: str | None = None
    #: Names to redact from a reason.
    names: Sequence[str] | None = None

    def to_json(self) -> dict[str, object]:
        return {"caseId": str(self.id), "facts": self.facts, "subject": self.subject, "names": self.names}


class Kind:
    """Get one from `Overrule.kind`. Each method has an async form, such as `arecall`."""

    def __init__(self, connection: Connection, name: str) -> None:
        self.name = name
        self._connection = connection
        # A proposal is stored with the lessons that its model was given, so that following one is not evidence for it.
        self._recalls: dict[tuple[str, str | None], Recall] = {}
        self._lock = threading.Lock()

    def recall(
        self,
        case: Case,
        *,
        request: str | None = None,
        person: str | None = None,
        teams: Sequence[str] | None = None,
        budget: int | None = None,
    ) -> Recall:
        """The lessons for a case, and the notes for the person's `request`. Empty if Overrule cannot be asked."""
        # A holdout only measures something if the proposal is stored.
        case_id = str(case.id) if self._connection.capture_key else None
        asked = {"kind": self.name, "caseId": case_id, "facts": case.facts or {}, "names": case.names}
        recall = self._connection.recall(
            "POST /v1/recall", {**asked, "person": person, "teams": teams, "budget": budget}, request
        )
        with self._lock:
            self._recalls.pop((str(case.id), person), None)
            self._recalls[str(case.id), person] = Recall(lessons=recall.lessons, holdout=recall.holdout)
            if len(self._recalls) > MAX_CACHED_RECALLS:
                del self._recalls[next(iter(self._recalls))]
        return recall

    def check(
        self,
        case: Case | None,
        proposed: Mapping[str, object] | None = None,
        *,
        tool: str | None = None,
        person: str | None = None,
        teams: Sequence[str] | None = None,
        store: bool = True,
    ) -> Check:
        """Checks a proposal, or a call of another `tool`, and stores the proposal. It fails closed.

        If `case` is None, any gate may apply. Pass `store=False` if an AG-UI middleware stores the proposal.
        """
        if proposed is None and tool is None:
            raise ValueError("There is nothing to check. Give `proposed` or `tool`.")
        case_id = str(case.id) if case else None
        recall = self._recalls.get((case_id or "", person), Recall())
        # A gate takes an undeclared number for a misnamed parameter, unless it is the case's id.
        action = proposed and {
            name: value
            for name, value in proposed.items()
            if not (name.lower().endswith("id") and str(value) == case_id)
        }
        asked = {
            "kind": self.name,
            "caseId": case_id if recall.holdout else None,
            "facts": case.facts if case and case.facts is not None else NULL,
            "proposed": action,
            "tools": tool and [tool],
        }
        check = self._connection.check("POST /v1/check", {**asked, "person": person, "teams": teams})
        if not store:
            return check
        if check.stopped:
            self._connection.report_stop(StoppedCall(self.name, check, proposed or {}, tool, case_id))
        if not proposed or check.outcome == "unchecked":
            return check
        trace = {"id": str(uuid4()), "kind": self.name, **(case.to_json() if case else {}), "proposed": proposed}
        trace |= {"recalled": recall.lessons, "holdout": recall.holdout or None, "checked": check.to_json()}
        stored = self._connection.store("POST /v1/traces", {"traces": [without_none(trace)]})
        return dataclasses.replace(check, trace_id=str(trace["id"])) if stored else check

    def record(
        self,
        case: Case,
        *,
        proposed: Mapping[str, object] | None = None,
        decided: Mapping[str, object] | None = None,
        reason: str | None = None,
        one_off: bool | None = None,
        actor: str | None = None,
        actor_name: str | None = None,
        decided_at: datetime | None = None,
        trace_id: str | None = None,
        revision: int | None = None,
    ) -> str:
        """Stores a proposal, a person's decision or both, and returns the trace's id. Raises `OverruleError`.

        A decision joins its proposal by `trace_id`, or else by the case's id. A higher `revision` replaces it.
        """
        trace_id = trace_id or str(uuid4())
        trace = {"id": trace_id, "kind": self.name, **case.to_json(), "proposed": proposed, "decided": decided}
        trace |= {"reason": reason, "oneOff": one_off, "actor": actor, "actorName": actor_name}
        trace |= {"decidedAt": decided_at, "revision": revision}
        if proposed and (recall := self._recalls.get((str(case.id), None))):
            trace |= {"recalled": recall.lessons, "holdout": recall.holdout or None}
        self._connection.record("POST /v1/traces", {"traces": [without_none(trace)]})
        return trace_id

    arecall = in_thread(recall)
    acheck = in_thread(check)
    arecord = in_thread(record)

    def tool(
        self,
        *,
        case: Callable[[Mapping[str, Any]], Case | Awaitable[Case | None] | None],
        proposed: Callable[[Mapping[str, Any]], Mapping[str, object]] = dict,
        store: bool = True,
    ) -> ToolDecorator:
        """Decorates the function that carries a decision out. A stopped call returns `Stopped` and does not run it.

        `case` loads the case from the call's arguments. `proposed` makes the action from them, if they are not the
        action already. If either raises, so does the call, and the function does not run.
        """

        def guard(call: Invocation) -> Stopped | Callable[[object], None]:
            check = self.check(call.loaded, proposed(call.arguments), store=store)
            return check.as_tool_result() if check.stopped else lambda _: None

        return cast(ToolDecorator, lambda function: guard_tool(function, function.__name__, guard, case))
