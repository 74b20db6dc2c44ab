"""Runs the manual's recipe with Pydantic AI and a stand-in model that records its prompt."""

import asyncio

from pydantic_ai.messages import ModelMessage, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import AgentInfo, FunctionModel
from served import Served


def test_the_lesson_reaches_the_prompt_a_gate_stops_the_tool_and_the_answer_is_captured(served: Served) -> None:
    import support_agent  # It connects as it is imported.

    lesson = served.teach_rentals("support")

    def converse(thread_id: str, rental_id: str, objection: str) -> list[int]:
        prompts: list[str] = []
        parts = [
            ToolCallPart("get_rental", {"rental_id": rental_id}, "lookup"),
            ToolCallPart("refund_deposit", {"rental_id": rental_id, "amount": 150}, "refund"),
        ]

        def stand_in(_: list[ModelMessage], info: AgentInfo) -> ModelResponse:
            assert list(info.function_tools[1].parameters_json_schema["properties"]) == ["rental_id", "amount"]
            prompts.append(info.instructions or "")
            return ModelResponse([parts.pop(0) if parts else TextPart("Done")])

        asyncio.run(support_agent.reply(FunctionModel(stand_in), thread_id, "Refund it.", "ada", lambda _: objection))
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
