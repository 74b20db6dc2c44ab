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
  {
    id: "elif",
    name: "Elif Demir",
    job: "admin",
    may: "Reviews too, and may export or erase what is held on a person.",
  },
] as const;

export type Staff = (typeof STAFF)[number];

/** Works the queue. The others work in the console. */
export const decides = ({ job }: Staff) => job === "support agent" || job === "manager";

export const rolesOf = ({ job }: Staff) => [job === "reviewer" || job === "admin" ? job : ("capture" as const)];
