"use server";

import { revalidatePath } from "next/cache";
import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { overrule } from "../overrule.ts";
import { LIMIT, type RefundAction, refund } from "../refund.ts";
import { dollars } from "./format.ts";
import { isOpenTo, readLedger, writeLedger } from "./ledger.ts";
import { caseOf, findOrder, type Order } from "./orders.ts";
import { SESSION_COOKIE } from "./session.ts";
import { signedIn } from "./signed-in.ts";

export async function signIn(id: string) {
  (await cookies()).set(SESSION_COOKIE, id, { httpOnly: true, sameSite: "lax" });
  redirect("/");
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
export async function decide(orderId: string, action: RefundAction) {
  const { decision, payment } = refund.action.parse(action);
  const staff = await signedIn();
  const order = findOrder(orderId);
  if (!order) return `There is no order ${orderId}.`;
  if (staff.job === "reviewer") return "Reviewers do not decide refunds. Switch to a support agent or a manager.";
  const earlier = readLedger()[order.id];
  if (earlier && !isOpenTo(staff, earlier)) {
    return earlier.outcome === "escalate"
      ? `${earlier.by} has escalated this refund, so a manager decides it. Switch person.`
      : `${earlier.by} has already decided this refund. Reopen it first.`;
  }
  if (decision === "approve" && order.amount > LIMIT && staff.job !== "manager" && !(await lessonApproves(order))) {
    return `Only a manager can approve more than ${dollars(LIMIT)}. Escalate it, or switch person.`;
  }
  writeLedger(order.id, { outcome: decision, payment, by: staff.name });
  revalidatePath("/", "layout");
}

export async function reopen(orderId: string) {
  await signedIn();
  if (findOrder(orderId)) writeLedger(orderId, undefined);
  revalidatePath("/", "layout");
}
