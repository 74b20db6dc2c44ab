"""A whole Pydantic AI agent in a Python process. A person approves each refund."""

import logging
from collections.abc import Callable
from typing import Any

from overrule import Overrule, OverruleError, ToolCall
from pydantic_ai import Agent, DeferredToolRequests, DeferredToolResults, RunContext, Tool, ToolDenied
from pydantic_ai.messages import ModelMessage
from pydantic_ai.models import Model

#: Fictional rentals, and a list that stands for the money moving.
RENTALS = {
    "R-1050": {"rental_id": "R-1050", "deposit": 150, "damaged": False},
    "R-1051": {"rental_id": "R-1051", "deposit": 151, "damaged": True},
}
refunded: list[str] = []

#: Who answered, whether they approve, and why.
Answer = tuple[str, bool, str]

support = Overrule().agent("support")


@support.tool(read_only=True)
async def get_rental(rental_id: str) -> dict[str, Any]:
    """Finds a rental."""
    return RENTALS[rental_id]


@support.tool()
async def refund_deposit(ctx: RunContext[None], rental_id: str, amount: float) -> str:
    """Pays a deposit back."""
    refunded.append(rental_id)
    return "Refunded."


async def lessons(ctx: RunContext[None]) -> str:
    return (await support.current.arecall(str(ctx.prompt or ""))).text


async def reply(
    model: Model, thread_id: str, history: list[ModelMessage], message: str, ask: Callable[[ToolCall], Answer]
) -> list[ModelMessage]:
    """Runs one turn, and returns the history for the next. `ask` puts a call in front of a person."""
    tools = [Tool[None](get_rental), Tool[None](refund_deposit, requires_approval=True)]
    agent = Agent(model, tools=tools, instructions=lessons, output_type=[str, DeferredToolRequests])
    with support.conversation(thread_id, messages=history) as conversation:
        result = await agent.run(message, message_history=history)
        while isinstance(result.output, DeferredToolRequests):
            answers = DeferredToolResults()
            for asked in result.output.approvals:
                call = ToolCall(asked.tool_name, asked.args_as_dict(), asked.tool_call_id)
                actor, approved, reason = ask(call)
                answers.approvals[call.id] = True if approved else ToolDenied(reason)
                try:
                    await conversation.areview(call, "accepted" if approved else "rejected", reason=reason, actor=actor)
                except OverruleError:
                    logging.exception("The answer was not stored.")
            result = await agent.run(message_history=result.all_messages(), deferred_tool_results=answers)
    return result.all_messages()
