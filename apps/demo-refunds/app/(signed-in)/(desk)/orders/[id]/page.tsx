import { notFound } from "next/navigation";
import { configuredModel } from "../../../../../agent/llm.ts";
import { AgentPanel } from "../../../../../components/agent-panel.tsx";
import { OrderDetails } from "../../../../../components/order-details.tsx";
import { isOpenTo, refundLedger } from "../../../../../desk/ledger.ts";
import { findOrder } from "../../../../../desk/orders.ts";
import { signedIn } from "../../../../../desk/signed-in.ts";

export default async function OrderPage({ params }: { params: Promise<{ id: string }> }) {
  const order = findOrder((await params).id) ?? notFound();
  const decided = refundLedger.read()[order.id];
  const open = isOpenTo(await signedIn(), decided);
  return (
    <main className="order" key={order.id}>
      <OrderDetails order={order} decided={decided} open={open} />
      <AgentPanel order={order} open={open} model={configuredModel()?.name} />
    </main>
  );
}
