import { loadOptional, type Notifier } from "@overrule/core";
import { type ChatAdapter, type ChatOptions, chat } from "./chat-sdk.ts";

export interface Bot {
  token: string;
  /** Overrides the service's API URL, such as for a proxy. */
  apiUrl?: string;
}

interface Service<Module> extends Omit<ChatOptions, "adapter"> {
  load(): Promise<Module>;
  connect(module: Module): ChatAdapter;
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

function notifierOf<Module>(token: string, { load, connect, ...service }: Service<Module>): Notifier {
  if (!token) throw new Error(`${service.label} needs its bot's token.`);
  return { ...chat({ ...service, adapter: async () => connect(await load()) }), load };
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
