import type { Notifier, NudgeMessage } from "overrule/server";

const MOST_KEPT = 100;

// Next.js loads a module once for its routes and once for its pages, and both need the same list.
const shared = globalThis as { demoMailbox?: NudgeMessage[] };

/** A nudge channel that needs no mail server. Its messages are kept in memory, and shown at /mailbox. */
export const mailbox: Notifier = {
  label: "Demo mailbox",
  addressLabel: "Any name. Your messages appear under Mailbox, at the top of the page",
  accepts: (address) => address.trim() !== "",
  async send(message) {
    const others = (shared.demoMailbox ?? []).filter(({ id }) => id !== message.id);
    shared.demoMailbox = [message, ...others].slice(0, MOST_KEPT);
  },
};

/** Newest first. */
export const messagesFor = (person: string) => (shared.demoMailbox ?? []).filter((one) => one.person === person);
