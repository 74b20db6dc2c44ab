import { type BaseEvent, EventType, type RunAgentInput } from "@ag-ui/client";
import { OUTCOMES } from "../desk/format.ts";
import { agentFrom, call, resultOf, say } from "./events.ts";
import type { LookUpOrder } from "./look-up-order.ts";
import { byPolicy } from "./policy.ts";
import { orderIdIn, requestIn } from "./request.ts";
import { REVIEW_AGAIN, SET_ASIDE } from "./set-aside.ts";

const setStage = (value: string) => ({ type: EventType.STATE_DELTA, delta: [{ op: "add", path: "/stage", value }] });

async function* reply({ messages, context }: RunAgentInput, lookUpOrder: LookUpOrder): AsyncGenerator<BaseEvent> {
  const last = messages.at(-1);
  if (last?.role === "tool" && last.content !== JSON.stringify(REVIEW_AGAIN)) {
    const isSetAside = last.content === JSON.stringify(SET_ASIDE);
    yield setStage("done");
    yield say(isSetAside ? "I have set that proposal aside." : "The desk has carried out your decision.");
    return;
  }

  const asked = messages.findLast(({ role }) => role === "user")?.content;
  const text = typeof asked === "string" ? asked : "";
  const request = requestIn(text);
  const orderId = orderIdIn(text) ?? orderIdIn(JSON.stringify(context));
  if (!request || !orderId) {
    yield say(
      "I follow fixed rules, and can only review refunds. Say “review this refund”, “review A-1043” or “why?”.",
    );
    return;
  }

  yield setStage("looking up");
  const lookUp = call("look_up_order", { orderId });
  yield lookUp;
  const order = await lookUpOrder({ orderId });
  yield resultOf(lookUp, order);
  if (!order) {
    yield say(`I cannot find the order ${orderId} in the queue.`);
    return;
  }

  const recall = "overrule" in order ? order.overrule : undefined;
  const proposal = recall?.decision
    ? {
        ...recall.action,
        decision: recall.decision,
        explanation: `following lesson ${recall.lessons.map(({ id }) => id).join(" and ")}`,
      }
    : byPolicy(order.facts);
  if (request === "explanation") {
    yield say(`By my rules, I would ${proposal.decision} the refund for ${orderId}: ${proposal.explanation}.`);
  } else if (order.outcome && order.outcome !== "escalate") {
    yield say(`Order ${orderId} is already ${OUTCOMES[order.outcome].toLowerCase()}. Reopen it to decide again.`);
  } else {
    yield setStage("awaiting a decision");
    yield call("decide_refund", { orderId, ...proposal });
  }
}

/** An AG-UI agent with no model. It knows the written policy, and follows whatever lessons come with the order. */
export const ruleBasedAgent = (lookUpOrder: LookUpOrder) => agentFrom((input) => reply(input, lookUpOrder));
