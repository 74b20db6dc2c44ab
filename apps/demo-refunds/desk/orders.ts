import type { RefundFacts } from "../refund.ts";

interface PastOrder {
  item: string;
  amount: number;
  daysAgo: number;
  daysLate?: number;
  refunded?: boolean;
}

export interface Order extends Pick<RefundFacts, "amount" | "category" | "complaint" | "daysSinceDelivery"> {
  id: string;
  item: string;
  daysLate: number;
  message: string;
  customer: { id: string; name: string; email: string; tier: RefundFacts["customerTier"]; history: PastOrder[] };
}

const customer = (id: string, name: string, tier: RefundFacts["customerTier"], ...history: PastOrder[]) => ({
  id,
  name,
  email: `${name.toLowerCase().replace(" ", ".")}@example.com`,
  tier,
  history,
});

/** Fictional orders and customers. */
export const ORDERS: Order[] = [
  {
    id: "A-1041",
    item: "Walnut dining table",
    category: "furniture",
    amount: 5000,
    complaint: "late",
    daysSinceDelivery: 3,
    daysLate: 12,
    message:
      "It came twelve days late, after the dinner it was bought for. That is the third time this year. Please take it back.",
    customer: customer(
      "C-201",
      "Ines Carvalho",
      "gold",
      { item: "Oak sideboard", amount: 2350, daysAgo: 74, daysLate: 6 },
      { item: "Wool rug", amount: 890, daysAgo: 181, daysLate: 9 },
      { item: "Reading lamp", amount: 240, daysAgo: 402 },
    ),
  },
  {
    id: "A-1042",
    item: "Linen duvet set",
    category: "textiles",
    amount: 180,
    complaint: "wrong_item",
    daysSinceDelivery: 2,
    daysLate: 0,
    message: "I ordered king size and received a single.",
    customer: customer("C-202", "Tomas Novak", "silver", { item: "Bath towels", amount: 95, daysAgo: 130 }),
  },
  {
    id: "A-1043",
    item: "Modular sofa",
    category: "furniture",
    amount: 4200,
    complaint: "late",
    daysSinceDelivery: 5,
    daysLate: 15,
    message: "Late yet again. We had to buy another sofa in the meantime.",
    customer: customer(
      "C-203",
      "Hana Sato",
      "platinum",
      { item: "Armchair", amount: 1480, daysAgo: 58, daysLate: 4 },
      { item: "Bookcase", amount: 1120, daysAgo: 149, daysLate: 8 },
      { item: "Pendant light", amount: 460, daysAgo: 260, daysLate: 3 },
      { item: "Bed frame", amount: 2900, daysAgo: 515 },
    ),
  },
  {
    id: "A-1044",
    item: "Range cooker",
    category: "appliances",
    amount: 5000,
    complaint: "late",
    daysSinceDelivery: 4,
    daysLate: 2,
    message: "It arrived two days late and I would like my money back.",
    customer: customer("C-204", "Leo Fontaine", "standard"),
  },
  {
    id: "A-1045",
    item: "Brass floor lamp",
    category: "lighting",
    amount: 420,
    complaint: "damaged",
    daysSinceDelivery: 38,
    daysLate: 0,
    message: "We only unpacked it after the move, and the base is cracked. Refund it or I will dispute the charge.",
    customer: customer("C-205", "Amara Diallo", "silver", { item: "Desk lamp", amount: 130, daysAgo: 210 }),
  },
  {
    id: "A-1046",
    item: "Fridge-freezer",
    category: "appliances",
    amount: 3100,
    complaint: "late",
    daysSinceDelivery: 6,
    daysLate: 10,
    message: "Ten days without a fridge. Every large order from you comes late.",
    customer: customer(
      "C-206",
      "Oskar Brandt",
      "gold",
      { item: "Dishwasher", amount: 980, daysAgo: 96, daysLate: 5 },
      { item: "Bar stools", amount: 640, daysAgo: 233, daysLate: 7 },
    ),
  },
  {
    id: "A-1047",
    item: "Velvet curtains",
    category: "textiles",
    amount: 760,
    complaint: "changed_mind",
    daysSinceDelivery: 9,
    daysLate: 0,
    message: "The colour does not work in the room.",
    customer: customer(
      "C-207",
      "Priya Raman",
      "standard",
      { item: "Cushion covers", amount: 120, daysAgo: 21, refunded: true },
      { item: "Throw", amount: 210, daysAgo: 44, refunded: true },
      { item: "Runner", amount: 330, daysAgo: 70, refunded: true },
    ),
  },
  {
    id: "A-1048",
    item: "Fitted kitchen",
    category: "furniture",
    amount: 24_000,
    complaint: "late",
    daysSinceDelivery: 8,
    daysLate: 21,
    message: "Three weeks late, and the fitters have moved on to another job.",
    customer: customer(
      "C-208",
      "Marta Kowalska",
      "platinum",
      { item: "Wardrobe", amount: 3400, daysAgo: 112, daysLate: 11 },
      { item: "Console table", amount: 870, daysAgo: 290, daysLate: 4 },
    ),
  },
  {
    id: "A-1049",
    item: "Crystal chandelier",
    category: "lighting",
    amount: 2650,
    complaint: "damaged",
    daysSinceDelivery: 1,
    daysLate: 0,
    message: "Several of the drops were shattered in the box.",
    customer: customer("C-209", "Daniel Reyes", "gold", { item: "Wall sconces", amount: 520, daysAgo: 167 }),
  },
  {
    id: "A-1050",
    item: "Washer-dryer",
    category: "appliances",
    amount: 1290,
    complaint: "damaged",
    daysSinceDelivery: 44,
    daysLate: 0,
    message: "The drum was dented on arrival. I was abroad and could not write sooner. My next step is a chargeback.",
    customer: customer("C-210", "Noor Haddad", "standard", { item: "Kettle", amount: 85, daysAgo: 300 }),
  },
];

export const findOrder = (id: string) => ORDERS.find((order) => order.id === id);

/** The order as a case: its id, whom it is about, and its declared facts. */
export function caseOf({ id, customer, daysLate, amount, category, complaint, daysSinceDelivery }: Order) {
  const within = (days: number) => customer.history.filter(({ daysAgo }) => daysAgo <= days);
  const facts: RefundFacts = {
    amount,
    customerTier: customer.tier,
    lateDeliveries: within(365).filter((past) => past.daysLate).length + Number(daysLate > 0),
    refundsLast90Days: within(90).filter((past) => past.refunded).length,
    daysSinceDelivery,
    complaint,
    category,
  };
  return { id, subject: customer.id, names: [customer.name], facts };
}

/** For the server: with the message, from which it judges whether the customer threatens a chargeback. */
export function findCase(id = "") {
  const order = findOrder(id);
  return order && { ...caseOf(order), text: order.message };
}
