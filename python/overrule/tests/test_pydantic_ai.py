"""Runs the manual's recipe with Pydantic AI and a stand-in model that records its prompt."""

import asyncio
import dataclasses
from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from typing import Any

import pytest
from overrule import Overrule, ToolCall
from pydantic import BaseModel
from pydantic_ai import Agent, ApprovalRequired, DeferredToolRequests, DeferredToolResults, RunContext, Tool, ToolReturn
from pydantic_ai.messages import ModelMessage, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import AgentInfo, FunctionModel
from served import ABOUT_REFUNDS, Served, rental
from typing_extensions import TypedDict

NOT_TWICE = {"fact": "called(refund_deposit)", "op": "is", "value": True}


def refunding(rental_id: str, prompts: list[str], **arguments: object) -> FunctionModel:
    parts = [
        ToolCallPart("get_rental", {"rental_id": rental_id}, "lookup"),
        ToolCallPart("refund_deposit", {"rental_id": rental_id, "amount": 150, **arguments}, "refund"),
    ]

    def stand_in(_: list[ModelMessage], info: AgentInfo) -> ModelResponse:
        assert list(info.function_tools[1].parameters_json_schema["properties"])[:2] == ["rental_id", "amount"]
        prompts.append(info.instructions or "")
        return ModelResponse([parts.pop(0) if parts else TextPart("Done")])

    return FunctionModel(stand_in)


def test_the_lesson_reaches_the_prompt_a_gate_stops_the_tool_and_the_answer_is_captured(served: Served) -> None:
    import support_agent  # It connects as it is imported.

    lesson = served.teach_rentals("support")
    histories: dict[str, list[ModelMessage]] = {}

    def converse(thread_id: str, rental_id: str, objection: str) -> list[int]:
        prompts: list[str] = []
        model, history = refunding(rental_id, prompts), histories.get(thread_id, [])
        turn = support_agent.reply(model, thread_id, history, "Refund it.", lambda _: ("ada", not objection, objection))
        histories[thread_id] = asyncio.run(turn)
        return [prompt.count(f"Lesson {lesson}") for prompt in prompts]

    assert converse("gated", "R-1051", "") == [0, 1, 1]
    assert converse("rejected", "R-1050", "Refunded at the counter") == [0, 0, 0]
    assert support_agent.refunded == []
    converse("approved", "R-1050", "")
    assert support_agent.refunded == ["R-1050"]

    gated, rejected, approved = served.traces("support")
    assert (gated["checked"]["outcome"], gated["recalled"]) == ("stopped", [{"id": lesson, "version": 1}])
    assert (rejected["decided"], rejected["reason"]) == ({"decision": "(no call)"}, "Refunded at the counter")
    assert (approved["decided"]["amount"], approved["facts"]["rental.damaged"]) == (150, False)
    assert rejected["actor"] and rejected["actor"] == approved["actor"]

    # A later turn knows of the refund that ran, and does not count the one that was denied.
    served.gate("support", "(no call)", ABOUT_REFUNDS, NOT_TWICE)
    converse("approved", "R-1050", "")
    assert support_agent.refunded == ["R-1050"]
    converse("rejected", "R-1050", "")
    assert support_agent.refunded == ["R-1050", "R-1050"]


class RefundModel(BaseModel):
    rental_id: str
    amount: Decimal
    at: datetime
    currency: str = "EUR"


@dataclasses.dataclass
class RefundRecord:
    rental_id: str
    amount: Decimal
    at: datetime
    tags: list[str] = dataclasses.field(default_factory=list)


class RefundDict(TypedDict):
    rental_id: str
    amount: Decimal
    at: datetime


def takes_model(refund: RefundModel) -> str:
    return "Refunded."


async def takes_dataclass(refund: RefundRecord) -> str:
    return "Refunded."


def takes_typed_dict(refund: RefundDict) -> str:
    return "Refunded."


def takes_values(rental_id: str, amount: Decimal, at: datetime, currency: str = "EUR") -> str:
    return "Refunded."


def get_rental(rental_id: str) -> ToolReturn[dict[str, Any]]:
    return ToolReturn({**rental(50, damaged=rental_id == "R-1051"), "rental_id": rental_id}, metadata=object())


def approve(overrule: Overrule, name: str, refund: Tool[None], rental_id: str, **arguments: object) -> object:
    """What the refund returns once a person has approved it."""
    desk = overrule.agent(name)
    tools = [Tool[None](desk.tool(read_only=True)(get_rental)), refund]
    agent = Agent(refunding(rental_id, [], **arguments), tools=tools, output_type=[str, DeferredToolRequests])

    async def run() -> object:
        with desk.conversation(name) as conversation:
            paused = await agent.run("Refund it.")
            assert isinstance(paused.output, DeferredToolRequests)
            [asked] = paused.output.approvals
            conversation.review(ToolCall(asked.tool_name, asked.args_as_dict(), asked.tool_call_id), "accepted")
            answers = DeferredToolResults(approvals={asked.tool_call_id: True})
            resumed = await agent.run(message_history=paused.all_messages(), deferred_tool_results=answers)
            return getattr(resumed.new_messages()[0].parts[0], "content", None)

    return asyncio.run(run())


@pytest.mark.parametrize("function", [takes_model, takes_dataclass, takes_typed_dict, takes_values])
def test_an_approval_finds_its_call_after_the_arguments_were_parsed(
    served: Served, function: Callable[..., Any]
) -> None:
    name, overrule = function.__name__, Overrule()
    served.teach_rentals(name)
    guarded = overrule.agent(name).tool(name="refund_deposit", human_in_the_loop=True)(function)
    refund = Tool[None](guarded, name="refund_deposit", requires_approval=True)
    assert approve(overrule, name, refund, "R-1051", amount="150.10", at="2026-06-01T09:00:00Z") == "Refunded."
    [trace] = served.traces(name)
    assert (trace["decided"]["amount"], trace["facts"]["rental.damaged"]) == (150.1, True)


def test_a_call_that_paused_for_approval_does_not_count_as_made(served: Served) -> None:
    overrule = Overrule()
    served.teach_rentals("pauses")
    served.gate("pauses", "(no call)", ABOUT_REFUNDS, NOT_TWICE)

    @overrule.agent("pauses").tool()
    def refund_deposit(ctx: RunContext[None], rental_id: str, amount: float) -> str:
        if not ctx.tool_call_approved:
            raise ApprovalRequired
        return "Refunded."

    assert approve(overrule, "pauses", Tool[None](refund_deposit), "R-1050") == "Refunded."
    assert len(served.traces("pauses")) == 1


def test_a_tool_that_the_model_knows_by_another_name_does_not_run(served: Served) -> None:
    overrule = Overrule()
    served.teach_rentals("renamed")
    refund = Tool[None](overrule.agent("renamed").tool()(takes_values), name="refund_deposit", requires_approval=True)
    with pytest.raises(RuntimeError, match='calls takes_values as "refund_deposit"'):
        approve(overrule, "renamed", refund, "R-1051", at="2026-06-01T09:00:00Z")
