"""What a reviewer does, over HTTP."""

from collections.abc import Mapping
from typing import Any

from overrule import Case, Overrule, ToolCall

REFUND = {
    "format": 1,
    "facts": [{"name": "amount", "type": "number"}, {"name": "lateDeliveries", "type": "integer"}],
    "decisions": ["approve", "deny"],
    "impact": "normal",
    **{name: list[object]() for name in ("parameters", "state", "steps", "limits", "protected")},
}
ABOUT_REFUNDS = {"fact": "proposed(decision)", "op": "in", "value": ["refund_deposit"]}


def rental(number: int, *, damaged: bool) -> dict[str, Any]:
    return {"rental_id": f"R-{1000 + number}", "deposit": 100 + number, "damaged": damaged}


class Served:
    def __init__(self, url: str, admin_key: str) -> None:
        self.url = url
        self.admin_key = admin_key
        self.admin = Overrule(url, admin_key)

    def key(self, role: str) -> str:
        return str(self.admin.request("POST /v1/keys", {"role": role})["key"])

    def gate(self, kind: str, decision: str | None, *trigger: Mapping[str, object], **rules: object) -> str:
        draft = {"trigger": trigger, "action": {"decision": decision, **rules}, "level": "gate"}
        lesson = self.admin.request("POST /v1/lessons", {"kind": kind, "lesson": draft, "as": "Reviewer"})["lesson"]
        approval = {"lessons": [lesson], "lawful": True, "acceptThin": True, "as": "Reviewer"}
        self.admin.request("POST /v1/lessons/approve", approval)
        return str(lesson["id"])

    def teach_refunds(self, name: str) -> str:
        """Registers a kind with a gate that says to approve after three late deliveries."""
        self.admin.request("POST /v1/kinds", {"spec": {**REFUND, "name": name}})
        earlier = Case("past", {"amount": 4000, "lateDeliveries": 4})
        Overrule().kind(name).record(
            earlier, proposed={"decision": "deny"}, decided={"decision": "approve"}, trace_id=f"past-{name}"
        )
        return self.gate(name, "approve", {"fact": "lateDeliveries", "op": "atLeast", "value": 3})

    def teach_rentals(self, name: str) -> str:
        """Declares an agent with a gate against refunding a damaged rental."""
        agent = Overrule().agent(name)
        agent.declare(admin_key=self.admin_key)
        for number in range(8):
            record = rental(number, damaged=number < 4)
            conversation = agent.conversation(f"past-{name}-{number}")
            conversation.add_result(ToolCall("get_rental", {"rental_id": record["rental_id"]}), record)
            call = ToolCall("refund_deposit", {"rental_id": record["rental_id"], "amount": record["deposit"]})
            conversation.review(call, "rejected" if record["damaged"] else "accepted", actor=f"staff-{number}")
        return self.gate(name, "(no call)", ABOUT_REFUNDS, {"fact": "rental.damaged", "op": "is", "value": True})

    def traces(self, kind: str) -> list[dict[str, Any]]:
        """Those that came after the teaching, oldest first."""
        traces = self.admin.request("GET /v1/traces", {"kind": kind})["traces"]
        return sorted(
            (each for each in traces if not each["id"].startswith("past")), key=lambda each: each["receivedAt"]
        )
