"""A Pydantic AI agent over AG-UI. Its model denies every refund, and says how many lessons it read.

    pip install "pydantic-ai-slim[ag-ui]" uvicorn
    OVERRULE_URL=... OVERRULE_KEY=... uvicorn agent:app
"""

import json
import os
from urllib.request import Request, urlopen

from pydantic_ai import Agent
from pydantic_ai.models.function import DeltaToolCall, FunctionModel
from pydantic_ai.ui.ag_ui import AGUIAdapter
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

FACTS = {"amount": 5000, "lateDeliveries": 3}
carried_out = []


async def stubborn(messages, info):
    if messages[-1].parts[-1].part_kind == "tool-return":
        read = [str(getattr(part, "content", "")) for message in messages for part in message.parts]
        lessons = "".join([info.instructions or "", *read]).count("\nWhen ")
        yield f"Lessons read: {lessons}"
    else:
        yield {0: DeltaToolCall(name="decide_refund", json_args='{"decision": "deny"}')}


agent = Agent(FunctionModel(stream_function=stubborn))


def check(proposed):
    """Raises where Overrule cannot be asked, so that nothing is carried out unchecked."""
    body = json.dumps({"kind": "refund", "facts": FACTS, "proposed": proposed}).encode()
    headers = {"authorization": f"Bearer {os.environ['OVERRULE_KEY']}", "content-type": "application/json"}
    with urlopen(Request(f"{os.environ['OVERRULE_URL']}/v1/check", body, headers), timeout=10) as response:
        return json.load(response)


@agent.tool_plain
def decide_refund(decision: str) -> dict:
    checked = check({"decision": decision})
    if checked["outcome"] == "stopped":
        return checked  # As it came: the middleware then knows that the tool did not run.
    carried_out.append(decision)
    return {"done": True}


async def run(request):
    return await AGUIAdapter.dispatch_request(request, agent=agent)


app = Starlette(
    routes=[Route("/", run, methods=["POST"]), Route("/carried-out", lambda _: JSONResponse(carried_out))]
)
