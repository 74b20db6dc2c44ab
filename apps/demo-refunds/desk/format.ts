export const dollars = (amount: number) =>
  amount.toLocaleString("en-US", { style: "currency", currency: "USD", trailingZeroDisplay: "stripIfInteger" });

export const days = (count: number) => `${count} ${count === 1 ? "day" : "days"}`;

export const OUTCOMES = { approve: "Approved", deny: "Denied", escalate: "Escalated" };

export const COMPLAINT_LABELS = {
  late: "Late delivery",
  damaged: "Damaged",
  wrong_item: "Wrong item",
  changed_mind: "Changed mind",
};
