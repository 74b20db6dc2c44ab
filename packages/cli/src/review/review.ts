import { log, outro } from "@clack/prompts";
import type { Client, InboxItem } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { storedKind } from "@overrule/datasets";
import { capitalized } from "@overrule/language";
import { connected, namedServer } from "../connect.ts";
import { describeLesson, readLesson } from "../lessons/describe.ts";
import { print } from "../output.ts";
import { withProgress } from "../terminal/progress.ts";
import { askName, Quit, warn } from "./ask.ts";
import { decideFlag, describeFlag } from "./decide-flag.ts";
import { decideLesson, type GetReviewerName } from "./decide-lesson.ts";

const keyOf = (item: InboxItem) => ("version" in item ? `${item.id}@${item.version}` : item.id);

async function hasOwnKey() {
  try {
    return (await (await namedServer())?.("GET /v1/me", {})) !== undefined;
  } catch (error) {
    if (OverruleError.is(error) && error.code === "not_a_person") return false;
    throw error;
  }
}

/** Fetches an item's current text, with the function that prompts for a decision on it. */
async function open(client: Client, item: InboxItem, naming: GetReviewerName) {
  if ("version" in item) {
    const read = await readLesson(client, item);
    return { text: describeLesson(read), decide: () => decideLesson(read, naming) };
  }
  const read = await client("GET /v1/flags/{id}", { id: item.id });
  return { text: describeFlag(read), decide: () => decideFlag(read) };
}

/**
 * Goes through the inbox, which is read again for each item, since a decision can change the other lessons' replays.
 * No connection is held while a question waits, and each decision is stored at once, so quitting loses nothing.
 */
export async function review({ kind, as }: { kind?: string; as?: string }) {
  let name = as;
  const naming: GetReviewerName = async () => (name ??= (await hasOwnKey()) ? undefined : await askName());
  const outcomes = new Map<string, string>();
  let left = 0;

  async function openNext(client: Client) {
    if (kind !== undefined) await storedKind(client, kind);
    const { items } = await client("GET /v1/inbox", {});
    const waiting = items.filter((item) => (kind ?? item.kind) === item.kind && !outcomes.has(keyOf(item)));
    left = waiting.length;
    return waiting[0] && { key: keyOf(waiting[0]), ...(await open(client, waiting[0], naming)) };
  }

  for (;;) {
    const item = await withProgress("Reading the inbox", () => connected(openNext));
    if (!item) break;
    await print(`\n── ${outcomes.size + 1} of ${outcomes.size + left} ──\n${item.text}`);
    try {
      const outcome = await item.decide();
      outcomes.set(item.key, outcome);
      if (outcome !== "skipped") log.success(`${capitalized(outcome)}.`);
    } catch (error) {
      if (error instanceof Quit) break;
      if (!OverruleError.is(error) || error.status >= 500 || error.code === "other_person") throw error;
      // Another reviewer or a new decision got there first, or a rule forbids the change. An item
      // that is still pending is shown again.
      warn(`Your decision was not applied. ${error.message}`);
    }
  }

  const all = [...outcomes.values()];
  const counts = [...new Set(all)].map((outcome) => `${all.filter((one) => one === outcome).length} ${outcome}`);
  if (left > 0) counts.push(`${left} left for next time`);
  outro(counts.length > 0 ? `${counts.join(", ")}.` : "Nothing waits for you.");
}
