import { loadOptional, type Notifier } from "@overrule/core";
import { escapeChatMarkup } from "./escape.ts";
import { paragraphsOf } from "./paragraphs.ts";

export interface Bot {
  token: string;
  /** Overrides the service's API URL, such as for a proxy. */
  apiUrl?: string;
}

/** The part of the Chat SDK's adapters that sends. */
interface Adapter {
  openDM(user: string): Promise<string>;
  postMessage(thread: string, message: { raw: string }): Promise<unknown>;
}

interface Chat<Module> {
  label: string;
  addressLabel: string;
  /** A person's id, and never a group's. */
  address: RegExp;
  /** The maximum number of characters in a message. */
  maxLength: number;
  link?(url: string): string;
  load(): Promise<Module>;
  connect(module: Module): Adapter;
}

const TIMEOUT_MS = 30_000;

/** A silent logger, because the adapters would log addresses and the services' responses. */
const logger = { child: () => logger, debug() {}, info() {}, warn() {}, error() {} };
/**
 * The adapters require a webhook verifier. Replies arrive through links, so it rejects everything.
 */
const sendOnly = { logger, webhookVerifier: () => false };
const slackLogger = { ...logger, setLevel() {}, setName() {}, getLevel: () => "error" as never };
const bracketed = (url: string) => `<${url}>`;

/**
 * Packs paragraphs into as few messages as fit. An adapter would truncate a long message, and lose
 * the unsubscribe link.
 */
function packed(paragraphs: string[], maxLength: number) {
  const messages: string[] = [];
  for (const paragraph of paragraphs) {
    const last = messages.at(-1);
    if (last && last.length + 2 + paragraph.length <= maxLength) messages.splice(-1, 1, `${last}\n\n${paragraph}`);
    else messages.push(paragraph);
  }
  return messages;
}

function notifierOf<Module>(token: string, { address, maxLength, link, connect, ...chat }: Chat<Module>): Notifier {
  if (!token) throw new Error(`${chat.label} needs its bot's token.`);
  return {
    ...chat,
    accepts: (given) => address.test(given),
    async send(message, signal) {
      const adapter = connect(await chat.load());
      const thread = await adapter.openDM(message.address);
      for (const raw of packed([message.subject, ...paragraphsOf(message, escapeChatMarkup, link)], maxLength)) {
        signal.throwIfAborted();
        await adapter.postMessage(thread, { raw });
      }
    },
  };
}

export const slack = ({ token, apiUrl }: Bot) =>
  notifierOf(token, {
    label: "Slack",
    addressLabel: "Your Slack member ID, such as U024BE7LH",
    address: /^[UW][A-Z0-9]{2,20}$/,
    maxLength: 4000,
    link: bracketed,
    load: () =>
      loadOptional("@chat-adapter/slack", "Slack", () => import(/* webpackIgnore: true */ "@chat-adapter/slack")),
    connect: ({ createSlackAdapter }) =>
      createSlackAdapter({
        ...sendOnly,
        botToken: token,
        apiUrl,
        // Slack's client would retry for half an hour, on top of our own retries.
        webClientOptions: {
          logger: slackLogger,
          retryConfig: { retries: 0 },
          rejectRateLimitedCalls: true,
          timeout: TIMEOUT_MS,
        },
      }),
  });

export const telegram = ({ token, apiUrl }: Bot) =>
  notifierOf(token, {
    label: "Telegram",
    addressLabel: "Your numeric Telegram user ID (start a chat with the bot first)",
    address: /^[1-9]\d{0,19}$/,
    maxLength: 4096,
    load: () =>
      loadOptional(
        "@chat-adapter/telegram",
        "Telegram",
        () => import(/* webpackIgnore: true */ "@chat-adapter/telegram"),
      ),
    connect: ({ createTelegramAdapter }) => createTelegramAdapter({ logger, botToken: token, apiUrl }),
  });

export const discord = ({ token, apiUrl }: Bot) =>
  notifierOf(token, {
    label: "Discord",
    addressLabel: "Your numeric Discord user ID",
    address: /^\d{15,20}$/,
    maxLength: 2000,
    link: bracketed,
    load: () =>
      loadOptional("@chat-adapter/discord", "Discord", () => import(/* webpackIgnore: true */ "@chat-adapter/discord")),
    connect: ({ createDiscordAdapter }) =>
      createDiscordAdapter({ ...sendOnly, botToken: token, apiUrl, applicationId: "unused" }),
  });
