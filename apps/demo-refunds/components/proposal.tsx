"use client";

import Link from "next/link";
import { DecisionCard, LessonsUsed, useDecision } from "overrule/react";
import { useEffect, useRef, useState } from "react";
import type { z } from "zod";
import { REVIEW_AGAIN, SET_ASIDE } from "../agent/set-aside.ts";
import { dollars } from "../desk/format.ts";
import { caseOf, type Order } from "../desk/orders.ts";
import { type proposalSchema, type RefundAction, refund } from "../refund.ts";
import { useDesk } from "./use-desk.ts";

/** A proposal that waits for its answer. Until it has one, the agent takes no other message. */
export interface Waiting {
  /** The person has typed in its card or tried to answer, and has not decided by the desk's own buttons. */
  isBegun: boolean;
  setAside(): void;
}

interface Props {
  order: Order;
  /** The page shows another order than this one. */
  elsewhere: boolean;
  args: Partial<z.infer<typeof proposalSchema>>;
  /** Present while the proposal waits for its answer. */
  respond?: (answer: unknown) => Promise<void>;
  onWaiting(waiting?: Waiting): void;
}

/** One proposal in the chat, under the name of the order that it decides. */
export function Proposal({ order, elsewhere, args, respond, onWaiting }: Props) {
  const desk = useDesk();
  const decision = useDecision(refund, caseOf(order));
  const section = useRef<HTMLElement>(null);
  const waiting = respond !== undefined;
  // biome-ignore lint/correctness/useExhaustiveDependencies: each change removes the button that was just pressed
  useEffect(() => {
    if (document.activeElement === document.body) section.current?.focus();
  }, [waiting]);
  const [isTouched, setTouched] = useState(false);
  const isBegun = isTouched && !decision.decided;
  useEffect(() => {
    if (!respond) return;
    onWaiting({ isBegun, setAside: () => respond(SET_ASIDE) });
    return () => onWaiting(undefined);
  }, [respond, isBegun, onWaiting]);

  async function carryOut(action: RefundAction, answer: unknown) {
    setTouched(true);
    const refusal = await desk.decide(order.id, action);
    if (refusal) throw new Error(refusal);
    await respond?.(answer);
  }

  async function undo() {
    const refusal = await desk.reopen(order.id);
    if (refusal) throw new Error(refusal);
  }

  return (
    <section
      ref={section}
      tabIndex={-1}
      className="tool"
      onInput={() => setTouched(true)}
      aria-label={`Proposal for ${order.id}`}
    >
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
          onUndo={undo}
          onAskAgain={() => respond(REVIEW_AGAIN)}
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
