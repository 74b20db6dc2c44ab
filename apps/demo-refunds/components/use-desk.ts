import { useConsent } from "overrule/react";
import { createContext, useContext } from "react";
import { decide, reopen } from "../desk/actions.ts";
import type { Staff } from "../desk/staff.ts";
import type { RefundAction } from "../refund.ts";
import { runApproved, takeBack } from "../support/actions.ts";
import type { Call, CallRef } from "../support/tools.ts";
import { tabId } from "./tab.ts";

/** Whom this tab shows as signed in. Another tab may have signed someone else in since. */
export const StaffContext = createContext<Staff | null>(null);

const unreachable = () => "The desk cannot be reached. Check your connection and try again.";

/** The desk's actions. All but `runApproved` resolve with why it was not done, or with nothing, and never reject. */
export function useDesk() {
  const staff = useContext(StaffContext);
  if (!staff) throw new Error("The desk's components must be inside <Providers>.");
  const isCaptured = useConsent().status !== "not-given";
  return {
    staff,
    decide: (orderId: string, action: RefundAction) => decide(staff.id, orderId, action, tabId()).catch(unreachable),
    /** `decidedBy` names the person whose decision is meant. */
    reopen: (orderId: string, decidedBy: string = staff.name) =>
      reopen(staff.id, orderId, decidedBy, isCaptured).catch(unreachable),
    takeBack: (ticketId: string, callId: string) => takeBack(staff.id, ticketId, callId).catch(unreachable),
    /** Throws where the desk refuses, which `<Approvals>` shows on the call. */
    async runApproved(call: Call, ref: CallRef) {
      const { done, error } = await runApproved(staff.id, call, ref);
      if (error) throw new Error(error);
      return done;
    },
  };
}
