import { randomBytes } from "node:crypto";
import { DAY_MS } from "@overrule/core";
import type { nudges } from "@overrule/db";
import { hashOf } from "../access/secrets.ts";
import type { Context } from "../context.ts";
import { nudgingOf } from "./channels.ts";
import type { SubscriptionRow } from "./subscriptions.ts";

export type NudgeRow = typeof nudges.$inferSelect;
export type Topic = Pick<typeof nudges.$inferInsert, "type" | "lessonId" | "version" | "status" | "kind" | "traceId">;

const DAYS_VALID = { approve: 3, still_right: 3, why: 3, code: 1, stop: 90 };

type Owner = Pick<SubscriptionRow, "id" | "person">;

const rowFor = ({ tenant, now }: Context, { id, person }: Owner, topic: Topic, hash: string) => ({
  ...topic,
  hash,
  tenant,
  person,
  subscription: id,
  expiresAt: new Date(now.getTime() + DAYS_VALID[topic.type] * DAY_MS),
});

/** The token follows "#", which a browser sends to no server: it is in no access log and no Referer. */
export function newLink(context: Context, owner: Owner, topic: Topic) {
  // Hex, because chat apps read "_" as markup and may drop a trailing "-" from a link.
  const token = randomBytes(20).toString("hex");
  const url = `${nudgingOf(context).url.replace(/\/$/, "")}/v1/nudges/open#${token}`;
  return { url, row: rowFor(context, owner, topic, hashOf(token)) };
}

export const hashOfCode = ({ id }: Owner, code: string) => hashOf(`${id} ${code.replace(/[\s-]/g, "").toUpperCase()}`);

export function newCode(context: Context, owner: Owner) {
  const code = randomBytes(6)
    .toString("hex")
    .toUpperCase()
    .replace(/.{4}(?!$)/g, "$&-");
  return { code, row: rowFor(context, owner, { type: "code" }, hashOfCode(owner, code)) };
}

export const consoleLink = (context: Context, ...path: (string | number)[]) =>
  `${nudgingOf(context).consoleUrl}#/${path.map(encodeURIComponent).join("/")}`;
