"use client";

import { ReasonPrompt, useDecision } from "overrule/react";
import { COMPLAINT_LABELS, days, dollars } from "../desk/format.ts";
import type { Entry } from "../desk/ledger.ts";
import { caseOf, type Order } from "../desk/orders.ts";
import { refund } from "../refund.ts";
import { Facts } from "./facts.tsx";
import { Verdict } from "./verdict.tsx";

const arrival = (daysLate?: number) => (daysLate ? `${days(daysLate)} late` : "On time");

export function OrderDetails({ order, decided, open }: { order: Order; decided?: Entry; open: boolean }) {
  const { customer } = order;
  const itsCase = caseOf(order);
  const decision = useDecision(refund, itsCase);
  return (
    <article className="details">
      <div>
        <p className="muted">Order {order.id}</p>
        <h2>
          {dollars(order.amount)} refund: {order.item}
        </h2>
      </div>
      <Verdict orderId={order.id} entry={decided} open={open} decision={decision} />
      <ReasonPrompt decision={decision} />
      <section>
        <h3>{COMPLAINT_LABELS[order.complaint]}</h3>
        <blockquote>{order.message}</blockquote>
        <details onToggle={(event) => event.currentTarget.open && decision.step("carrier")}>
          <summary>Carrier’s record</summary>
          Delivered {days(order.daysSinceDelivery)} ago and signed for. {arrival(order.daysLate)}.
        </details>
      </section>
      <section>
        <h3>{customer.name}</h3>
        <p className="muted">{customer.email}</p>
        <Facts
          values={{
            Tier: customer.tier,
            "Late deliveries in a year": itsCase.facts.lateDeliveries,
            "Refunds in 90 days": itsCase.facts.refundsLast90Days,
          }}
        />
      </section>
      <section>
        <h3>Earlier orders</h3>
        {customer.history.length === 0 ? (
          <p className="muted">None: this is a first-time customer.</p>
        ) : (
          <History orders={customer.history} />
        )}
      </section>
    </article>
  );
}

function History({ orders }: { orders: Order["customer"]["history"] }) {
  return (
    <table>
      <thead className="muted">
        <tr>
          <th>Item</th>
          <th>Delivered</th>
          <th>Arrival</th>
          <th>Amount</th>
        </tr>
      </thead>
      <tbody>
        {orders.map(({ item, amount, daysAgo, daysLate, refunded }) => (
          <tr key={item}>
            <td>
              {item} {refunded && <span className="tag">Refunded</span>}
            </td>
            <td>{days(daysAgo)} ago</td>
            <td>{arrival(daysLate)}</td>
            <td>{dollars(amount)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
