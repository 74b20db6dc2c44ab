/** Fictional people. */
export const STAFF = [
  {
    id: "sam",
    name: "Sam Okafor",
    job: "support agent",
    may: "Works the queue. May approve up to the limit, or more where a lesson says so.",
  },
  { id: "maya", name: "Maya Lindqvist", job: "manager", may: "May overrule the agent on any refund. Start here." },
  {
    id: "ravi",
    name: "Ravi Menon",
    job: "reviewer",
    may: "Reads the proposed lessons, and approves or withdraws them.",
  },
] as const;

export type Staff = (typeof STAFF)[number];
