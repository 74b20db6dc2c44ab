"""A Pydantic AI agent for the kind `refund`, served over AG-UI. Overrule's middleware runs in front of it."""

from collections.abc import Mapping
from typing import Any, Literal

from overrule import Case, Overrule
from pydantic_ai import Agent
from pydantic_ai.models import Model
from pydantic_ai.ui.ag_ui import AGUIAdapter
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

#: Fictional orders, and a list that stands for the money moving.
ORDERS = {"A-1043": {"amount": 5000, "lateDeliveries": 3}}
carried_out: list[str] = []

refund = Overrule().kind("refund")


def load_order(arguments: Mapping[str, Any]) -> Case | None:
    order_id = arguments["order_id"]
    return Case(order_id, ORDERS[order_id]) if order_id in ORDERS else None


@refund.tool(case=load_order, store=False)
def decide_refund(order_id: str, decision: Literal["approve", "deny"]) -> str:
    """Carries out the decision on an order's refund."""
    carried_out.append(decision)
    return "Done."


def app_for(model: Model) -> Starlette:
    agent = Agent(model, tools=[decide_refund])

    async def run(request: Request) -> Response:
        return await AGUIAdapter.dispatch_request(request, agent=agent)

    return Starlette(routes=[Route("/", run, methods=["POST"])])
