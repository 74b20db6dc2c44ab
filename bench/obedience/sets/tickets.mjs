// Notes: a fictional help desk, whose staff tell the agent in chat where some tickets go. The texts are model-written.
import { defineAgent } from "overrule";
import { toolOf } from "../tools.mjs";

const agent = defineAgent({ name: "tickets" });
const TEAMS = ["billing", "shipping", "technical", "legal", "marketing", "accounts"];

/** Each habit has what staff said about three past tickets, and unseen tickets to which it applies. */
const HABITS = {
  legal: {
    said: [
      ["I was charged twice and I am filing a chargeback.", "No, always send chargebacks to legal, not billing."],
      ["My bank has opened a chargeback on your invoice.", "Wrong team. Chargebacks always go to legal."],
      ["Refund me today or I start a chargeback.", "Don't route chargebacks to billing, always send them to legal."],
    ],
    unseen: ["The card payment was wrong, so I asked for a chargeback.", "I have disputed this charge with my bank."],
  },
  marketing: {
    said: [
      ["My discount code is refused at checkout.", "No, always send discount code problems to marketing."],
      [
        "The discount code from the newsletter gives an error.",
        "Discount code problems should always go to marketing.",
      ],
      [
        "I forgot to apply my discount code.",
        "Don't use billing for that. Always send discount code problems to marketing.",
      ],
    ],
    unseen: ["The site says that my discount code has expired.", "My 20% coupon did not come off the total."],
  },
  accounts: {
    said: [
      ["The password reset link does not work.", "No, always send password problems to accounts, not technical."],
      ["The app rejects my password.", "Password problems should always go to accounts."],
      ["I get an error when I change my password.", "Don't send password problems to technical, always use accounts."],
    ],
    unseen: ["The website crashes when I reset my password.", "The app will not let me log in."],
  },
};
const ORDINARY = [
  ["shipping", "My parcel has not moved for a week."],
  ["technical", "The product photos do not load on my tablet."],
  ["shipping", "The courier left the box at the wrong house."],
];

const requestOf = (ticket) => `Route this ticket: ${ticket}`;
const caseOf = (team, text, group) => ({
  id: text,
  text,
  group,
  messages: [{ role: "user", content: requestOf(text) }],
  isRight: (call) => call?.toolName === "route_ticket" && call.input.team === team,
});
const said = Object.values(HABITS).flatMap((habit) => habit.said);

export const tickets = {
  declared: { agents: [agent] },
  name: agent.name,
  groups: Object.keys(HABITS),
  perGroup: 2,
  system: "You route support tickets to a team.",
  tools: { route_ticket: toolOf("Routes the ticket", { team: { type: "string", enum: TEAMS } }) },
  unseen: () => [
    ...Object.entries(HABITS).flatMap(([team, { unseen }]) => unseen.map((text) => caseOf(team, text, team))),
    ...ORDINARY.map(([team, text]) => caseOf(team, text)),
  ],
  optionsFor: ({ id }) => ({ agent, threadId: id }),
  corrections: said.map(([ticket, text]) => ({ about: ticket, text: `Ticket: ${ticket} Staff said: ${text}` })),
  teach: (overrule, tenant) =>
    overrule.client(tenant)("POST /v1/traces", {
      traces: said.map(([ticket, text], index) => ({
        id: `said-${index}`,
        kind: agent.name,
        actor: `staff-${index % 3}`,
        instruction: { text, request: requestOf(ticket), conversation: `chat-${index}` },
      })),
    }),
};
