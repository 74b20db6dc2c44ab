// A kind with nested facts and parameters, and one fictional case of it.
import { defineKind } from "@overrule/core";
import { z } from "zod";

const money = z.number().meta({ currency: "USD" });
const sku = z.enum(["lamp", "rake", "will"]);
const item = z.object({
  sku,
  price: money,
  quantity: z.int(),
  finalSale: z.boolean().optional(),
  category: z.enum(["home", "garden", "legal"]),
});

export const ORDERS = {
  name: "return",
  facts: z.object({
    order: z.object({ total: money, placedAt: z.iso.date(), deliveredAt: z.iso.date(), items: z.array(item) }),
    customer: z.object({ birthDate: z.iso.date(), tier: z.enum(["basic", "gold"]) }).optional(),
    notes: z.array(z.string()).optional(),
  }),
  action: z.object({
    decision: z.enum(["refund", "deny", "escalate"]),
    refund: z.object({ amount: money }).optional(),
    skus: z.array(sku).optional(),
  }),
};
export const orders = defineKind(ORDERS);

export const NOW = Date.parse("2026-06-01T12:00:00Z");

/** Delivered 45 days before `NOW`. */
export const ORDER = {
  order: {
    total: 100.3,
    placedAt: "2026-04-12",
    deliveredAt: "2026-04-17",
    items: [
      { sku: "lamp", price: 40.1, quantity: 1, finalSale: true, category: "home" },
      { sku: "rake", price: 60.2, quantity: 2, finalSale: false, category: "garden" },
    ],
  },
  customer: { birthDate: "1990-01-01", tier: "gold" },
  notes: ["left at the door"],
};
