/** The guided corrections. Each has a ticket to correct, one that its lesson changes, and one that it leaves alone. */
export const STORIES = [
  {
    title: "Edit an argument",
    summary: "The agent refunds an opened item in full. Take a restocking fee off.",
    tickets: { correct: "T-501", changed: "T-502", unchanged: "T-503" },
    correction: "The agent wants to refund $400. Press “Edit”, and change the amount to 340.",
    reason: "opened, so a 15% restocking fee",
    changed: "This item was opened too, so with the lesson approved the agent asks to refund $646 of $760.",
    unchanged: "This item is still sealed, so the agent asks to refund it in full.",
  },
  {
    title: "Swap the tool",
    summary: "The agent refunds a damaged item that is in stock. Exchange it instead.",
    tickets: { correct: "T-504", changed: "T-505", unchanged: "T-506" },
    correction: "The agent wants to refund. Press “Use another tool”, and choose “Exchange item”.",
    reason: "damaged, and a replacement is in stock",
    changed: "This item is in stock too, so with the lesson approved the agent asks to exchange it.",
    unchanged: "This item is out of stock, so the agent asks to refund it.",
  },
  {
    title: "Undo an action",
    summary: "The agent gives credit by itself, even to a customer who asks every time. Take it back.",
    tickets: { correct: "T-507", changed: "T-508", unchanged: "T-509" },
    correction: "The agent gives $25 of credit without asking you. Press “Undo”.",
    reason: "already 3 credits this year",
    changed: "This customer has had four credits, so with the lesson approved the agent gives none.",
    unchanged: "This customer has had no credit, so the agent gives one.",
  },
];

/** The guided note. It is said on two tickets, and changes the reply to a third. */
export const NOTE_STORY = {
  title: "Say it in the chat",
  summary: "The agent’s replies promise a date. Tell it not to.",
  tickets: { correct: "T-511", again: "T-512", changed: "T-513" },
  instructions: {
    first: "No, never promise the customer a date.",
    again: "Don’t promise customers a date.",
  },
};

export const storyOf = (ticketId?: string) =>
  STORIES.find(({ tickets }) => Object.values(tickets).some((id) => id === ticketId));
