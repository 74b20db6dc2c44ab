import asyncio
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import httpx
import pytest
from overrule import Case, Overrule, OverruleError, StoppedCall
from refund_job import review_refund
from served import Served

LATE = Case(1043, {"amount": Decimal(5000), "lateDeliveries": 3})
PUNCTUAL = Case(1044, {"amount": 5000, "lateDeliveries": 0})


def test_recalls_checks_and_joins_the_decision_to_the_proposal(served: Served) -> None:
    lesson = served.teach_refunds("refund")
    prompts: list[str] = []

    def deny(lessons: str) -> str:
        prompts.append(lessons)
        return "deny"

    review_refund(deny, lambda _: ("approve", "Third late delivery"))
    [trace] = served.traces("refund")
    assert f"Lesson {lesson}" in prompts[0]
    assert (trace["proposed"], trace["decided"]) == ({"decision": "deny"}, {"decision": "approve"})
    assert (trace["checked"]["outcome"], trace["reason"]) == ("stopped", "Third late delivery")
    assert trace["recalled"] == [{"id": lesson, "version": 1}]
    assert trace["actor"]


def test_a_tool_runs_only_if_no_gate_stops_it(served: Served) -> None:
    served.teach_refunds("tools")
    stops: list[StoppedCall] = []
    refund = Overrule(on_stopped=stops.append).kind("tools")
    ran: list[int] = []

    def load(arguments: Mapping[str, Any]) -> Case | None:
        return {1043: LATE, 1044: PUNCTUAL}.get(arguments["order_id"])

    async def load_later(arguments: Mapping[str, Any]) -> Case | None:
        return load(arguments)

    @refund.tool(case=load)
    def decide(order_id: int, decision: str = "deny") -> None:
        ran.append(order_id)

    @refund.tool(case=load_later)
    async def decide_later(order_id: int, decision: str = "deny") -> None:
        ran.append(order_id)

    for order_id in (1043, 1044, 9999):
        assert decide(order_id) == asyncio.run(decide_later(order_id=order_id))
    assert ran == [1044, 1044]
    assert [stop.check.objections[0]["cause"] for stop in stops[::2]] == ["contradicts", "unknown_fact"]
    assert asyncio.run(refund.arecall(LATE)).action == {"decision": "approve"}
    assert asyncio.run(refund.acheck(LATE, {"decision": "approve"})).outcome == "clear"


def test_fails_closed_whenever_no_check_can_be_made(served: Served, down: Overrule) -> None:
    served.teach_refunds("closed")

    def answering(response: httpx.Response) -> Overrule:
        return Overrule(http=httpx.Client(transport=httpx.MockTransport(lambda _: response)))

    kinds = [
        (down.kind("closed"), "unavailable"),
        (Overrule().kind("misspelled"), "unavailable"),
        (Overrule(key="mistyped").kind("closed"), "unauthorized"),
        (answering(httpx.Response(200, text="<html>Sign in</html>")).kind("closed"), "unavailable"),
        (answering(httpx.Response(200, json={"ok": True})).kind("closed"), "unavailable"),
    ]
    for kind, cause in kinds:

        @kind.tool(case=lambda _: LATE)
        def decide(decision: str) -> None:
            pytest.fail("The tool ran.")

        stop = decide("approve")
        assert stop and stop["objections"][0]["cause"] == cause
        assert kind.recall(LATE).text == ""
    assert Overrule().kind("closed").check(LATE, {"decision": object()}).objections[0]["cause"] == "unreadable"


def test_fails_open_only_when_told_that_there_are_no_gates(silent_url: str) -> None:
    kind = Overrule(silent_url, "unused", timeout=0.05, assume_gated=False).kind("refund")
    assert kind.check(LATE, {"decision": "deny"}).outcome == "unchecked"


def test_a_decision_that_is_refused_raises(served: Served) -> None:
    with pytest.raises(OverruleError, match="misspelled") as refused:
        asyncio.run(Overrule().kind("misspelled").arecord(LATE, decided={"decision": "deny"}))
    assert refused.value.code == "unknown_kind"


def test_names_a_missing_setting(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("OVERRULE_KEY", raising=False)
    with pytest.raises(ValueError, match="OVERRULE_URL"):
        Overrule("localhost:4100", "key")
    with pytest.raises(ValueError, match="OVERRULE_KEY"):
        Overrule("http://host.test")


def test_refuses_a_callback_that_would_never_be_awaited() -> None:
    async def notify(_: StoppedCall) -> None: ...

    with pytest.raises(TypeError, match="cannot be async"):
        Overrule("http://host.test", "unused", on_stopped=notify)
