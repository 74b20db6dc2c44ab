"use server";

import { revalidatePath } from "next/cache";
import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { overrule } from "../overrule.ts";
import { LIMIT, type RefundAction, refund } from "../refund.ts";
import { dollars } from "./format.ts";
import { isOpenTo, refundLedger } from "./ledger.ts";
import { caseOf, findOrder, type Order } from "./orders.ts";
import { SESSION_COOKIE } from "./session.ts";
import { actingAs } from "./signed-in.ts";

async function switchTo(id: string, path: string) {
  (await cookies()).set(SESSION_COOKIE, id, { httpOnly: true, sameSite: "lax" });
  redirect(path);
}

export async function signIn(id: string) {
  await switchTo(id, "/");
}

/** The guide's shortcut to the console, which then offers the ticket to try the lesson on. */
export async function reviewThenOpen(ticketId: string) {
  await switchTo("ravi", `/review?ticket=${encodeURIComponent(ticketId)}`);
}

export async function openAsManager(ticketId: string) {
  await switchTo("maya", `/tickets/${encodeURIComponent(ticketId)}`);
}

/** With Overrule down, the written policy stands. */
const lessonApproves = (order: Order) =>
  overrule
    .client()("POST /v1/recall", { kind: refund.name, facts: caseOf(order).facts })
    .then(
      ({ decision }) => decision === "approve",
      () => false,
    );

/** Returns why the desk refuses, or nothing once the decision is recorded. */
export async function decide(person: string, orderId: string, action: RefundAction, tab: string) {
  const { decision, payment } = refund.action.parse(action);
  const staff = await actingAs(person);
  if (typeof staff === "string") return staff;
  const order = findOrder(orderId);
  if (!order) return `There is no order ${orderId}.`;
  const earlier = refundLedger.read()[order.id];
  // The connection may have broken after the first attempt was recorded.
  const entry = { outcome: decision, payment, by: staff.name, tab };
  const isRetry = JSON.stringify(earlier) === JSON.stringify(entry);
  if (earlier && !isRetry && !isOpenTo(staff, earlier)) {
    // The page still shows the order as open, with no way to reopen it.
    revalidatePath("/", "layout");
    return earlier.outcome === "escalate"
      ? `${earlier.by} has escalated this refund, so a manager decides it. Switch person.`
      : `${earlier.by} has already decided this refund. Reopen it first.`;
  }
  if (decision === "approve" && order.amount > LIMIT && staff.job !== "manager" && !(await lessonApproves(order))) {
    return `Only a manager can approve more than ${dollars(LIMIT)}. Escalate it, or switch person.`;
  }
  refundLedger.write(order.id, entry);
  revalidatePath("/", "layout");
}

/** Reopens only the decision that the person saw, which `decidedBy` made. Returns why the desk refuses, if it does. */
export async function reopen(person: string, orderId: string, decidedBy: string, isCaptured: boolean) {
  const staff = await actingAs(person);
  if (typeof staff === "string") return staff;
  if (!findOrder(orderId)) return `There is no order ${orderId}.`;
  const entry = refundLedger.read()[orderId];
  revalidatePath("/", "layout");
  if (entry && entry.by !== decidedBy) return `${entry.by} has decided this refund since, so it was not reopened.`;
  refundLedger.write(orderId, undefined);
  // With capture off the page sends no undo, and the agent would go on learning from the decision.
  if (entry && !isCaptured)
    await overrule.client()("POST /v1/traces/reopen", { kind: refund.name, caseId: orderId }).catch(console.warn);
}
