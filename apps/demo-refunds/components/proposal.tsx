"use client";

import Link from "next/link";
import { DecisionCard, LessonsUsed, useDecision } from "overrule/react";
import { useEffect, useRef } from "react";
import type { z } from "zod";
import { decide, reopen } from "../desk/actions.ts";
import { dollars } from "../desk/format.ts";
import { caseOf, type Order } from "../desk/orders.ts";
import { type proposalSchema, type RefundAction, refund } from "../refund.ts";

interface Props {
  order: Order;
  /** The page shows another order than this one. */
  elsewhere: boolean;
  args: Partial<z.infer<typeof proposalSchema>>;
  /** Present while the proposal waits for its answer. */
  respond?: (answer: unknown) => Promise<void>;
}

/** One proposal in the chat, under the name of the order that it decides. */
export function Proposal({ order, elsewhere, args, respond }: Props) {
  const decision = useDecision(refund, caseOf(order));
  const section = useRef<HTMLElement>(null);
  const waiting = respond !== undefined;
  // biome-ignore lint/correctness/useExhaustiveDependencies: each change removes the button that was just pressed
  useEffect(() => {
    if (document.activeElement === document.body) section.current?.focus();
  }, [waiting]);

  async function carryOut(action: RefundAction, answer: unknown) {
    const refusal = await decide(order.id, action);
    if (refusal) throw new Error(refusal);
    await respond?.(answer);
  }

  return (
    <section ref={section} tabIndex={-1} className="tool" aria-label={`Proposal for ${order.id}`}>
      <p>
        <strong>
          {order.id}: {dollars(order.amount)} for {order.customer.name}
        </strong>
        {elsewhere && (
          <>
            . This is not the order on the page. <Link href={`/orders/${order.id}`}>Open it</Link>
          </>
        )}
      </p>
      {waiting ? (
        <DecisionCard
          decision={decision}
          parameters={{ deny: [], escalate: [] }}
          onDecide={carryOut}
          onUndo={() => reopen(order.id)}
        />
      ) : (
        <>
          <p className="muted">
            Proposed {args.decision}: {args.explanation}
          </p>
          {decision.rationale === args.explanation && <LessonsUsed lessons={decision.recalled} />}
        </>
      )}
    </section>
  );
}
