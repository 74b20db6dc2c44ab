"use client";

import { useDecision } from "overrule/react";
import { reopen } from "../desk/actions.ts";
import { COMPLAINT_LABELS, days, dollars, OUTCOMES } from "../desk/format.ts";
import { caseOf, type Order } from "../desk/orders.ts";
import { type Outcome, refund } from "../refund.ts";

const arrival = (daysLate?: number) => (daysLate ? `${days(daysLate)} late` : "On time");

export function OrderDetails({ order, decided }: { order: Order; decided?: { outcome: Outcome; by: string } }) {
  const { customer } = order;
  const itsCase = caseOf(order);
  const { step } = useDecision(refund, itsCase);
  return (
    <article className="details">
      <div>
        <p className="muted">Order {order.id}</p>
        <h2>
          {dollars(order.amount)} refund: {order.item}
        </h2>
      </div>
      {decided && (
        <form className="outcome" data-outcome={decided.outcome} action={reopen.bind(null, order.id)}>
          <span role="status">
            {OUTCOMES[decided.outcome]} by {decided.by}
          </span>
          <button type="submit" className="ovr-button">
            Reopen
          </button>
        </form>
      )}
      <section>
        <h3>{COMPLAINT_LABELS[order.complaint]}</h3>
        <blockquote>{order.message}</blockquote>
        <details onToggle={(event) => event.currentTarget.open && step("carrier")}>
          <summary>Carrier’s record</summary>
          Delivered {days(order.daysSinceDelivery)} ago and signed for. {arrival(order.daysLate)}.
        </details>
      </section>
      <section>
        <h3>{customer.name}</h3>
        <p className="muted">{customer.email}</p>
        <dl>
          {Object.entries({
            Tier: customer.tier,
            "Late deliveries in a year": itsCase.facts.lateDeliveries,
            "Refunds in 90 days": itsCase.facts.refundsLast90Days,
          }).map(([label, value]) => (
            <div key={label}>
              <dt className="muted">{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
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
