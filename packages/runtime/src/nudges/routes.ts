import type { Subscription } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { reviewerOf } from "../access/reviewer.ts";
import { hasRole } from "../access/roles.ts";
import type { Context, Handlers } from "../context.ts";
import { describeTiming } from "../schedules/cron.ts";
import { adminAlertsOf } from "./admin-alerts.ts";
import { changeSubscription, digestSchedule } from "./subscribe.ts";
import {
  endSubscription,
  findSubscriptions,
  isPaused,
  type SubscriptionRow,
  subscriptionsOf,
} from "./subscriptions.ts";

const timingOf = ({ cron, timeZone }: Partial<Pick<SubscriptionRow, "cron" | "timeZone">> = {}) =>
  cron && timeZone ? { cron, timeZone, words: describeTiming({ cron, timeZone }) } : null;

/** `waiting` is the person's unconfirmed subscription, which may be `row` itself. */
const view = async (context: Context, row: SubscriptionRow, waiting?: SubscriptionRow): Promise<Subscription> => ({
  channel: row.channel,
  address: row.address,
  confirmed: row.confirmedAt !== null,
  pending: waiting && waiting !== row ? { channel: waiting.channel, address: waiting.address } : null,
  paused: await isPaused(context, row),
  mode: row.mode,
  timing: timingOf(row),
  sentAt: row.sentAt?.toISOString() ?? null,
  failures: row.failures,
});

async function settingsOf(context: Context, hostId?: string) {
  const own = hostId === undefined ? undefined : await subscriptionsOf(context, hostId);
  const row = own?.confirmed ?? own?.pending;
  const channels = Object.entries(context.nudging?.channels ?? {});
  return {
    channels: channels.map(([name, { label, addressLabel }]) => ({ name, label, addressLabel })),
    digest: timingOf(await digestSchedule(context)),
    subscription: row ? await view(context, row, own?.pending) : null,
  };
}

/** One for each person. */
async function everySubscription(context: Context) {
  const rows = await findSubscriptions(context);
  const confirmed = new Set(rows.filter((row) => row.confirmedAt).map((row) => row.person));
  const waiting = new Map(rows.filter((row) => !row.confirmedAt).map((row) => [row.person, row]));
  const shown = rows.filter((row) => row.confirmedAt || !confirmed.has(row.person));
  return Promise.all(
    shown.map(async (row) => ({ person: row.hostId, ...(await view(context, row, waiting.get(row.person))) })),
  );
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
    const { rows } = await subscriptionsOf(context, whoIsMeant(context, person));
    for (const row of rows) await endSubscription(context, row, await reviewerOf(context));
    return { stopped: rows.length > 0 };
  },

  "GET /v1/nudges/subscriptions": async (context) => ({
    subscriptions: await everySubscription(context),
    failing: (await adminAlertsOf(context)).map(({ text }) => text),
  }),
};
