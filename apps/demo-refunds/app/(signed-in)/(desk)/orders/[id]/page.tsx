import { notFound } from "next/navigation";
import { configuredModel } from "../../../../../agent/llm.ts";
import { AgentPanel } from "../../../../../components/agent-panel.tsx";
import { OrderDetails } from "../../../../../components/order-details.tsx";
import { readLedger } from "../../../../../desk/ledger.ts";
import { findOrder } from "../../../../../desk/orders.ts";

export default async function OrderPage({ params }: { params: Promise<{ id: string }> }) {
  const order = findOrder((await params).id) ?? notFound();
  const decided = readLedger()[order.id];
  return (
    <main className="order" key={order.id}>
      <OrderDetails order={order} decided={decided} />
      <AgentPanel order={order} open={!decided} model={configuredModel()?.name} />
    </main>
  );
}
