"use client";

import Link from "next/link";
import { useParams } from "next/navigation";
import { dollars, OUTCOMES } from "../desk/format.ts";
import type { Outcome } from "../refund.ts";

export function Queue({
  rows,
}: {
  rows: { id: string; item: string; amount: number; name: string; outcome?: Outcome }[];
}) {
  const open = useParams().id;
  return (
    <nav className="queue" aria-label="Queue">
      {rows.map(({ id, item, amount, name, outcome }) => (
        <Link key={id} href={`/orders/${id}`} prefetch={false} aria-current={id === open ? "page" : undefined}>
          <strong>{name}</strong> <span>{dollars(amount)}</span>
          <span className="muted">
            {id} · {item}
          </span>
          {outcome && (
            <span className="tag" data-outcome={outcome}>
              {OUTCOMES[outcome]}
            </span>
          )}
        </Link>
      ))}
    </nav>
  );
}
