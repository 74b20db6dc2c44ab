"""Serves the AG-UI example with a stand-in model, which denies every refund and says how many lessons it read."""

from collections.abc import AsyncIterator

from pydantic_ai.messages import ModelMessage
from pydantic_ai.models.function import AgentInfo, DeltaToolCall, DeltaToolCalls, FunctionModel
from refund_agent import app_for, carried_out
from starlette.responses import JSONResponse


async def stand_in(messages: list[ModelMessage], info: AgentInfo) -> AsyncIterator[str | DeltaToolCalls]:
    if messages[-1].parts[-1].part_kind == "tool-return":
        read = [str(getattr(part, "content", "")) for message in messages for part in message.parts]
        yield f"Lessons read: {''.join([info.instructions or '', *read]).count('<approved_lessons>')}"
    else:
        yield {0: DeltaToolCall(name="decide_refund", json_args='{"order_id": "A-1043", "decision": "deny"}')}


app = app_for(FunctionModel(stream_function=stand_in))
app.add_route("/carried-out", lambda _: JSONResponse(carried_out))
