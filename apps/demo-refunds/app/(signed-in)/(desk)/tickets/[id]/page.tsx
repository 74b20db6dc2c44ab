import { notFound } from "next/navigation";
import { ChatConsent } from "overrule/react";
import { configuredModel } from "../../../../../agent/llm.ts";
import { Facts } from "../../../../../components/facts.tsx";
import { NoteGuide } from "../../../../../components/note-guide.tsx";
import { TicketGuide } from "../../../../../components/ticket-guide.tsx";
import { TicketOutcome } from "../../../../../components/ticket-outcome.tsx";
import { TicketPanel } from "../../../../../components/ticket-panel.tsx";
import { dollars } from "../../../../../desk/format.ts";
import { ticketLedger } from "../../../../../desk/ledger.ts";
import { findTicket, TOPIC_LABELS } from "../../../../../support/tickets.ts";

const yesOrNo = (value: boolean) => (value ? "Yes" : "No");

export default async function TicketPage({ params }: { params: Promise<{ id: string }> }) {
  const ticket = findTicket((await params).id) ?? notFound();
  const { id, order, customer } = ticket;
  const entry = ticketLedger.read()[id];
  return (
    <main className="order ticket" key={id}>
      <article className="details">
        <div>
          <p className="muted">Ticket {id}</p>
          <h2>
            {TOPIC_LABELS[ticket.topic]}: {order.item_name}
          </h2>
        </div>
        <blockquote>{ticket.message}</blockquote>
        <section>
          <h3>
            {customer.name}, order {order.order_id}
          </h3>
          <Facts
            values={{
              Total: dollars(order.total),
              Shipped: yesOrNo(order.shipped),
              Opened: yesOrNo(order.opened),
              "Days late": order.days_late,
              "Replacement in stock": yesOrNo(order.replacement_in_stock),
              "Credits this year": customer.credits_this_year,
            }}
          />
        </section>
        <TicketGuide ticketId={id} />
        <NoteGuide ticketId={id} />
        <TicketOutcome ticket={ticket} entry={entry} />
        <ChatConsent />
      </article>
      <TicketPanel ticket={ticket} open={!entry} model={configuredModel()?.name} />
    </main>
  );
}
