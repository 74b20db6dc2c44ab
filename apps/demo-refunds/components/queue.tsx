"use client";

import Link from "next/link";
import { useParams, usePathname } from "next/navigation";
import { useEffect, useRef } from "react";
import { dollars } from "../desk/format.ts";
import type { Outcome } from "../refund.ts";

interface Row {
  id: string;
  item: string;
  amount: number;
  name: string;
  status?: { outcome: Outcome; label: string };
}

/** The refunds or the tickets, whichever part of the desk is open. */
export function Queue(queues: Record<"orders" | "tickets", Row[]>) {
  const part = usePathname().startsWith("/tickets") ? "tickets" : "orders";
  const open = useParams().id;
  const queue = useRef<HTMLElement>(null);
  useEffect(() => {
    if (open) queue.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [open]);
  return (
    <nav ref={queue} className="queue" aria-label="Queue">
      {queues[part].map(({ id, item, amount, name, status }) => (
        <Link key={id} href={`/${part}/${id}`} prefetch={false} aria-current={id === open ? "page" : undefined}>
          <strong>{name}</strong> <span>{dollars(amount)}</span>
          <span className="muted">
            {id} · {item}
          </span>
          {status && (
            <span className="tag" data-outcome={status.outcome}>
              {status.label}
            </span>
          )}
        </Link>
      ))}
    </nav>
  );
}
