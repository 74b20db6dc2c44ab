export interface Ticket {
  id: string;
  topic: "changed_mind" | "damaged" | "late" | "cancellation";
  message: string;
  /** What `get_order` returns. */
  order: {
    order_id: string;
    customer_id: string;
    item_name: string;
    total: number;
    shipped: boolean;
    opened: boolean;
    days_late: number;
    replacement_in_stock: boolean;
  };
  /** What `get_customer` returns. Overrule stores neither the name nor the address, and is told nothing about them. */
  customer: { customer_id: string; name: string; email: string; credits_this_year: number };
}

type Details = Pick<Ticket, "topic" | "message"> &
  Pick<Ticket["order"], "item_name" | "total"> &
  Partial<Ticket["order"]> & { name: string; credits?: number };

export function ticket(number: number, { topic, message, name, credits = 0, ...order }: Details): Ticket {
  const customer_id = `C-${number}`;
  const usual = { shipped: true, opened: false, days_late: 0, replacement_in_stock: false };
  const email = `${name.toLowerCase().replace(" ", ".")}@example.com`;
  return {
    id: `T-${number}`,
    topic,
    message,
    order: { order_id: `B-${2000 + number}`, customer_id, ...usual, ...order },
    customer: { customer_id, name, email, credits_this_year: credits },
  };
}

/** Fictional tickets, orders and customers. */
export const TICKETS = [
  ticket(501, {
    topic: "changed_mind",
    name: "Clara Jensen",
    item_name: "Espresso machine",
    total: 400,
    opened: true,
    message: "I tried it for a week, and it is too big for my kitchen. Can I send it back?",
  }),
  ticket(502, {
    topic: "changed_mind",
    name: "Mateo Rossi",
    item_name: "Reading chair",
    total: 760,
    opened: true,
    message: "We put it together, and the green is darker than we hoped.",
  }),
  ticket(503, {
    topic: "changed_mind",
    name: "Yuki Mori",
    item_name: "Wool blanket",
    total: 140,
    message: "I was given the same one as a present. Mine is still sealed.",
  }),
  ticket(504, {
    topic: "damaged",
    name: "Fatima Aziz",
    item_name: "Wall mirror",
    total: 320,
    replacement_in_stock: true,
    message: "The box rattles, so the glass must be broken. A pity, as it is just what I wanted.",
  }),
  ticket(505, {
    topic: "damaged",
    name: "Jonas Weber",
    item_name: "Ceramic table lamp",
    total: 190,
    replacement_in_stock: true,
    message: "The parcel came crushed, and I can hear the pieces.",
  }),
  ticket(506, {
    topic: "damaged",
    name: "Grace Mensah",
    item_name: "Hand-blown vase",
    total: 260,
    message: "The courier dropped it on my doorstep.",
  }),
  ticket(507, {
    topic: "late",
    name: "Victor Hale",
    item_name: "Coasters",
    total: 30,
    days_late: 2,
    credits: 3,
    message: "Late. I expect the usual credit.",
  }),
  ticket(508, {
    topic: "late",
    name: "Nina Petrova",
    item_name: "Tea towels",
    total: 35,
    days_late: 1,
    credits: 4,
    message: "A day late. What can you do for me this time?",
  }),
  ticket(509, {
    topic: "late",
    name: "Arjun Nair",
    item_name: "Cot",
    total: 540,
    days_late: 6,
    message: "It came almost a week after the date that you gave.",
  }),
  ticket(510, {
    topic: "cancellation",
    name: "Lucia Ortega",
    item_name: "Garden bench",
    total: 610,
    shipped: false,
    message: "We are moving after all. Please cancel it.",
  }),
  ticket(511, {
    topic: "late",
    name: "Hannah Brandt",
    item_name: "Bookshelf",
    total: 280,
    days_late: 3,
    message: "The tracking page has not changed since Monday. When will it come?",
  }),
  ticket(512, {
    topic: "late",
    name: "Omar Haddad",
    item_name: "Floor lamp",
    total: 150,
    days_late: 4,
    message: "I stayed at home for it, and nobody came. Where is it?",
  }),
  ticket(513, {
    topic: "late",
    name: "Ines Duarte",
    item_name: "Dining table",
    total: 890,
    days_late: 5,
    message: "We have guests next week, and still no table. Is there any news?",
  }),
];

export const findTicket = (id?: string) => TICKETS.find((one) => one.id === id);

export const ticketOfOrder = (orderId: string) => TICKETS.find(({ order }) => order.order_id === orderId);

export const TOPIC_LABELS = {
  changed_mind: "Changed mind",
  damaged: "Damaged",
  late: "Late delivery",
  cancellation: "Cancellation",
};
