import { messageOf, type NudgeMessage, type Nudging, OverruleError } from "@overrule/core";
import { listed } from "@overrule/language";
import type { Context } from "../context.ts";

/** Mail servers pause for tens of seconds, to scan a message or to deter spam. */
const TIMEOUT_MS = 60_000;

/** Throws at start-up on settings that would put broken links in messages. */
export function checkNudging({ url, consoleUrl, channels }: Nudging) {
  for (const [name, given] of Object.entries({ url, consoleUrl })) {
    if (!URL.canParse(given) || !/^https?:\/\/[^#\s]+$/.test(given))
      throw new Error(`The nudges' ${name} must be a whole address with no "#", such as https://shop.example/review.`);
  }
  if (Object.keys(channels ?? {}).length === 0) throw new Error("Nudges need at least one channel.");
}

export function nudgingOf({ nudging }: Context) {
  if (nudging) return nudging;
  throw new OverruleError(409, "no_channels", "No channel is set up. Whoever runs Overrule can add one.", "channel");
}

/** Looks up a channel and loads its dependencies. */
export async function channelNamed(context: Context, name: string) {
  const { channels } = nudgingOf(context);
  const notifier = Object.hasOwn(channels, name) ? channels[name] : undefined;
  if (!notifier) {
    const message = `There is no channel "${name}". Choose ${listed(Object.keys(channels), "or")}.`;
    throw new OverruleError(422, "unknown_channel", message, "channel");
  }
  await notifier.load?.().catch((error) => {
    throw new OverruleError(501, "channel_not_loaded", messageOf(error), "channel");
  });
  return notifier;
}

/** A send that is still under way, and may yet succeed. */
export class SendTimeout extends Error {
  override name = "TimeoutError";

  constructor(readonly outcome: Promise<unknown>) {
    super("The channel did not answer in time.");
  }
}

/** Times out even if the channel ignores its abort signal. Not for use within a transaction. */
export async function sendBy(context: Context, channel: string, message: NudgeMessage) {
  const notifier = await channelNamed(context, channel);
  const signal = AbortSignal.timeout(nudgingOf(context).timeoutMs ?? TIMEOUT_MS);
  const outcome = notifier.send(message, signal);
  await new Promise((resolve, reject) => {
    // The channel answers the abort first, since only it knows whether the message has left.
    signal.addEventListener("abort", () => setImmediate(reject, new SendTimeout(outcome)));
    outcome.then(resolve, reject);
  });
}
