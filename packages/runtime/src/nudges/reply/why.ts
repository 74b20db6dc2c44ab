import {
  type Action,
  displayValue,
  type Facts,
  type Field,
  isOneOff,
  type KindSpec,
  labelOf,
  MAX_TEXT_LENGTH,
  OverruleError,
} from "@overrule/core";
import { traces } from "@overrule/db";
import { capitalized, inWords } from "@overrule/language";
import { and, eq, sql } from "drizzle-orm";
import { html } from "hono/html";
import { theTrace } from "../../corrections/ledger.ts";
import { currentKind, kindVersions } from "../../kinds/kinds.ts";
import { createScrubber } from "../../privacy/scrub.ts";
import { lock } from "../../store/store.ts";
import { lacksReason } from "../questions.ts";
import type { Dialogue, Given, Opened } from "./dialogue.ts";
import { lines } from "./page.ts";

const SAVED = "Your reason is saved";

const settled = () =>
  new OverruleError(409, "trace_changed", "This correction needs no reason any more: it has one, or has changed.");

const isNudgedTrace = ({ nudge, subscription }: Opened) =>
  and(lacksReason(subscription), eq(traces.kind, nudge.kind ?? ""), eq(traces.id, nudge.traceId ?? ""));

async function traceOf(opened: Opened) {
  const [trace] = await opened.context.db.select().from(traces).where(isNudgedTrace(opened));
  if (!trace) throw settled();
  return { trace, kind: (await kindVersions(opened.context))(trace.kind, trace.kindVersion) };
}

const described = (fields: readonly Field[], values: Facts | null) =>
  fields.flatMap((field) => {
    const value = values?.[field.name];
    return value === undefined || value === null ? [] : [[labelOf(field), displayValue(field, value)] as const];
  });

const describeSide = (kind: KindSpec, action: Action | null) =>
  [inWords(action?.decision ?? "nothing"), ...described(kind.parameters, action).map((one) => one.join(" "))].join(
    ", ",
  );

const redacted = (kind: KindSpec, { facts, proposed, decided }: typeof traces.$inferSelect, text: string) =>
  createScrubber(kind, [], [facts, proposed, decided]).text(text);

const typedReason = ({ reason = "" }: Given) => reason.replaceAll("\r\n", "\n").trim();

/** "Why did you override this?" */
export const whyDialogue: Dialogue = {
  async ask(opened) {
    const { trace, kind } = await traceOf(opened);
    return {
      title: "Why did you override this?",
      body: html`<h2>${capitalized(inWords(kind.name))} ${trace.caseId}</h2>
        ${lines([
          ["The agent proposed", describeSide(kind, trace.proposed)],
          ["You decided", describeSide(kind, trace.decided)],
          ...described(kind.facts, trace.facts).map(([label, value]) => [capitalized(label), value] as const),
        ])}`,
      fields: html`<label for="reason">Your reason. Reviewers will read it, so leave out names.</label>
        <textarea id="reason" name="reason" rows="3" maxlength="${MAX_TEXT_LENGTH}" required></textarea>
        <label><input type="checkbox" name="oneOff">It was a one-off: learn nothing from it</label>
        <p><button name="answer" value="reason">Save the reason</button></p>`,
    };
  },

  async answer(opened, given) {
    const { context } = opened;
    const { kind, trace } = await traceOf(opened);
    const text = typedReason(given);
    if (!text || text.length > MAX_TEXT_LENGTH)
      throw new OverruleError(422, "invalid_input", `Give a reason of up to ${MAX_TEXT_LENGTH} characters.`, "reason");
    const reason = redacted(kind, trace, text);
    await context.db.transaction(async (db) => {
      await lock(db, context.tenant, "traces", kind.name);
      const { spec } = await currentKind({ ...context, db }, kind.name);
      // `revision` is not incremented, or the person's next change in the app would be ignored as a
      // duplicate.
      const changed = await db
        .update(traces)
        .set({ reason, oneOff: given.oneOff === "on", oneOffInReason: isOneOff(spec, reason), seq: sql`default` })
        .where(isNudgedTrace(opened))
        .returning({ id: traces.id });
      if (changed.length === 0) throw settled();
      await context.jobs.enqueue(db, kind.name);
    });
    return SAVED;
  },

  async repeated({ context, nudge }, given) {
    const [trace] = await context.db
      .select()
      .from(traces)
      .where(theTrace(context.tenant, nudge.kind ?? "", nudge.traceId ?? ""));
    if (!trace || trace.actor !== nudge.person) return undefined;
    const kind = (await kindVersions(context))(trace.kind, trace.kindVersion);
    const isSame = trace.reason === redacted(kind, trace, typedReason(given));
    return isSame && trace.oneOff === (given.oneOff === "on") ? SAVED : undefined;
  },
};
