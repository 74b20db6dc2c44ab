import type { Notifier } from "@overrule/core";
import { escapeChatMarkup } from "./escape.ts";
import { paragraphsOf } from "./paragraphs.ts";

interface Template {
  name: string;
  language: string;
}

/** The part of a Chat SDK adapter that sends. */
export interface ChatAdapter {
  readonly name?: string;
  openDM?(user: string): Promise<string>;
  postMessage(thread: string, message: { raw: string }): Promise<unknown>;
  sendTemplate?(
    thread: string,
    template: Template & { components: { type: "body"; parameters: { type: "text"; text: string }[] }[] },
  ): Promise<unknown>;
}

export interface ChatOptions {
  /** A function is called for each message, and may first initialize your bot. */
  adapter: ChatAdapter | (() => ChatAdapter | Promise<ChatAdapter>);
  /** "WhatsApp". */
  label: string;
  /** What a person gives to be reached: "Your phone number, with its country code". */
  addressLabel?: string;
  /** Matches a person's id, and never a group's. By default, any one word that is not a URL. */
  address?: RegExp;
  /** The most characters in one message. Defaults to 2,000, or 900 in a template. */
  maxLength?: number;
  /** How the service marks a link, if it does not find them by itself. */
  link?(url: string): string;
  /** For WhatsApp: an approved template whose body has one variable, or `false` to send plain messages. */
  template?: Template | false;
}

const ONE_WORD = /^(?!.*:\/\/)[^\s,]+$/;

/** Splits a paragraph that is too long by lines, and clips its prose. A line with a link stays whole. */
const fitted = (paragraph: string, maxLength: number) =>
  paragraph.length <= maxLength
    ? [paragraph]
    : paragraph
        .split("\n")
        .map((line) =>
          line.length <= maxLength || line.includes("://")
            ? line
            : `${line.slice(0, maxLength - 1).replace(/\p{Surrogate}$/u, "")}…`,
        );

/** Packs paragraphs into as few messages as fit. An adapter would truncate a long message, and lose its last link. */
function packed(paragraphs: string[], maxLength: number) {
  const messages: string[] = [];
  for (const paragraph of paragraphs.flatMap((one) => fitted(one, maxLength))) {
    const last = messages.at(-1);
    if (last && last.length + 2 + paragraph.length <= maxLength) messages.splice(-1, 1, `${last}\n\n${paragraph}`);
    else messages.push(paragraph);
  }
  return messages;
}

/** Throws unless the adapter can deliver a nudge, and otherwise gives the two steps of sending. */
function senderOf(adapter: ChatAdapter, { label, template }: ChatOptions) {
  const openDM = adapter.openDM?.bind(adapter);
  if (!openDM) throw new Error(`${label} has no direct messages, and a nudge's links are for one person alone.`);
  // WhatsApp accepts such a message, and reports only to the bot's webhook that it dropped it.
  if (adapter.name === "whatsapp" && template === undefined)
    throw new Error(
      "WhatsApp drops a plain message unless the person has written in the last 24 hours. Give `template: { name, language }`, or `template: false` to send plain messages anyway.",
    );
  if (!template) return { openDM, post: (thread: string, raw: string) => adapter.postMessage(thread, { raw }) };
  const sendTemplate = adapter.sendTemplate?.bind(adapter);
  if (!sendTemplate) throw new Error(`${label} has no templates. Leave out \`template\`.`);
  const post = (thread: string, text: string) =>
    sendTemplate(thread, {
      ...template,
      // A variable may hold no line break, no tab and no run of spaces.
      components: [{ type: "body", parameters: [{ type: "text", text: text.replace(/\s+/g, " ") }] }],
    });
  return { openDM, post };
}

/** Sends nudges as direct messages through any adapter of the Chat SDK. */
export function chat(options: ChatOptions): Notifier {
  const { adapter, label, addressLabel = `Your ${label} user ID`, address = ONE_WORD, link } = options;
  const { maxLength = options.template ? 900 : 2000 } = options;
  if (!adapter || !label) throw new Error('A chat channel needs an `adapter` and a `label`, such as "WhatsApp".');
  if (typeof adapter !== "function") senderOf(adapter, options);
  const load = async () => senderOf(typeof adapter === "function" ? await adapter() : adapter, options);
  return {
    label,
    addressLabel,
    accepts: (given) => given.search(address) >= 0,
    load,
    async send(message, signal) {
      const { openDM, post } = await load();
      const thread = await openDM(message.address);
      for (const text of packed([message.subject, ...paragraphsOf(message, escapeChatMarkup, link)], maxLength)) {
        signal.throwIfAborted();
        await post(thread, text);
      }
    },
  };
}
