import { OverruleError, type Subscription } from "@overrule/core";
import { hasRole } from "../access/authenticate.ts";
import { reviewerOf } from "../access/reviewer.ts";
import type { Context, Handlers } from "../context.ts";
import { describeTiming } from "../schedules/cron.ts";
import { changeSubscription, digestSchedule } from "./subscribe.ts";
import { endSubscription, findSubscriptions, type SubscriptionRow, subscriptionOf } from "./subscriptions.ts";
import { troublesOf } from "./troubles.ts";

const timingOf = ({ cron, timeZone }: Partial<Pick<SubscriptionRow, "cron" | "timeZone">> = {}) =>
  cron && timeZone ? { cron, timeZone, words: describeTiming({ cron, timeZone }) } : null;

const view = (row: SubscriptionRow): Subscription => ({
  channel: row.channel,
  address: row.address,
  confirmed: row.confirmedAt !== null,
  mode: row.mode,
  timing: timingOf(row),
  sentAt: row.sentAt?.toISOString() ?? null,
  failures: row.failures,
});

async function settingsOf(context: Context, hostId?: string) {
  const row = hostId === undefined ? undefined : await subscriptionOf(context, hostId);
  const channels = Object.entries(context.nudging?.channels ?? {});
  return {
    channels: channels.map(([name, { label, addressLabel }]) => ({ name, label, addressLabel })),
    digest: timingOf(await digestSchedule(context)),
    subscription: row ? view(row) : null,
  };
}

function whoIsMeant({ caller }: Context, person = caller.session?.person) {
  if (person === undefined) throw new OverruleError(422, "no_person", "person: say whose nudges.", "person");
  if (person === caller.session?.person || hasRole(caller, ["admin"])) return person;
  throw new OverruleError(403, "other_person", "person: only an admin changes another's nudges.", "person");
}

export const nudgeRoutes: Handlers<"nudges"> = {
  "GET /v1/nudges": (context) => settingsOf(context, context.caller.session?.person),

  "POST /v1/nudges": async (context, { person, ...change }) => {
    const hostId = whoIsMeant(context, person);
    await changeSubscription(context, hostId, change);
    return settingsOf(context, hostId);
  },

  "POST /v1/nudges/stop": async (context, { person }) => {
    const row = await subscriptionOf(context, whoIsMeant(context, person));
    if (row) await endSubscription(context, row, await reviewerOf(context));
    return { stopped: row !== undefined };
  },

  "GET /v1/nudges/subscriptions": async (context) => ({
    subscriptions: (await findSubscriptions(context)).map((row) => ({ person: row.hostId, ...view(row) })),
    failing: (await troublesOf(context)).map(({ text }) => text),
  }),
};
