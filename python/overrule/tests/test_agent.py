import asyncio
import functools
import json
from typing import Any, NamedTuple

import httpx
import pytest
from overrule import Overrule, ToolCall
from served import ABOUT_REFUNDS, Served, rental

SOUND, DAMAGED = rental(50, damaged=False), rental(51, damaged=True)


class Desk:
    def __init__(self, overrule: Overrule, name: str, *, human_in_the_loop: bool = False) -> None:
        self.agent = overrule.agent(name)
        self.refunded: list[tuple[str, float]] = []

        @self.agent.tool(read_only=True)
        def get_rental(rental_id: str) -> dict[str, Any]:
            return SOUND if rental_id == SOUND["rental_id"] else DAMAGED

        @self.agent.tool(human_in_the_loop=human_in_the_loop)
        async def refund_deposit(rental_id: str, amount: float, currency: str = "EUR") -> str:
            self.refunded.append((rental_id, amount))
            await asyncio.sleep(0.05)
            return "Refunded."

        self.get_rental, self.refund_deposit = get_rental, refund_deposit


def test_reads_each_call_against_its_own_record_also_in_a_later_turn(served: Served) -> None:
    lesson = served.teach_rentals("turns")
    desk = Desk(Overrule(), "turns")
    with desk.agent.conversation("t") as first:
        assert first.recall("Refund both.").text == ""
        desk.get_rental("R-1051")
        desk.get_rental("R-1050")
    with desk.agent.conversation("t", messages=json.loads(json.dumps(first.messages))) as second:
        assert second.recall().text.count(f"Lesson {lesson}") == 1
        for rental_id in ("R-1051", "R-1050"):
            asyncio.run(desk.refund_deposit(rental_id, 150))
    assert desk.refunded == [("R-1050", 150)]
    stopped, ran = served.traces("turns")
    assert (stopped["checked"]["outcome"], stopped["decided"]) == ("stopped", None)
    assert (ran["facts"]["rental.damaged"], ran["recalled"]) == (False, [{"id": lesson, "version": 1}])

    call_id = second.messages[-1]["tool_call_id"]
    undo = desk.agent.conversation("t").review(ToolCall("refund_deposit", {}, call_id), "undone", actor="ada")
    assert undo == ran["id"]
    assert served.traces("turns")[1]["decided"] == {"decision": "(no call)"}


@pytest.mark.parametrize("human_in_the_loop", [True, False])
def test_an_edit_is_one_trace_and_passes_a_gate_only_if_the_tool_says_so(
    served: Served, human_in_the_loop: bool
) -> None:
    name = f"edits-{human_in_the_loop}".lower()
    served.teach_rentals(name)
    desk = Desk(Overrule(), name, human_in_the_loop=human_in_the_loop)
    with desk.agent.conversation(name) as conversation:
        desk.get_rental("R-1051")
        call = ToolCall("refund_deposit", {"rental_id": "R-1051", "amount": 151})
        assert conversation.check(call).stopped
        conversation.review(call, "edited", edited=ToolCall(call.name, {**call.arguments, "amount": 40}), actor="ada")
        [trace] = served.traces(name)
        assert (trace["proposed"]["amount"], trace["decided"]["amount"]) == (151, 40)
        asyncio.run(desk.refund_deposit("R-1051", 40, currency="GBP"))
        assert desk.refunded == []
        for amount in (151, 40, 40):
            asyncio.run(desk.refund_deposit("R-1051", amount))
    assert desk.refunded == [("R-1051", 40)] * human_in_the_loop


def test_a_gate_on_an_earlier_call_counts_a_parallel_one(served: Served) -> None:
    served.teach_rentals("twice")
    served.gate("twice", "(no call)", ABOUT_REFUNDS, {"fact": "called(refund_deposit)", "op": "is", "value": True})
    desk = Desk(Overrule(), "twice")

    async def refund_twice() -> None:
        await asyncio.gather(desk.refund_deposit("R-1050", 150), desk.refund_deposit("R-1050", 150))

    with desk.agent.conversation("parallel"):
        desk.get_rental("R-1050")
        asyncio.run(refund_twice())
    assert desk.refunded == [("R-1050", 150)]


def test_a_gate_that_leaves_an_argument_out_accepts_its_default(served: Served) -> None:
    served.teach_rentals("defaults")
    agent = Overrule().agent("defaults")
    rushed = ToolCall("refund_deposit", {"rental_id": "R-1050", "amount": 150, "rush": True})
    agent.conversation("past-rushed").review(rushed, "rejected", actor="ada")
    served.gate("defaults", None, ABOUT_REFUNDS, rush={"omit": True})

    @agent.tool()
    def refund_deposit(rental_id: str, amount: float, rush: bool = False) -> str:
        return "Refunded."

    with agent.conversation("t") as conversation:
        conversation.add_result(ToolCall("get_rental", {"rental_id": "R-1050"}), SOUND)
        assert refund_deposit("R-1050", 150, rush=True) != "Refunded."
        assert refund_deposit("R-1050", 150) == "Refunded."


def test_with_overrule_down_lookups_run_and_actions_do_not(down: Overrule) -> None:
    desk = Desk(down, "desk")
    with desk.agent.conversation("t") as conversation:
        assert desk.get_rental("R-1050") == SOUND
        assert conversation.recall().text == ""
        stop = asyncio.run(desk.refund_deposit("R-1050", 150))
    assert isinstance(stop, dict) and stop["outcome"] == "stopped"
    with pytest.raises(RuntimeError, match="No conversation"):
        asyncio.run(desk.refund_deposit("R-1050", 150))
    assert desk.refunded == []


def test_a_kind_is_not_taken_for_an_agent(served: Served, caplog: pytest.LogCaptureFixture) -> None:
    served.teach_refunds("declared")
    assert Overrule().agent("declared").conversation("t").check(ToolCall("approve", {})).stopped
    assert '"declared" is a kind, not an agent' in caplog.text


def test_a_later_answer_replaces_an_approval_and_a_repeated_one_counts_once(served: Served) -> None:
    served.teach_rentals("answers")
    desk = Desk(Overrule(), "answers", human_in_the_loop=True)
    with desk.agent.conversation("answers") as conversation:
        desk.get_rental("R-1051")
        for amount, is_withdrawn in ((10, True), (20, False)):
            call = ToolCall("refund_deposit", {"rental_id": "R-1051", "amount": amount})
            conversation.review(call, "accepted")
            conversation.review(call, "rejected" if is_withdrawn else "accepted")
            for _ in range(2):
                asyncio.run(desk.refund_deposit("R-1051", amount))
    assert desk.refunded == [("R-1051", 20)]


def test_a_gate_sees_an_earlier_call_in_any_format_however_long_ago(served: Served) -> None:
    served.teach_rentals("formats")
    served.gate("formats", "(no call)", ABOUT_REFUNDS, {"fact": "called(refund_deposit)", "op": "is", "value": True})
    agent, name, given = Overrule().agent("formats"), "refund_deposit", {"rental_id": "R-1050", "amount": 150}
    function = {"name": name, "arguments": json.dumps(given)}
    histories: list[list[object]] = [
        [
            {"role": "assistant", "tool_calls": [{"id": "1", "function": function}]},
            {"role": "tool", "tool_call_id": "1", "content": "Paid"},
        ],
        [
            {"type": "ai", "tool_calls": [{"id": "1", "name": name, "args": given}]},
            {"type": "tool", "tool_call_id": "1", "content": "Paid"},
        ],
        [
            {"type": "function_call", "call_id": "1", **function},
            {"type": "function_call_output", "call_id": "1", "output": "Paid"},
        ],
        [
            {"role": "assistant", "content": [{"type": "tool_use", "id": "1", "name": name, "input": given}]},
            {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "1", "content": "Paid"}]},
        ],
    ]

    def is_stopped(history: list[object], lookups: int = 1) -> bool:
        conversation = agent.conversation("formats", messages=[{"role": "user", "content": "I am Greta."}, *history])
        assert "Greta" not in json.dumps(conversation.messages)
        for _ in range(lookups):
            conversation.add_result(ToolCall("get_rental", {"rental_id": "R-1050"}), SOUND)
        return conversation.check(ToolCall(name, given)).stopped

    assert not is_stopped([], 250)
    assert [is_stopped(history) for history in histories] == [True] * 4
    assert is_stopped(histories[0], 250)
    for unknown in ([{"role": "model", "parts": [{"function_call": {"name": name}}]}], json.dumps(histories[0])):
        with pytest.raises(ValueError, match="any other format"):
            agent.conversation("formats", messages=unknown)


class Row(NamedTuple):
    rental_id: str
    damaged: bool
    photo: bytes


def test_reads_what_it_can_of_a_result_and_stores_the_arguments_as_they_came(served: Served) -> None:
    served.teach_rentals("values")
    agent = Overrule().agent("values")

    async def find(rental_id: str) -> Row:
        return Row(rental_id, False, b"")

    @functools.wraps(find)
    def behind_a_decorator(rental_id: str) -> Any:
        return find(rental_id)

    def refund_deposit(rental_id: str, payment: dict[str, int], session: object) -> object:
        return payment.pop("amount")

    with agent.conversation("values"):
        get_rental: Any = agent.tool(read_only=True, name="get_rental")(behind_a_decorator)
        asyncio.run(get_rental("R-1050"))
        assert agent.tool(ignore=["session"])(refund_deposit)("R-1050", {"amount": 150}, object()) == 150
        assert "cannot be read" in str(agent.tool()(refund_deposit)("R-1050", {"amount": 150}, object()))
    [trace] = served.traces("values")
    assert (trace["facts"]["rental.damaged"], trace["proposed"]["payment.amount"]) == (False, 150)


def test_without_a_capture_key_an_approval_holds_and_nothing_is_stored(
    served: Served, monkeypatch: pytest.MonkeyPatch
) -> None:
    served.teach_rentals("keyless")
    monkeypatch.delenv("OVERRULE_CAPTURE_KEY")
    desk = Desk(Overrule(), "keyless", human_in_the_loop=True)
    with desk.agent.conversation("keyless") as conversation:
        desk.get_rental("R-1051")
        call = ToolCall("refund_deposit", {"rental_id": "R-1051", "amount": 151})
        assert conversation.review(call, "accepted") is None
        asyncio.run(desk.refund_deposit("R-1051", 151))
    assert (desk.refunded, served.traces("keyless")) == ([("R-1051", 151)], [])


def test_recalls_notes_for_the_last_request_when_a_run_is_resumed_without_one() -> None:
    requests: list[object] = []

    def answer(request: httpx.Request) -> httpx.Response:
        requests.append(json.loads(request.content).get("request"))
        return httpx.Response(200, json={"text": ""})

    overrule = Overrule("http://host.test", "unused", http=httpx.Client(transport=httpx.MockTransport(answer)))
    conversation = overrule.agent("desk").conversation("t")
    for request in ("Refund it.", "", None, "Thanks."):
        conversation.recall(request)
    assert requests == ["Refund it."] * 3 + ["Thanks."]
