import { randomUUID } from "node:crypto";
import { defineKind } from "@overrule/core";
import { z } from "zod";
import { times } from "./expense.ts";

const ACCOUNTS = ["1500", ...times(200, (n) => String(6000 + n))];

export const invoice = defineKind({
  name: "invoice",
  facts: z.object({ vendor: z.string(), amount: z.number() }),
  keys: ["vendor"],
  action: z.object({ decision: z.enum(ACCOUNTS) }),
});

export const coded = (vendor, decision, { amount = 100, ...rest } = {}) => ({
  id: randomUUID(),
  kind: "invoice",
  facts: { vendor, amount },
  proposed: { decision: "6199" },
  decided: { decision },
  ...rest,
});

export const accountOf = (n) => String(6000 + (n % 150));

/** `rounds` invoices from each of the vendors "Vendor 0", "Vendor 1", …, each coded to its own account. */
export const ledger = (vendors, rounds = 3) =>
  times(rounds * vendors, (n) =>
    coded(`Vendor ${n % vendors}`, accountOf(n % vendors), { amount: 50 + ((n * 37) % 900) }),
  );
