import type { Notifier, Nudging } from "@overrule/core";
import { chat } from "./chat-sdk.ts";
import { discord, slack, telegram } from "./chats.ts";
import { email } from "./email.ts";
import { webhook } from "./webhook.ts";

export const notifiers = { email, webhook, slack, telegram, discord, chat };

/** The CLI's channels: those that the environment names, if any. */
export function nudgingFrom(env: NodeJS.ProcessEnv): Nudging | undefined {
  function required(name: string, neededBy: string) {
    if (!env[name]) throw new Error(`${neededBy} needs ${name} too. Set it in the environment.`);
    return env[name];
  }
  const channels: Record<string, Notifier> = {};
  if (env.OVERRULE_SMTP_URL)
    channels.email = email({ url: env.OVERRULE_SMTP_URL, from: required("OVERRULE_MAIL_FROM", "E-mail") });
  if (env.OVERRULE_WEBHOOK_URL)
    channels.webhook = webhook({
      url: env.OVERRULE_WEBHOOK_URL,
      secret: required("OVERRULE_WEBHOOK_SECRET", "A webhook"),
    });
  for (const [name, service] of Object.entries({ slack, telegram, discord })) {
    const token = env[`OVERRULE_${name.toUpperCase()}_TOKEN`];
    if (token) channels[name] = service({ token, apiUrl: env[`OVERRULE_${name.toUpperCase()}_URL`] || undefined });
  }
  if (Object.keys(channels).length === 0) return undefined;
  const url = required("OVERRULE_PUBLIC_URL", "A channel for nudges").replace(/\/?$/, "/");
  return { url, consoleUrl: url, channels };
}
