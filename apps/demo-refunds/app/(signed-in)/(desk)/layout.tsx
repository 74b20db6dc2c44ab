import { redirect } from "next/navigation";
import { CaptureIndicator, Consent } from "overrule/react";
import type { ReactNode } from "react";
import { Providers } from "../../../components/providers.tsx";
import { Queue } from "../../../components/queue.tsx";
import { readLedger } from "../../../desk/ledger.ts";
import { ORDERS } from "../../../desk/orders.ts";
import { signedIn } from "../../../desk/signed-in.ts";
import { decides } from "../../../desk/staff.ts";

export default async function Desk({ children }: { children: ReactNode }) {
  const staff = await signedIn();
  if (!decides(staff)) redirect("/review");
  const ledger = readLedger();
  const rows = ORDERS.map(({ id, item, amount, customer }) => ({
    id,
    item,
    amount,
    name: customer.name,
    outcome: ledger[id]?.outcome,
  }));
  return (
    <Providers key={staff.id} staff={staff}>
      <div className="capture">
        <Consent />
        <CaptureIndicator />
      </div>
      <div className="desk">
        <Queue rows={rows} />
        {children}
      </div>
    </Providers>
  );
}
