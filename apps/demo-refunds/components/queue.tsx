"use client";

import Link from "next/link";
import { useParams } from "next/navigation";
import { useEffect, useRef } from "react";
import { dollars, OUTCOMES } from "../desk/format.ts";
import type { Outcome } from "../refund.ts";

export function Queue({
  rows,
}: {
  rows: { id: string; item: string; amount: number; name: string; outcome?: Outcome }[];
}) {
  const open = useParams().id;
  const queue = useRef<HTMLElement>(null);
  useEffect(() => {
    if (open) queue.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [open]);
  return (
    <nav ref={queue} className="queue" aria-label="Queue">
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
