import { redirect } from "next/navigation";
import { CaptureIndicator, Consent } from "overrule/react";
import type { ReactNode } from "react";
import { Providers } from "../../../components/providers.tsx";
import { Queue } from "../../../components/queue.tsx";
import { OUTCOMES } from "../../../desk/format.ts";
import { refundLedger, ticketLedger } from "../../../desk/ledger.ts";
import { ORDERS } from "../../../desk/orders.ts";
import { signedIn } from "../../../desk/signed-in.ts";
import { decides } from "../../../desk/staff.ts";
import { TICKETS } from "../../../support/tickets.ts";

export default async function Desk({ children }: { children: ReactNode }) {
  const staff = await signedIn();
  if (!decides(staff)) redirect("/review");
  const [decided, handled] = [refundLedger.read(), ticketLedger.read()];
  const orders = ORDERS.map(({ id, item, amount, customer }) => {
    const outcome = decided[id]?.outcome;
    return { id, item, amount, name: customer.name, status: outcome && { outcome, label: OUTCOMES[outcome] } };
  });
  const tickets = TICKETS.map(({ id, order, customer }) => ({
    id,
    item: order.item_name,
    amount: order.total,
    name: customer.name,
    status: handled[id] && { outcome: "approve" as const, label: "Handled" },
  }));
  return (
    <Providers key={staff.id} staff={staff}>
      <div className="capture">
        <Consent />
        <CaptureIndicator />
      </div>
      <div className="desk">
        <Queue orders={orders} tickets={tickets} />
        {children}
      </div>
    </Providers>
  );
}
